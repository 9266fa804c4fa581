"""A flow diagram: boxes down the page, with what was left out to their right."""

from collections.abc import Sequence
from typing import NamedTuple

from neuroboard_eval.report.charts import lettering
from neuroboard_eval.report.charts.canvas import Canvas
from neuroboard_eval.report.charts.style import DOUBLE, MARGIN, PALE, SINGLE, Pen

_ACROSS = 5


class Stage(NamedTuple):
    text: str
    then_left_out: str = ""


def flow_chart(stages: Sequence[Stage], branches: Sequence[str]) -> Canvas:
    """The stages in order, then the branches side by side, all fed by the last stage."""
    canvas = Canvas(SINGLE if len(branches) <= 2 else DOUBLE)
    middle, top = canvas.width / 2, MARGIN
    for index, stage in enumerate(stages):
        bottom = _box(canvas, stage.text, middle - 70, top, 140)
        top = bottom + 14
        if stage.then_left_out:
            room = min(130, middle - 22 - MARGIN)
            under = _box(canvas, stage.then_left_out, middle + 22, bottom + 7, room, "white")
            canvas.line((middle, (bottom + 7 + under) / 2), (middle + 22, (bottom + 7 + under) / 2))
            top = under + 9
        if index < len(stages) - 1:
            _arrow(canvas, middle, bottom, top)
    step = min((canvas.width - 2 * MARGIN - 8) / min(len(branches), _ACROSS), 150)
    rail = top - 5
    canvas.line((middle, bottom), (middle, rail))
    for first in range(0, len(branches), _ACROSS):
        band = branches[first : first + _ACROSS]
        centres = [middle + (column - (len(band) - 1) / 2) * step for column in range(len(band))]
        reach = [middle, *centres]
        if first:
            # Later bands are fed down the left margin, clear of the boxes above.
            canvas.line((MARGIN, rail), (MARGIN, rail := canvas.bottom + 9))
        if len(branches) > _ACROSS:
            reach = [MARGIN, *centres]
        canvas.line((min(reach), rail), (max(reach), rail))
        lines = max(len(lettering.wrap(text, step - 14)) for text in band)
        for centre, text in zip(centres, band, strict=True):
            _arrow(canvas, centre, rail, rail + 11)
            _box(canvas, text, centre - step / 2 + 3, rail + 11, step - 6, least=lines)
    return canvas


def _box(
    canvas: Canvas,
    text: str,
    left: float,
    top: float,
    width: float,
    fill: str = PALE,
    least: int = 0,
) -> float:
    lines = lettering.wrap(text, width - 8)
    lines += [""] * (least - len(lines))
    right, bottom = left + width, top + lettering.height(len(lines)) + 8
    canvas.box(left, top, right, bottom, fill)
    canvas.line((left, top), (right, top), (right, bottom), (left, bottom), (left, top))
    canvas.text(left + width / 2, (top + bottom) / 2, lines, "center")
    return bottom


def _arrow(canvas: Canvas, x: float, start: float, end: float) -> None:
    canvas.line((x, start), (x, end - 2))
    canvas.mark(x, end - 2.4, Pen(shape="v"), 3)
