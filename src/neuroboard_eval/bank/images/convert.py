"""An image as the PNG or JPEG that every provider takes, changed as little as that allows."""

import io
import math
import struct
import warnings
from typing import Any

from PIL import ExifTags, Image

from neuroboard_eval.bank.images.decode import decode, open_image
from neuroboard_eval.bank.images.framing import AS_STORED, Framing
from neuroboard_eval.bank.images.limits import MAX_SENT_BYTES, MAX_SENT_SIDE
from neuroboard_eval.bank.images.strip import JPEG, PNG, bare_jpeg, bare_png, png_chunks

_PNG_DEPTH = 24  # Where the header gives the bits a channel.
_PHOTO_PIXELS = 4_000_000


def check(data: bytes, framing: Framing) -> None:
    """Raise if the image could not be sent. The two usual formats are spared a full decoding."""
    if data.startswith(JPEG):
        # JPEG has no checksum. Decoding at an eighth of the size still reads all of it.
        image = open_image(data)
        size = image.size
        image.draft(image.mode, (1, 1))
        image.load()
    elif data.startswith(PNG) and _is_still(dict(png_chunks(data))):
        size = open_image(data).size
    else:
        size = decode(data).size
    framing.box(size)


def already_fine(data: bytes, framing: Framing, opaque: bool = False) -> bytes | None:
    """The file without its metadata, if its pixels can go as they are.

    Whether an alpha channel is `opaque` throughout cannot be told without decoding it.
    """
    if framing != AS_STORED or not data.startswith((PNG, JPEG)):
        return None
    image = open_image(data)
    if not (image.mode in ("1", "L", "P", "RGB") or opaque) or max(image.size) > MAX_SENT_SIDE:
        return None
    if data.startswith(PNG):
        chunks = dict(png_chunks(data))
        if data[_PNG_DEPTH] > 8 or b"tRNS" in chunks or not _is_still(chunks):
            return None
        exif = bytes(chunks[b"eXIf"][8:-4]) if b"eXIf" in chunks else b""
    else:
        exif = image.info.get("exif", b"")
    if _is_turned(exif):
        return None
    bare = bare_png(data) if data.startswith(PNG) else bare_jpeg(data)
    return bare if bare and len(bare) <= MAX_SENT_BYTES else None


def convert(data: bytes, framing: Framing) -> bytes:
    """A lossless PNG where that fits; else a fine JPEG, scaled down only as far as it must be."""
    if _is_opaque_screenshot(data) and (fine := already_fine(data, framing, opaque=True)):
        return fine
    image = decode(data) if framing == AS_STORED else framing.apply(decode(data))
    image.thumbnail((MAX_SENT_SIDE, MAX_SENT_SIDE), Image.Resampling.LANCZOS)
    image.info = {}
    if not (data.startswith(JPEG) and image.width * image.height > _PHOTO_PIXELS):
        lossless = _Capped()
        try:
            image.save(lossless, "PNG", compress_level=3)
            return lossless.getvalue()
        except OverflowError:
            pass
    scale = 1.0
    while True:
        size = max(1, round(image.width * scale)), max(1, round(image.height * scale))
        lossy = io.BytesIO()
        image.resize(size, Image.Resampling.LANCZOS).save(lossy, "JPEG", quality=92, subsampling=0)
        if lossy.tell() <= MAX_SENT_BYTES:
            return lossy.getvalue()
        scale *= 0.95 * math.sqrt(MAX_SENT_BYTES / lossy.tell())


class _Capped(io.BytesIO):
    """Stops the encoder as soon as its result is too large to send."""

    def write(self, data: Any, /) -> int:
        written = super().write(data)
        if self.tell() > MAX_SENT_BYTES:
            raise OverflowError
        return written


def _is_still(chunks: dict[bytes, memoryview]) -> bool:
    return b"IDAT" in chunks and b"acTL" not in chunks


def _is_opaque_screenshot(data: bytes) -> bool:
    if not data.startswith(PNG) or (image := open_image(data)).mode != "RGBA":
        return False
    return image.getchannel("A").getextrema() == (255, 255)


def _is_turned(exif: bytes) -> bool:
    tags = Image.Exif()
    try:
        with warnings.catch_warnings(action="ignore"):
            tags.load(exif)
            return tags.get(ExifTags.Base.Orientation) in range(2, 9)
    except (SyntaxError, struct.error):  # Viewers show a picture with broken tags as it is stored.
        return False
