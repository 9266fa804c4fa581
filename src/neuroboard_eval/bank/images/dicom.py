"""DICOM pixels as a viewer shows them (PS3.3 C.11: rescale, then window, then inversion)."""

import io
from typing import Any

import numpy as np
from PIL import Image, ImageOps

from neuroboard_eval.bank.images.grey import stretched, windowed
from neuroboard_eval.bank.images.limits import check_extent
from neuroboard_eval.errors import UserError

try:
    import pydicom
    from pydicom import uid
    from pydicom.pixels.processing import apply_color_lut, apply_modality_lut, apply_voi
    from pydicom.pixels.utils import pixel_array
except ImportError:
    raise UserError(
        'is a DICOM file. Install the reader with: pip install "neuroboard-eval[dicom]"'
    ) from None

_EXPORT = "Export the picture from your viewer as PNG"
_MAX_STRETCH = 10


def dicom_frames(data: bytes) -> list[Image.Image]:
    """Each frame's pixels, and nothing else of the file."""
    scan = pydicom.dcmread(io.BytesIO(data), force=True)
    if "Columns" not in scan or not ("PixelData" in scan or "FloatPixelData" in scan):
        raise UserError("holds no picture. Name an image file instead.")
    if scan.get("BurnedInAnnotation") == "YES":
        raise UserError(
            f"says that text in its pixels identifies the patient. {_EXPORT}, and crop that away."
        )
    count = int(scan.get("NumberOfFrames") or 1)
    check_extent(scan.Columns, scan.Rows, count)
    if "TransferSyntaxUID" not in scan.file_meta:
        implicit, _ = scan.original_encoding
        scan.file_meta.TransferSyntaxUID = (
            uid.ImplicitVRLittleEndian if implicit else uid.ExplicitVRLittleEndian
        )
    try:
        array = pixel_array(scan)
    except (RuntimeError, NotImplementedError):
        raise UserError(
            f"is compressed as {scan.file_meta.TransferSyntaxUID.name}, which could not be "
            f"decoded. {_EXPORT}, or try: pip install python-gdcm"
        ) from None
    frames = array if count > 1 else [array]
    return [_square(_shown(frame, scan, n), scan, n) for n, frame in enumerate(frames)]


def _shown(frame: Any, scan: Any, index: int) -> Image.Image:
    if scan.PhotometricInterpretation == "PALETTE COLOR":
        colours = apply_color_lut(frame, scan)[..., :3]
        return Image.fromarray((colours >> 8 if colours.max() > 255 else colours).astype(np.uint8))
    if frame.ndim == 3:
        return Image.fromarray((frame >> max(0, scan.BitsStored - 8)).astype(np.uint8))
    values = apply_modality_lut(frame, _group(scan, index, "PixelValueTransformation"))
    image = _window(values, _group(scan, index, "FrameVOILUT"))
    if image is None and frame.dtype == np.uint8 and values is frame and scan.BitsStored == 8:
        image = Image.fromarray(frame)
    elif image is None:
        tissue = frame != scan.get("PixelPaddingValue")
        image = stretched(np.where(tissue, values, values[tissue].min(initial=values.max())))
    inverted = (
        scan.PhotometricInterpretation == "MONOCHROME1"
        or scan.get("PresentationLUTShape") == "INVERSE"
    )
    return ImageOps.invert(image) if inverted else image


def _window(values: Any, settings: Any) -> Image.Image | None:
    """The file's first window or lookup table, if it has one."""
    centre, width = (_first(settings.get(name)) for name in ("WindowCenter", "WindowWidth"))
    if centre is not None and width is not None and width > 0:
        function = settings.get("VOILUTFunction")
        if function == "SIGMOID":
            return windowed(np.tanh(2 * (values - centre) / width), -1, 1)
        black = centre - width / 2
        exact = function == "LINEAR_EXACT" or width < 1
        return windowed(values, black, black + (width if exact else width - 1))
    if tables := settings.get("VOILUTSequence"):
        _, first, bits = tables[0].LUTDescriptor
        indices = np.maximum(values, first).astype(np.int32)
        return windowed(apply_voi(indices, settings), 0, 2**bits - 1)
    return None


def _square(image: Image.Image, scan: Any, index: int) -> Image.Image:
    """Reformatted slices often have oblong pixels, which would squash the anatomy."""
    spacing = _group(scan, index, "PixelMeasures").get("PixelSpacing")
    shape = np.ravel(spacing or scan.get("PixelAspectRatio") or []).astype(float)
    if len(shape) != 2 or not 0 < shape.max() <= _MAX_STRETCH * shape.min():
        return image
    tall, wide = shape / shape.min()
    size = round(image.width * wide), round(image.height * tall)
    check_extent(*size)
    return image.resize(size, Image.Resampling.BICUBIC)


def _group(scan: Any, index: int, name: str) -> Any:
    """Enhanced DICOM keeps display settings by frame, or shared; the older kind, at the top."""
    per_frame = scan.get("PerFrameFunctionalGroupsSequence") or []
    for groups in [*per_frame[index : index + 1], *scan.get("SharedFunctionalGroupsSequence", [])]:
        if found := groups.get(f"{name}Sequence"):
            return found[0]
    return scan


def _first(value: Any) -> float | None:
    return None if value is None or value == "" else float(np.ravel(value)[0])
