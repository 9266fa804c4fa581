"""Sizes, colours and type shared by every figure. Lengths are in points."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from matplotlib import font_manager
from matplotlib.colors import to_hex, to_rgb

MM = 72 / 25.4
SINGLE, DOUBLE = 89 * MM, 183 * MM
"""The column widths that most journals ask for."""
MARGIN = 4.0
SIZE, SMALL = 7.0, 6.0
LEADING = 1.3
INK, MUTED, GRID, PALE = "#1a1a1a", "#5f6368", "#e2e4e7", "#f3f4f6"

# Okabe and Ito's colours, then Tol's muted ones. Past a handful no palette is distinct to every
# reader, so each mark is also named where it stands.
PALETTE = (
    *("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"),
    *("#332288", "#882255", "#999933", "#44aa99", "#aa4499", "#117733"),
)
_TINTS = ((0, 0), (1, 0.4), (0, 0.4))
_SHAPES = "os^vPX"
_GREYS = ("#444444", "#777777", "#000000")
_LATIN = ("Arial", "Liberation Sans", "DejaVu Sans")
_EAST_ASIAN = ("Arial Unicode MS", "Microsoft YaHei", "Malgun Gothic", "Noto Sans CJK JP")


class Pen(NamedTuple):
    """How one series is marked."""

    colour: str = INK
    shape: str = "o"
    hollow: bool = False


def pens(models: Sequence[str], ensembles: Sequence[str]) -> dict[str, Pen]:
    """A pen for each model. Ensembles are grey diamonds."""
    return {model: _pen(index) for index, model in enumerate(models)} | {
        name: Pen(_GREYS[index % len(_GREYS)], "D") for index, name in enumerate(ensembles)
    }


def _pen(index: int) -> Pen:
    """When the palette runs out it comes round again, lighter or darker and in another shape."""
    lap, place = divmod(index, len(PALETTE))
    target, share = _TINTS[lap % len(_TINTS)]
    red, green, blue = (value + (target - value) * share for value in to_rgb(PALETTE[place]))
    return Pen(to_hex((red, green, blue)), _SHAPES[lap % len(_SHAPES)])


@cache
def typefaces() -> list[str]:
    """Journals prefer Arial; DejaVu Sans ships with matplotlib. The last is for SVG viewers."""
    installed = {font.name for font in font_manager.fontManager.ttflist}
    return [name for name in (*_LATIN, *_EAST_ASIAN) if name in installed] + ["sans-serif"]
