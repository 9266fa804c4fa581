"""Small panels of joined points, one a model, on the same axes."""

from collections.abc import Sequence
from math import ceil, isnan
from typing import NamedTuple

from neuroboard_eval.report.charts import lettering
from neuroboard_eval.report.charts.axes import Axis, Scale
from neuroboard_eval.report.charts.canvas import Canvas
from neuroboard_eval.report.charts.furniture import paragraph
from neuroboard_eval.report.charts.style import DOUBLE, MARGIN, MUTED, SINGLE, SIZE, SMALL, Pen


class Curve(NamedTuple):
    title: str
    note: str
    pen: Pen
    points: Sequence[tuple[float, float, float, float]]
    """Each is x, y, and the ends of y's interval."""


def curves(panels: Sequence[Curve], x_axis: Axis, y_axis: Axis, diagonal: bool = False) -> Canvas:
    canvas = Canvas(SINGLE if len(panels) <= 2 else DOUBLE)
    most = 4 if len(panels) <= 12 else 5 if len(panels) <= 20 else 6
    across = ceil(len(panels) / ceil(len(panels) / most))
    edge = MARGIN + 11
    step = (canvas.width - MARGIN - edge) / across
    height = min(step * 0.72, 140)
    every = [point for panel in panels for point in panel.points]
    tops = []
    for first in range(0, len(panels), across):
        band = panels[first : first + across]
        start = canvas.bottom + (9 if first else MARGIN)
        lefts = [edge + column * step + 18 for column in range(len(band))]
        top = 6 + max(
            _head(canvas, panel, left, start, step - 20)
            for left, panel in zip(lefts, band, strict=True)
        )
        tops.append(top)
        for left, panel in zip(lefts, band, strict=True):
            x = Scale(x_axis, (point[0] for point in every), left + 4, left + step - 26)
            y = Scale(y_axis, (v for point in every for v in point[1:]), top + height - 4, top)
            y.draw_beside(canvas, left, x.end)
            x.draw_below(canvas, top, top + height)
            if diagonal:
                canvas.line((x(0), y(0)), (x(1), y(1)), colour=MUTED, dashed=True)
            _draw_curve(canvas, panel, x, y)
    middle = max((tops[0] + tops[-1] + height) / 2, MARGIN + lettering.width(y_axis.title) / 2)
    canvas.text(MARGIN + SIZE / 2, middle, y_axis.title, "center", upright=True)
    paragraph(canvas, (edge + canvas.width) / 2, canvas.bottom + 2, x_axis.title, 220, "center")
    return canvas


def _head(canvas: Canvas, panel: Curve, left: float, top: float, room: float) -> float:
    under = paragraph(canvas, left, top, panel.title, room)
    return paragraph(canvas, left, under, panel.note, room, size=SMALL)


def _draw_curve(canvas: Canvas, panel: Curve, x: Scale, y: Scale) -> None:
    colour = panel.pen.colour
    canvas.line(*((x(px), y(py)) for px, py, _, _ in panel.points), colour=colour, weight=1)
    # Past a dozen points, marks and intervals would hide the curve.
    for px, py, low, high in panel.points[:: ceil(len(panel.points) / 12)]:
        if not isnan(low + high):
            canvas.line((x(px), y(low)), (x(px), y(high)), colour=colour, weight=0.5)
        canvas.mark(x(px), y(py), panel.pen, 3)
