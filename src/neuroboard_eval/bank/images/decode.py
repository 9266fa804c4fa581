"""Any supported file as one upright 8-bit image, grey or RGB."""

import io
import math
import warnings
from itertools import islice

from PIL import ExifTags, Image, ImageOps, ImageSequence, UnidentifiedImageError

from neuroboard_eval.bank.images.limits import MAX_FRAMES, check_extent, too_many_pixels
from neuroboard_eval.errors import UserError

_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP", "TIFF")
_KINDS = "PNG, JPEG, WebP, GIF, BMP, TIFF or DICOM"
_WHITE_IS_ZERO = 0


def open_image(data: bytes) -> Image.Image:
    """The image with its header read and its size checked, and no pixel decoded."""
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(data), formats=_FORMATS)
    except Image.DecompressionBombError:
        raise too_many_pixels() from None
    except UnidentifiedImageError:
        raise UserError(f"is not a readable {_KINDS} image. Save it as PNG or JPEG.") from None
    check_extent(*image.size)
    return image


def decode(data: bytes) -> Image.Image:
    """The picture as a viewer shows it. The frames of a short series stand side by side."""
    with warnings.catch_warnings(action="ignore"):
        # DICOM has its mark after a preamble; older files start straight at a first tag.
        if data[128:132] == b"DICM" or data[:2] in (b"\x02\0", b"\x08\0"):
            from neuroboard_eval.bank.images.dicom import dicom_frames

            return _grid(dicom_frames(data))
        return _grid(_frames(open_image(data)))


def _frames(image: Image.Image) -> list[Image.Image]:
    if image.format == "MPO":  # A phone's JPEG: the other frames are previews and depth maps.
        return [_flat(image)]
    frames: list[Image.Image] = []
    for frame in islice(ImageSequence.Iterator(image), 2 * MAX_FRAMES + 1):
        is_thumbnail = getattr(frame, "tag_v2", {}).get(ExifTags.Base.NewSubfileType, 0) & 1
        if not (frames and is_thumbnail):
            sizes = [frame.size, *(earlier.size for earlier in frames)]
            check_extent(max(w for w, _ in sizes), max(h for _, h in sizes), len(sizes))
            frames.append(_flat(frame))
    return frames


def _flat(frame: Image.Image) -> Image.Image:
    photometric = getattr(frame, "tag_v2", {}).get(ExifTags.Base.PhotometricInterpretation)
    image = ImageOps.exif_transpose(frame)
    if image.mode.startswith(("I", "F")):
        from neuroboard_eval.bank.images.grey import stretched

        grey = stretched(image)
        # Pillow applies this tag to 8-bit TIFFs only.
        return ImageOps.invert(grey) if photometric == _WHITE_IS_ZERO else grey
    if image.mode == "CMYK" and (profile := image.info.get("icc_profile")):
        from PIL import ImageCms

        screen = ImageCms.createProfile("sRGB")
        image = (
            ImageCms.profileToProfile(image, io.BytesIO(profile), screen, outputMode="RGB") or image
        )
    mode = "L" if image.mode in ("1", "L", "LA") else "RGB"
    if image.has_transparency_data:
        # Providers disagree on what lies behind a transparent pixel. On a page it is white.
        overlay = image if image.mode == "RGBA" else image.convert("RGBA")
        page = Image.new(mode, image.size, "white")
        page.paste(overlay, mask=overlay)
        return page
    return image if image.mode == mode else image.convert(mode)


def _grid(frames: list[Image.Image]) -> Image.Image:
    if len(frames) == 1:
        return frames[0]
    columns = math.ceil(math.sqrt(len(frames)))
    width, height = max(f.width for f in frames), max(f.height for f in frames)
    mode = "L" if all(frame.mode == "L" for frame in frames) else "RGB"
    sheet = Image.new(mode, (width * columns, height * math.ceil(len(frames) / columns)))
    for index, frame in enumerate(frames):
        sheet.paste(frame, (width * (index % columns), height * (index // columns)))
    return sheet
