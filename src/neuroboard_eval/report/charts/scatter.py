"""Points on two axes, each named beside it."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import NamedTuple

from neuroboard_eval.report.charts import lettering
from neuroboard_eval.report.charts.axes import Axis, Scale
from neuroboard_eval.report.charts.canvas import Canvas
from neuroboard_eval.report.charts.furniture import Legend, draw_legend, lettered, paragraph
from neuroboard_eval.report.charts.style import DOUBLE, MARGIN, SINGLE, SIZE, SMALL, Pen

_Box = tuple[float, float, float, float]
_NEAR = 34
"""How far a name may stand from its mark."""
_NAMED, _SMALLEST, _LARGEST = 4.6, 2.2, 11.0
"""The widths of marks."""


class Spot(NamedTuple):
    x: float
    y: float
    pen: Pen
    name: str = ""
    low: float = math.nan
    """With `high`, the interval of `y`."""
    high: float = math.nan
    repeats: int = 1
    """How many things stand here, for a spot without a name."""


def scatter(
    panels: Mapping[str, Sequence[Spot]], x: Axis, y: Axis, legend: Legend | None = None
) -> Canvas:
    """Up to two panels across. Where names cannot all fit, numbers and a legend stand for them."""
    names = list(dict.fromkeys(spot.name for spots in panels.values() for spot in spots))
    numbers = {name: str(number) for number, name in enumerate(names, 1)}
    canvas, placed = _draw(panels, x, y, {name: name for name in names})
    if not placed:
        canvas, _ = _draw(panels, x, y, numbers)
        pens = {spot.name: spot.pen for spots in panels.values() for spot in spots}
        draw_legend(
            canvas,
            {f"{numbers[name]}  {name}": pen._replace(hollow=False) for name, pen in pens.items()},
        )
    if legend:
        draw_legend(canvas, legend)
    return canvas


def _draw(
    panels: Mapping[str, Sequence[Spot]], x_axis: Axis, y_axis: Axis, labels: dict[str, str]
) -> tuple[Canvas, bool]:
    every = [spot for spots in panels.values() for spot in spots]
    across = 2 if len(panels) > 1 and len(labels) <= 16 else 1
    canvas = Canvas(DOUBLE if len(panels) > 1 or len(labels) > 13 else SINGLE)
    step = (canvas.width - MARGIN) / across
    heights = [value for spot in every for value in (spot.y, spot.low, spot.high)]
    most = max(spot.repeats for spot in every)
    placed, start = True, MARGIN
    for index, (title, spots) in enumerate(
        zip(lettered(list(panels)), panels.values(), strict=True)
    ):
        edge = MARGIN + index % across * step
        if index and index % across == 0:
            start = canvas.bottom + 12
        top = paragraph(canvas, edge, start, title, step - 10, bold=True) + 8
        left, right, bottom = edge + 33, edge + step - 12, top + (170 if step < 300 else 230)
        x = Scale(x_axis, (spot.x for spot in every), left + 5, right)
        y = Scale(y_axis, heights, bottom - 5, top)
        y.draw_beside(canvas, left, right)
        canvas.text(edge + SIZE / 2, (top + bottom) / 2, y_axis.title, "center", upright=True)
        under = x.draw_below(canvas, top, bottom)
        paragraph(canvas, (left + right) / 2, under, x_axis.title, right - left, "center")
        for spot in spots:
            if not math.isnan(spot.low + spot.high):
                ends = (x(spot.x), y(spot.low)), (x(spot.x), y(spot.high))
                canvas.line(*ends, colour=spot.pen.colour, weight=0.6)
            canvas.mark(x(spot.x), y(spot.y), spot.pen, _NAMED if spot.name else _width(spot, most))
        named = [(spot, labels[spot.name]) for spot in spots if spot.name]
        placed &= _name_spots(canvas, named, x, y, (left + 2, top - 5, right + 8, bottom - 1))
    return canvas, placed


def _width(spot: Spot, most: int) -> float:
    """Area follows the count, and grows more slowly where the fullest spot would be too large."""
    growth = min(_SMALLEST, (_LARGEST - _SMALLEST) / max(math.sqrt(most) - 1, 1))
    return _SMALLEST + growth * (math.sqrt(spot.repeats) - 1)


def _name_spots(
    canvas: Canvas, spots: list[tuple[Spot, str]], x: Scale, y: Scale, frame: _Box
) -> bool:
    """Put each name in the nearest free place. Returns whether all found one close by."""
    points = [(x(spot.x), y(spot.y)) for spot, _ in spots]
    marks = [(px - 3, py - 3, px + 3, py + 3) for px, py in points]
    strokes = [
        (x(spot.x) - 0.5, y(spot.high), x(spot.x) + 0.5, y(spot.low))
        for spot, _ in spots
        if not math.isnan(spot.low + spot.high)
    ]
    names: list[_Box] = []
    close = True
    for index, ((px, py), (spot, label)) in enumerate(zip(points, spots, strict=True)):
        lines = lettering.wrap(label, 90, SMALL)
        size = lettering.widest(lines, SMALL) + 2, lettering.height(len(lines), SMALL)
        others = marks[:index] + marks[index + 1 :] + names
        free = (
            (reach, box)
            for reach in range(4, 300, 6)
            for box in _around(px, py, reach, *size)
            if _within(box, frame) and _clear([box], marks + names)
        )
        near = list(islice(free, 60))
        tidy = (
            (reach, box)
            for reach, box in near
            if reach <= _NEAR and _clear([box], strokes) and _clear(_leader(px, py, box), others)
        )
        reach, box = next(chain(tidy, near), (math.inf, None))
        close &= reach <= _NEAR
        if box:
            names.append((box[0] - 2, box[1], box[2] + 2, box[3]))
            middle = (box[1] + box[3]) / 2
            if not _clear([box], strokes):
                # A broad stroke of thin white, through which an interval still shows.
                canvas.line((box[0], middle), (box[2], middle), colour="#ffffffc0", weight=size[1])
            canvas.text(box[0] + 1, middle, lines, size=SMALL)
            if reach > 4:
                strokes += (dots := _leader(px, py, box))
                canvas.line((px, py), dots[-1][:2], colour=spot.pen.colour, weight=0.3)
    return close


def _leader(x: float, y: float, box: _Box) -> list[_Box]:
    """Points along the line from a mark to the nearest edge of its name."""
    dx, dy = min(max(x, box[0]), box[2]) - x, min(max(y, box[1]), box[3]) - y
    return [(x + dx * step / 6, y + dy * step / 6) * 2 for step in range(1, 7)]


def _around(x: float, y: float, reach: float, width: float, height: float) -> Iterator[_Box]:
    for degrees in (0, 180, 30, -30, 150, -150, 60, -60, 120, -120):
        dx, dy = reach * math.cos(math.radians(degrees)), -reach * math.sin(math.radians(degrees))
        left, top = x + dx - (width if dx < 0 else 0), y + dy - height / 2
        yield left, top, left + width, top + height


def _within(box: _Box, frame: _Box) -> bool:
    return box[0] >= frame[0] and box[1] >= frame[1] and box[2] <= frame[2] and box[3] <= frame[3]


def _clear(boxes: list[_Box], obstacles: list[_Box]) -> bool:
    return not any(
        a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]
        for a in boxes
        for b in obstacles
    )
