"""Sizes, colours and type shared by every figure. Lengths are in points."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from matplotlib import font_manager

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
    """A pen for each model. Shapes change when colours run out, and ensembles are diamonds."""
    laps = (divmod(index, len(PALETTE)) for index in range(len(models)))
    return {
        model: Pen(PALETTE[colour], _SHAPES[lap % len(_SHAPES)])
        for model, (lap, colour) in zip(models, laps, strict=True)
    } | {name: Pen(_GREYS[index % len(_GREYS)], "D") for index, name in enumerate(ensembles)}


@cache
def typefaces() -> list[str]:
    """Journals prefer Arial; DejaVu Sans ships with matplotlib. The last is for SVG viewers."""
    installed = {font.name for font in font_manager.fontManager.ttflist}
    return [name for name in (*_LATIN, *_EAST_ASIAN) if name in installed] + ["sans-serif"]
