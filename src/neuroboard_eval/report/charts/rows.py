"""Charts with a named row for each thing compared, and its numbers printed beside it."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil
from typing import NamedTuple

from neuroboard_eval.report.charts import lettering
from neuroboard_eval.report.charts.axes import Axis, Scale
from neuroboard_eval.report.charts.canvas import Canvas
from neuroboard_eval.report.charts.furniture import Legend, draw_legend, lettered, paragraph
from neuroboard_eval.report.charts.marks import Dot, Mark
from neuroboard_eval.report.charts.style import DOUBLE, MARGIN, MUTED, PALE, SINGLE, SMALL

_GAP = 11.0
_NARROWEST_PLOT = 58.0
_ROOMY_PLOT = 100.0


class Row(NamedTuple):
    marks: Sequence[Mark]
    notes: Sequence[str] = ()


@dataclass(frozen=True)
class Panel:
    """Panels with equal axes share one scale, so that they can be compared by eye."""

    title: str
    axis: Axis
    rows: dict[str, Row]
    headings: Sequence[str] = ()
    """Of the columns of notes."""

    @property
    def note_widths(self) -> list[float]:
        columns = zip(self.headings, *(row.notes for row in self.rows.values()), strict=True)
        return [
            lettering.widest([note.rstrip("*") for note in column], SMALL)
            + max(map(_overhang, column))
            + 6
            for column in columns
        ]


def _overhang(note: str) -> float:
    """Significance marks hang to the right, so that the digits of a column line up."""
    return lettering.width(note.removeprefix(note.rstrip("*")), SMALL)


def row_chart(
    panels: Sequence[Panel], legend: Legend | None = None, order: Sequence[str] = ()
) -> Canvas:
    """Panels side by side as far as they fit, at one column's width if that leaves room.

    Rows come in `order`, and otherwise as the panels first name them.
    """
    drawn = [name for panel in panels for name in panel.rows]
    names = {name: lettering.wrap(name, 135) for name in (*order, *drawn) if name in drawn}
    left = MARGIN + max(lettering.widest(lines) for lines in names.values())
    notes = max(sum(panel.note_widths) for panel in panels)
    narrow = len(panels) == 1 and SINGLE - MARGIN - left - _GAP - notes >= _ROOMY_PLOT
    canvas = Canvas(SINGLE if narrow else DOUBLE)
    room = canvas.width - MARGIN - left
    most = max(1, int(room // (_GAP + _NARROWEST_PLOT + notes)))
    across = ceil(len(panels) / ceil(len(panels) / most))
    titled = list(zip(lettered([panel.title for panel in panels]), panels, strict=True))
    step = room / across
    for first in range(0, len(panels), across):
        band = titled[first : first + across]
        starts = [left + _GAP + column * step for column in range(len(band))]
        top = canvas.bottom + (12 if first else MARGIN)
        top = max(
            paragraph(canvas, start, top, title, step - _GAP, bold=True)
            for start, (title, _) in zip(starts, band, strict=True)
        )
        top += 11 if notes else 3
        middles, bottom = _name_rows(canvas, [panel for _, panel in band], names, left, top)
        for start, (_, panel) in zip(starts, band, strict=True):
            rows = (
                row for other in panels if other.axis == panel.axis for row in other.rows.values()
            )
            values = [value for row in rows for mark in row.marks for value in mark.values]
            scale = Scale(panel.axis, values, start, start + step - _GAP - notes - 4)
            _draw_panel(canvas, panel, scale, middles, top, bottom, start + step - _GAP)
    if legend:
        draw_legend(canvas, legend, MARGIN if narrow else left + _GAP)
    return canvas


def _name_rows(
    canvas: Canvas, band: list[Panel], names: dict[str, list[str]], right: float, top: float
) -> tuple[dict[str, float], float]:
    """Write the rows' names. Returns the middle of each row, and the bottom of the last."""
    marks = (mark for panel in band for row in panel.rows.values() for mark in row.marks)
    shift = max((abs(mark.shift) for mark in marks if isinstance(mark, Dot)), default=0)
    middles: dict[str, float] = {}
    for name, lines in names.items():
        if any(name in panel.rows for panel in band):
            height = max(lettering.height(len(lines)) + 2.5, 2 * shift + 9)
            if len(middles) % 2 == 0:
                canvas.box(MARGIN - 2, top, canvas.width - MARGIN + 2, top + height, PALE)
            middles[name] = top + height / 2
            canvas.text(right, middles[name], lines, "right")
            top += height
    return middles, top


def _draw_panel(
    canvas: Canvas,
    panel: Panel,
    scale: Scale,
    middles: dict[str, float],
    top: float,
    bottom: float,
    right: float,
) -> None:
    under = scale.draw_below(canvas, top, bottom)
    for name, row in panel.rows.items():
        for mark in row.marks:
            mark.draw(canvas, scale, middles[name])
    room = scale.end - scale.start + _GAP
    paragraph(canvas, (scale.start + scale.end) / 2, under, panel.axis.title, room, "center")
    for column, width in reversed(list(enumerate(panel.note_widths))):
        edge = right - max(_overhang(row.notes[column]) for row in panel.rows.values())
        canvas.text(edge, top - 5.5, panel.headings[column], "right", size=SMALL, colour=MUTED)
        for name, row in panel.rows.items():
            note = row.notes[column]
            canvas.text(edge + _overhang(note), middles[name], note, "right", size=SMALL)
        right -= width
