"""A sheet to draw on, in points from its top left corner.

Charts place everything themselves from measured text. That keeps labels apart whatever their
length, and spares matplotlib's axes and layout passes, which cost far more than the drawing.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import Literal, NamedTuple

from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.text import Text
from matplotlib.transforms import Affine2D

from neuroboard_eval.report.charts import lettering
from neuroboard_eval.report.charts.fonts import Fonts
from neuroboard_eval.report.charts.style import INK, MARGIN, SIZE, Pen

Point = tuple[float, float]
Align = Literal["left", "center", "right"]


class _Label(NamedTuple):
    place: Point
    text: str
    align: Align
    size: float
    colour: str
    bold: bool
    upright: bool


class Canvas:
    """Boxes lie under lines, lines under marks, and marks under text. It grows downwards."""

    def __init__(self, width: float) -> None:
        self.width = width
        self.bottom = 0.0
        self._boxes: list[tuple[list[Point], str]] = []
        self._lines: dict[tuple[float, str, bool], list[Sequence[Point]]] = defaultdict(list)
        self._marks: dict[tuple[Pen, float], list[Point]] = defaultdict(list)
        self._labels: list[_Label] = []

    def box(self, left: float, top: float, right: float, bottom: float, colour: str) -> None:
        self._boxes.append(([(left, top), (right, top), (right, bottom), (left, bottom)], colour))
        self.bottom = max(self.bottom, bottom)

    def line(
        self, *points: Point, colour: str = INK, weight: float = 0.5, dashed: bool = False
    ) -> None:
        self._lines[weight, colour, dashed].append(points)
        self.bottom = max(self.bottom, *(y for _, y in points))

    def mark(self, x: float, y: float, pen: Pen, size: float = 4.2) -> None:
        self._marks[pen, size].append((x, y))

    def text(
        self,
        x: float,
        y: float,
        text: str | list[str],
        align: Align = "left",
        *,
        size: float = SIZE,
        colour: str = INK,
        bold: bool = False,
        upright: bool = False,
    ) -> None:
        """One line or several, centred on `y`. Upright text reads upwards, centred on `x`."""
        lines = [text] if isinstance(text, str) else text
        for index, line in enumerate(lines):
            baseline = (index - (len(lines) - 1) / 2) * lettering.height(1, size) + 0.34 * size
            if line:
                place = (x + baseline, y) if upright else (x, y + baseline)
                self._labels.append(_Label(place, line, align, size, colour, bold, upright))
        if not upright:
            self.bottom = max(self.bottom, y + lettering.height(len(lines), size) / 2)

    def figure(self, fonts: Fonts) -> Figure:
        height = self.bottom + MARGIN
        figure = Figure(figsize=(self.width / 72, height / 72), facecolor="white")
        place = Affine2D().scale(1, -1).translate(0, height).scale(1 / 72) + figure.dpi_scale_trans
        corners, fills = [box for box, _ in self._boxes], [fill for _, fill in self._boxes]
        boxes = PolyCollection(corners, facecolors=fills, linewidths=0)
        lines = [
            LineCollection(
                paths, linewidths=weight, colors=colour, linestyles=(0, (5, 4)) if dashed else "-"
            )
            for (weight, colour, dashed), paths in sorted(self._lines.items())
        ]
        marks = [
            Line2D(
                [x for x, _ in points],
                [y for _, y in points],
                linestyle="none",
                marker=pen.shape,
                markersize=size * (0.85 if pen.shape in "Ds" else 1),
                markeredgewidth=0.7,
                color=pen.colour,
                markerfacecolor="white" if pen.hollow else pen.colour,
            )
            for (pen, size), points in self._marks.items()
        ]
        texts = [
            Text(
                *label.place,
                label.text,
                color=label.colour,
                fontproperties=fonts(label.text, label.size, label.bold),
                horizontalalignment=label.align,
                rotation=90 if label.upright else 0,
                rotation_mode="anchor",
                parse_math=False,
            )
            for label in self._labels
        ]
        for artist in (boxes, *lines, *marks, *texts):
            artist.set_transform(place)
            figure.add_artist(artist, clip=False)
        return figure
