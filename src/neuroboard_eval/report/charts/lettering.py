"""Measure and wrap text, so that a chart is laid out once, before anything is drawn."""

import re
from functools import cache, lru_cache

from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

from neuroboard_eval.report.charts.style import LEADING, SIZE, typefaces

_WORD = re.compile(r"\(n = \S+\)|[^\s/_-]*[/_-]+\s*|[^\s/_-]+\s*")


@cache
def font(size: float, bold: bool = False) -> FontProperties:
    return FontProperties(family=typefaces(), size=size, weight="bold" if bold else "normal")


@lru_cache(maxsize=4096)
def _advance(character: str, bold: bool) -> float:
    # Between two bars, a space has a width and a letter keeps its side bearings.
    with_it, without = (
        text_to_path.get_text_width_height_descent(sample, font(100, bold), ismath=False)[0]
        for sample in (f"|{character}|", "||")
    )
    return float(with_it - without) / 100


def width(text: str, size: float = SIZE, bold: bool = False) -> float:
    """Without kerning, which only ever takes a little away."""
    return size * sum(_advance(character, bold) for character in text)


def height(lines: int, size: float = SIZE) -> float:
    return lines * size * LEADING


def words(text: str) -> list[str]:
    """The pieces between which a line may break. Model names break at hyphens and slashes."""
    return _WORD.findall(text)


def wrap(text: str, room: float, size: float = SIZE, bold: bool = False) -> list[str]:
    """Lines no wider than `room`. Nothing is cut: a word too long for a line runs on."""
    lines: list[str] = []
    for paragraph in text.split("\n"):
        lines.append("")
        for word in words(paragraph):
            for piece in [word] if width(word.rstrip(), size, bold) <= room else word:
                if lines[-1] and width((lines[-1] + piece).rstrip(), size, bold) > room:
                    lines.append("")
                lines[-1] += piece
    return [line.strip() for line in lines]


def widest(lines: list[str], size: float = SIZE, bold: bool = False) -> float:
    return max((width(line, size, bold) for line in lines), default=0.0)
