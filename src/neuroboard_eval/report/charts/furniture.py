"""Panel headings, axis titles and legends."""

from collections.abc import Mapping
from string import ascii_lowercase

from neuroboard_eval.report.charts import lettering
from neuroboard_eval.report.charts.canvas import Align, Canvas
from neuroboard_eval.report.charts.style import MARGIN, SIZE, Pen

Legend = Mapping[str, Pen | str]
"""Names with their pens, or with the colours of their bars."""


def lettered(titles: list[str]) -> list[str]:
    """Titles with the letters by which a manuscript refers to panels. A lone one needs none."""
    if not 1 < len(titles) <= len(ascii_lowercase):
        return titles
    return [f"{letter}  {title}" for letter, title in zip(ascii_lowercase, titles, strict=False)]


def paragraph(
    canvas: Canvas,
    x: float,
    top: float,
    text: str,
    room: float,
    align: Align = "left",
    *,
    size: float = SIZE,
    bold: bool = False,
) -> float:
    """Wrapped text that hangs from `top`. Returns where it ends."""
    if not text:
        return top
    lines = lettering.wrap(text, room, size, bold)
    height = lettering.height(len(lines), size)
    canvas.text(x, top + height / 2, lines, align, size=size, bold=bold)
    return top + height


def draw_legend(canvas: Canvas, legend: Legend, left: float = MARGIN) -> None:
    """A legend that flows in lines under everything drawn so far."""
    x, top = left, canvas.bottom + 5
    for name, key in legend.items():
        lines = lettering.wrap(name, canvas.width - MARGIN - left - 10)
        needed = 10 + lettering.widest(lines)
        if x > left and x + needed > canvas.width - MARGIN:
            x, top = left, canvas.bottom + 2
        y = top + lettering.height(len(lines)) / 2
        if isinstance(key, Pen):
            canvas.mark(x + 3, y, key)
        else:
            canvas.box(x, y - 3, x + 6, y + 3, key)
        canvas.text(x + 10, y, lines)
        x += needed + 12
