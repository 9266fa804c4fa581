"""Axes: from values to places on the canvas, with ticks whose labels never touch."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise

from matplotlib.ticker import MaxNLocator

from neuroboard_eval.report.charts import lettering
from neuroboard_eval.report.charts.canvas import Canvas
from neuroboard_eval.report.charts.style import GRID, MUTED, SIZE, SMALL

TICK = 2.5


@dataclass(frozen=True)
class Axis:
    """What an axis measures."""

    title: str
    factor: float = 100
    """Values are printed times this, so proportions read as percentages."""
    include: tuple[float, ...] = ()
    """Values that it reaches whatever the data."""
    reference: float | None = None
    """Where a dashed line stands, such as no difference."""
    log: bool = False
    whole: bool = False
    """Whether it counts things, so that a tick between two whole numbers makes no sense."""

    def label(self, tick: float) -> str:
        return f"{tick * self.factor:,.9f}".rstrip("0").rstrip(".").replace("-", "−")

    def tick_sets(self, values: Iterable[float]) -> Iterator[list[float]]:
        """Sets of round ticks that span the values, from many to few."""
        known = [v for v in (*values, *self.include, self.reference) if v is not None]
        known = [v for v in known if math.isfinite(v) and (v > 0 or not self.log)]
        low, high = min(known, default=1), max(known, default=1)
        if self.log:
            powers = range(math.floor(math.log10(low)) - 1, math.ceil(math.log10(high)) + 2)
            for steps in ((1, 2, 5), (1, 3), (1,)):
                ticks = [step * 10.0**power for power in powers for step in steps]
                first = max(tick for tick in ticks if tick < low)
                last = min(tick for tick in ticks if tick > high)
                yield [tick for tick in ticks if first <= tick <= last]
            return
        if high - low < 1e-9:
            unit = 1 if self.whole else 0.05
            low, high = (high - unit, high) if high > unit else (low, low + unit)
        for bins in (10, 6, 5, 4, 3, 2):
            locator = MaxNLocator(bins, steps=[1, 2, 5, 10], integer=self.whole)
            ticks = [round(float(tick), 12) + 0.0 for tick in locator.tick_values(low, high)]
            first = max((tick for tick in ticks if tick <= low + 1e-9), default=ticks[0])
            last = min((tick for tick in ticks if tick >= high - 1e-9), default=ticks[-1])
            yield [tick for tick in ticks if first <= tick <= last]


class Scale:
    """An axis laid between two places. `start` is beyond `end` for one that runs upwards."""

    def __init__(self, axis: Axis, values: Iterable[float], start: float, end: float) -> None:
        self.axis, self.start, self.end = axis, start, end
        finest, *coarser = axis.tick_sets(values)
        self.low, self.high = finest[0], finest[-1]
        inside = [[t for t in ticks if self.low <= t <= self.high] for ticks in (finest, *coarser)]
        usable = (ticks for ticks in inside if 2 <= len(ticks) <= 8 and self._fit(ticks))
        self.ticks = next(usable, [self.low, self.high])

    def __call__(self, value: float) -> float:
        low, high = self.low, self.high
        if self.axis.log:
            value, low, high = math.log(max(value, low)), math.log(low), math.log(high)
        return self.start + (self.end - self.start) * (value - low) / (high - low)

    def _fit(self, ticks: list[float]) -> bool:
        widest = lettering.widest([self.axis.label(tick) for tick in ticks], SMALL)
        needed = 6 + (widest if self.start < self.end else SIZE)
        return all(abs(self(b) - self(a)) >= needed for a, b in pairwise(ticks))

    def draw_below(self, canvas: Canvas, top: float, bottom: float) -> float:
        """Draw it along `bottom`, with its grid up to `top`. Returns where its labels end."""
        canvas.line((self.start, bottom), (self.end, bottom))
        for tick in self.ticks:
            x = self(tick)
            canvas.box(x - 0.2, top, x + 0.2, bottom, GRID)
            canvas.line((x, bottom), (x, bottom + TICK))
            label = self.axis.label(tick)
            half = lettering.width(label, SMALL) / 2
            canvas.text(min(x, canvas.width - 1 - half), bottom + 8, label, "center", size=SMALL)
        if self.axis.reference is not None:
            x = self(self.axis.reference)
            canvas.line((x, top), (x, bottom), colour=MUTED, dashed=True)
        return bottom + 13

    def draw_beside(self, canvas: Canvas, left: float, right: float) -> None:
        """Draw it up `left`, with its grid across to `right`."""
        canvas.line((left, self.start), (left, self.end))
        for tick in self.ticks:
            y = self(tick)
            canvas.box(left, y - 0.2, right, y + 0.2, GRID)
            canvas.line((left - TICK, y), (left, y))
            canvas.text(left - TICK - 2, y, self.axis.label(tick), "right", size=SMALL)
        if self.axis.reference is not None:
            y = self(self.axis.reference)
            canvas.line((left, y), (right, y), colour=MUTED, dashed=True)
