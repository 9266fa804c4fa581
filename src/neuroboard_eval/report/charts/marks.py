"""What can stand in a row of a row chart. An empty value draws nothing."""

from dataclasses import dataclass
from math import isnan, nan

from neuroboard_eval.report.charts.axes import Scale
from neuroboard_eval.report.charts.canvas import Canvas
from neuroboard_eval.report.charts.style import INK, Pen


@dataclass(frozen=True)
class Dot:
    """An estimate with its interval."""

    pen: Pen
    value: float
    low: float = nan
    high: float = nan
    shift: float = 0
    """Points below the middle of the row, to keep two dots apart."""

    @property
    def values(self) -> tuple[float, ...]:
        return self.value, self.low, self.high

    def draw(self, canvas: Canvas, x: Scale, y: float) -> None:
        y += self.shift
        if not isnan(self.low + self.high):
            canvas.line((x(self.low), y), (x(self.high), y), colour=self.pen.colour, weight=1)
        if not isnan(self.value):
            canvas.mark(x(self.value), y, self.pen)


@dataclass(frozen=True)
class Bar:
    """A bar, or one segment of a stack, with an interval if it has one."""

    colour: str
    start: float
    end: float
    low: float = nan
    high: float = nan

    @property
    def values(self) -> tuple[float, ...]:
        return self.start, self.end, self.low, self.high

    def draw(self, canvas: Canvas, x: Scale, y: float) -> None:
        if self.end > self.start:
            canvas.box(x(self.start), y - 3.6, x(self.end), y + 3.6, self.colour)
        if not isnan(self.low + self.high):
            canvas.box(x(self.low), y - 0.8, x(self.end), y + 0.8, "white")  # shows on dark bars
            canvas.line((x(self.low), y), (x(self.high), y), colour=INK, weight=0.6)
            for end in (x(self.low), x(self.high)):
                canvas.line((end, y - 1.6), (end, y + 1.6), colour=INK, weight=0.6)


@dataclass(frozen=True)
class Spread:
    """A distribution: a box between the quartiles, split at the median, and whiskers."""

    colour: str
    values: tuple[float, float, float, float, float]

    def draw(self, canvas: Canvas, x: Scale, y: float) -> None:
        low, first, median, third, high = map(x, self.values)
        canvas.box(first, y - 3.2, third, y + 3.2, self.colour)
        canvas.line((low, y), (high, y), colour=self.colour, weight=0.8)
        canvas.line((median, y - 4), (median, y + 4), colour=INK, weight=0.9)


Mark = Dot | Bar | Spread


def stack(parts: dict[str, float]) -> list[Mark]:
    """Bars laid end to end, from their colours and lengths."""
    bars: list[Mark] = []
    start = 0.0
    for colour, length in parts.items():
        bars.append(Bar(colour, start, start := start + length))
    return bars
