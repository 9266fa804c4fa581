"""Deep grey values as the 256 levels that providers take."""

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image

_SAMPLE = 1_000_000


def windowed(values: ArrayLike, black: float, white: float) -> Image.Image:
    """A straight ramp from `black` to `white`."""
    levels = np.array(values, dtype=np.float32)
    levels -= black
    levels *= 255 / ((white - black) or 1e-6)
    np.nan_to_num(levels, copy=False)
    return Image.fromarray(levels.clip(0, 255, out=levels).round(out=levels).astype(np.uint8))


def stretched(values: ArrayLike | Image.Image) -> Image.Image:
    """A ramp over the values in use: scanners fill only a small part of 16 bits."""
    array = np.asarray(values)
    used = array[np.isfinite(array)] if array.dtype.kind == "f" else array.ravel()
    black, white = float(used.min()), float(used.max())
    low, high = np.percentile(used[:: used.size // _SAMPLE | 1], [0.5, 99.5])
    # An arrow or a hot pixel far above the tissue would leave the scan nearly black.
    if 0 < high - low < (white - black) / 4:
        black, white = float(low), float(high)
    return windowed(array, black, white)
