import struct
import subprocess
import sys
import zlib
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pictures import encoded, marked, sent, sent_bytes
from PIL import Image, PngImagePlugin

from neuroboard_eval.bank.images import convert, open_picture, stored
from neuroboard_eval.errors import UserError

SECRET = b"DOE^JANE"


@pytest.fixture
def picture(tmp_path):
    def opened(data, name="scan.png"):
        (tmp_path / name).write_bytes(data)
        return open_picture(tmp_path / name)

    return opened


def noise(*shape):
    return Image.fromarray(np.random.default_rng(0).integers(0, 256, shape, dtype=np.uint8))


def tags(orientation=1):
    exif = Image.Exif()
    exif[0x010E], exif[0x0112] = SECRET.decode(), orientation
    return exif.tobytes()


@pytest.mark.parametrize("progressive", [False, True])
def test_a_fine_jpeg_loses_its_metadata_and_nothing_else(picture, progressive):
    image = noise(30, 40, 3)
    extras = {"exif": tags(), "comment": SECRET, "icc_profile": SECRET, "xmp": SECRET}
    tagged = encoded(image, "JPEG", progressive=progressive, **extras) + SECRET
    scan = picture(tagged, "wrongly named.png")
    assert scan.data_uri().startswith("data:image/jpeg;base64,")
    assert sent_bytes(scan) == encoded(image, "JPEG", progressive=progressive)


@pytest.mark.parametrize("mode", ["L", "P", "RGBA"])
def test_a_fine_png_loses_its_metadata_and_nothing_else(picture, mode):
    image = noise(30, 40).convert(mode)
    text = PngImagePlugin.PngInfo()
    text.add_text("Patient", SECRET.decode())
    tagged = encoded(image, pnginfo=text, exif=tags(), icc_profile=SECRET) + SECRET
    assert sent_bytes(picture(tagged)) == encoded(image)


@pytest.mark.parametrize(
    ("kind", "mode", "options"),
    [
        ("GIF", "L", {"comment": SECRET}),
        ("BMP", "RGB", {}),
        ("BMP", "1", {}),
        ("WEBP", "RGB", {"lossless": True, "exif": tags()}),
        ("TIFF", "RGB", {"description": SECRET.decode(), "compression": "tiff_lzw"}),
        ("TIFF", "CMYK", {}),
        ("JPEG", "CMYK", {"quality": 100, "comment": SECRET}),
        ("PNG", "LA", {"exif": tags(), "icc_profile": SECRET}),
    ],
)
def test_other_formats_become_a_bare_png(picture, kind, mode, options):
    scan = picture(encoded(marked(mode), kind, **options))
    image = sent(scan)
    assert (image.format, image.info) == ("PNG", {})
    assert np.allclose(image.convert("L"), marked("L"), atol=3)
    assert SECRET not in sent_bytes(scan)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "TIFF"])
def test_a_sideways_photograph_is_turned_upright(picture, kind):
    image = sent(picture(encoded(marked(), kind, exif=tags(orientation=6)))).convert("L")
    assert image.size == (20, 40)
    assert image.getpixel((15, 5)) > 200 > image.getpixel((5, 5))


def test_transparency_becomes_white(picture):
    assert sent(picture(encoded(Image.new("RGBA", (9, 9))))).getpixel((0, 0)) == (255, 255, 255)
    keyed = encoded(Image.new("L", (9, 9)), transparency=0)
    assert sent(picture(keyed)).getpixel((0, 0)) == 255


@pytest.mark.parametrize("kind", ["PNG", "TIFF"])
@pytest.mark.parametrize("hot_pixel", [False, True])
def test_sixteen_bits_keep_their_contrast(picture, kind, hot_pixel):
    values = np.tile(np.linspace(1000, 3000, 50).astype(np.uint16), (50, 1))
    values[0, 0] = 65535 if hot_pixel else 1000
    row = np.asarray(sent(picture(encoded(Image.fromarray(values), kind))))[10]
    assert np.allclose(row, np.linspace(0, 255, 50), atol=1)


