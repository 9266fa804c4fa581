"""A grid of shaded cells, each with its number."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, isnan
from typing import NamedTuple

from matplotlib import colormaps
from matplotlib.colors import to_hex

from neuroboard_eval.report.charts import lettering
from neuroboard_eval.report.charts.axes import Axis, Scale
from neuroboard_eval.report.charts.canvas import Canvas
from neuroboard_eval.report.charts.furniture import paragraph
from neuroboard_eval.report.charts.style import DOUBLE, INK, MARGIN, SINGLE, SMALL

_NAME_ROOM = 135.0


class Cell(NamedTuple):
    value: float
    text: str


@dataclass(frozen=True)
class Shading:
    """How values become colours. An axis with a reference diverges from it."""

    axis: Axis
    low: float
    high: float

    def fill(self, value: float) -> tuple[float, float, float, float]:
        name = "Blues" if self.axis.reference is None else "RdBu"
        return colormaps[name](0.04 + 0.92 * (value - self.low) / (self.high - self.low))


def heatmap(
    cells: dict[tuple[str, str], Cell], rows: Sequence[str], columns: Sequence[str], axis: Axis
) -> Canvas:
    """Cells by row and column name. Too many columns for the page go on in a block below."""
    cells = {place: cell for place, cell in cells.items() if not isnan(cell.value)}
    values = [cell.value for cell in cells.values()]
    if axis.reference is not None:
        values += [2 * axis.reference - value for value in values]
    ticks = next(axis.tick_sets(values))
    shading = Shading(axis, ticks[0], ticks[-1])
    names = {row: lettering.wrap(row, _NAME_ROOM) for row in rows}
    left = MARGIN + max(lettering.widest(lines) for lines in names.values()) + 4
    least = max(lettering.widest([cell.text for cell in cells.values()], SMALL) + 2.5, 11)
    narrow = left + len(columns) * max(least, 32) <= SINGLE - MARGIN
    canvas = Canvas(SINGLE if narrow else DOUBLE)
    room = canvas.width - MARGIN - left
    across = ceil(len(columns) / ceil(len(columns) / max(1, room // least)))
    step = room / across
    for first in range(0, len(columns), across):
        block = columns[first : first + across]
        top = _head_columns(canvas, block, left, canvas.bottom + (10 if first else MARGIN), step)
        for row, lines in names.items():
            if not any((row, column) in cells for column in block):
                continue
            bottom = top + lettering.height(len(lines)) + 3.5
            canvas.text(left - 4, (top + bottom) / 2, lines, "right")
            for index, column in enumerate(block):
                if cell := cells.get((row, column)):
                    _draw_cell(canvas, cell, shading, left + index * step, top, step, bottom)
            top = bottom
    _draw_key(canvas, shading, left, min(left + 150, canvas.width - MARGIN - 6))
    return canvas


def _head_columns(
    canvas: Canvas, columns: Sequence[str], left: float, top: float, step: float
) -> float:
    """Level names where their words fit over a cell, and upright ones otherwise."""
    pieces = [word.strip() for column in columns for word in lettering.words(column)]
    heads = [lettering.wrap(column, step - 3, SMALL) for column in columns]
    level = lettering.widest(pieces, SMALL) <= step - 3 and max(map(len, heads)) <= 5
    if level:
        bottom = top + lettering.height(max(map(len, heads)), SMALL)
    else:
        room = 95.0
        while True:
            heads = [lettering.wrap(name, room, SMALL) for name in columns]
            if lettering.height(max(map(len, heads)), SMALL) <= step:
                break
            room *= 1.2
        bottom = top + max(lettering.widest(lines, SMALL) for lines in heads)
    for index, lines in enumerate(heads):
        x = left + (index + 0.5) * step
        if level:
            y = bottom - lettering.height(len(lines), SMALL) / 2
            canvas.text(x, y, lines, "center", size=SMALL)
        else:
            canvas.text(x, bottom, lines, size=SMALL, upright=True)
    return bottom + 3


def _draw_cell(
    canvas: Canvas, cell: Cell, shading: Shading, x: float, top: float, step: float, bottom: float
) -> None:
    red, green, blue, _ = fill = shading.fill(cell.value)
    dark = 0.2126 * red**2.2 + 0.7152 * green**2.2 + 0.0722 * blue**2.2 < 0.25
    canvas.box(x + 0.3, top + 0.3, x + step - 0.3, bottom - 0.3, to_hex(fill))
    colour = "white" if dark else INK
    canvas.text(x + step / 2, (top + bottom) / 2, cell.text, "center", size=SMALL, colour=colour)


def _draw_key(canvas: Canvas, shading: Shading, left: float, right: float) -> None:
    top, steps = canvas.bottom + 8, 50
    scale = Scale(shading.axis, (shading.low, shading.high), left, right)
    low, high = scale.low, scale.high
    for index in range(steps):
        value = low + (high - low) * (index + 0.5) / steps
        # Each strip runs to the end and the next covers it, so that no seam shows.
        start = left + (right - left) * index / steps
        canvas.box(start, top, right, top + 5, to_hex(shading.fill(value)))
    under = scale.draw_below(canvas, top + 5, top + 5)
    paragraph(canvas, (left + right) / 2, under, shading.axis.title, right - left, "center")