def test_a_short_series_is_laid_out_and_a_long_one_refused(picture):
    frames = [Image.new("L", (10, 10), 10 * n) for n in range(17)]
    sheet = sent(picture(encoded(frames[0], "TIFF", save_all=True, append_images=frames[1:4])))
    assert np.asarray(sheet)[::10, ::10].tolist() == [[0, 10], [20, 30]]
    with pytest.raises(UserError, match="more than 16 frames"):
        picture(encoded(frames[0], "GIF", save_all=True, append_images=frames[1:]))


def test_large_images_are_brought_within_the_providers_limits(picture):
    assert sent(picture(encoded(Image.new("L", (9000, 90))))).size == (8000, 80)
    heavy = picture(encoded(noise(1500, 1700, 3), "BMP"))
    assert 3_000_000 < len(heavy.data_uri()) < 5_000_000


def test_too_many_pixels_are_refused_from_the_header(picture):
    for side in (9000, 60_000):
        header = b"IHDR" + struct.pack(">IIBBBBB", side, side, 8, 0, 0, 0, 0)
        small = encoded(marked("L"))
        with pytest.raises(UserError, match="64 million pixels"):
            picture(small[:12] + header + struct.pack(">I", zlib.crc32(header)) + small[33:])


def test_too_large_a_file_is_refused(picture, monkeypatch):
    monkeypatch.setattr(stored, "MAX_FILE_BYTES", 100)
    with pytest.raises(UserError, match="larger than"):
        picture(encoded(noise(30, 30)))


@pytest.mark.parametrize("content", [b"", b"API_KEY=1", b"%PDF-1.4", b"<svg/>", b"%!PS-Adobe-3.0"])
def test_other_files_are_refused_whatever_their_name(picture, content):
    with pytest.raises(UserError, match="scan.png is not a readable"):
        picture(content)


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "GIF", "BMP", "WEBP", "TIFF"])
def test_a_cut_file_is_found_when_the_bank_is_read(picture, kind):
    data = encoded(noise(60, 60, 3), kind)
    with pytest.raises(UserError, match="scan.png"):
        picture(data[: len(data) * 2 // 3])


@settings(derandomize=True, max_examples=120, deadline=None)
@given(st.sampled_from(["PNG", "JPEG", "GIF"]), st.integers(0, 2000), st.integers(0, 255))
def test_a_damaged_file_is_refused_or_can_be_sent(tmp_path_factory, kind, position, value):
    data = bytearray(encoded(marked(), kind, exif=tags()))
    data[position % len(data)] = value
    path = tmp_path_factory.getbasetemp() / "damaged"
    path.write_bytes(data)
    try:
        scan = open_picture(path)
    except UserError:
        return
    assert sent(scan).tobytes()


def test_a_file_changed_after_the_check_is_not_sent(picture):
    scan = picture(encoded(noise(7, 7)))
    scan.path.write_bytes(b"something private")
    with pytest.raises(UserError, match="has changed"):
        scan.data_uri()


def test_an_image_is_converted_once_for_a_study(picture, tmp_path, monkeypatch):
    scan, cache, conversions = picture(encoded(noise(8, 8), "BMP")), tmp_path / "cache", []
    real = convert.convert
    monkeypatch.setattr(convert, "convert", lambda *a: conversions.append(1) or real(*a))
    with ThreadPoolExecutor(4) as pool:
        [uri] = set(pool.map(scan.data_uri, [cache] * 8))
    assert len(conversions) == 1

    # Another process needs neither the file nor a decoder.
    code = (
        "import sys; from pathlib import Path; from neuroboard_eval.bank import Picture;"
        "print(Picture(Path('gone'), sys.argv[1]).data_uri(Path(sys.argv[2])))"
    )
    command = [sys.executable, "-c", code, scan.digest, cache]
    assert subprocess.run(command, capture_output=True, text=True).stdout.strip() == uri


def test_without_a_cache_nothing_is_written(picture, tmp_path):
    picture(encoded(noise(9, 9), "BMP")).data_uri()
    assert [path.name for path in tmp_path.iterdir()] == ["scan.png"]
