"""Numbers and names as a journal prints them."""

import re
from collections.abc import Iterable
from decimal import ROUND_HALF_UP, Decimal
from math import isfinite, isnan

ALPHA = 0.05
EMPTY = "–"
STARS = "* P < 0.05, ** P < 0.01, *** P < 0.001"

PARTS = {"history": "history", "exam": "examination", "labs": "laboratory results"}
CONDITIONS = {
    "text": "Text only",
    "multimodal": "With images",
    **{f"no_{part}": f"No {name}" for part, name in PARTS.items()},
    **{f"wrong_{part}": f"Wrong {name}" for part, name in PARTS.items()},
    "chain_of_thought": "Chain of thought",
    "confidence": "Stated confidence",
    "schema": "Output schema",
    "shuffled": "Options shuffled",
    "options_only": "Options only",
    "wrong_image": "Wrong image",
    "retrieval": "With retrieval",
}
_UNPRINTABLE = re.compile("[\\s\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]+")


def printable(text: str) -> str:
    """On one line, without the control characters that SVG and Word cannot hold."""
    return _UNPRINTABLE.sub(" ", text).strip()


def condition_name(condition: str) -> str:
    return CONDITIONS.get(condition, condition)


def under(condition: str) -> str:
    """The condition inside a sentence."""
    phrases = {"text": "on text alone", "multimodal": "with images"}
    return phrases.get(condition, f"under the condition “{condition_name(condition)}”")


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def number(value: float, places: int = 0, signed: bool = False) -> str:
    """Halves round up, as a reader who checks 13 of 16 by hand expects."""
    if not isfinite(value):
        return EMPTY if isnan(value) else "∞"
    rounded = Decimal(f"{value:.12f}").quantize(Decimal(10) ** -places, ROUND_HALF_UP)
    sign = "−" if rounded < 0 else "+" if signed and rounded > 0 else ""
    return f"{sign}{abs(rounded):,f}"


def percent(share: float, places: int = 1) -> str:
    """Without the percent sign, which a column's heading carries."""
    return number(100 * share, places)


def points(difference: float, places: int = 1) -> str:
    return number(100 * difference, places, signed=True)


def measure(value: float) -> str:
    """Seconds or dollars, to about three figures."""
    if 0 < value < 0.0005:
        return "<0.001"
    return number(value, 0 if value >= 100 else 1 if value >= 10 else 2 if value >= 0.1 else 3)


def interval(low: float, high: float) -> str:
    return EMPTY if isnan(low + high) else f"{percent(low)} to {percent(high)}"


def estimate(value: float, low: float, high: float, signed: bool = False) -> str:
    shown = points(value) if signed else percent(value)
    return shown if isnan(low + high) else f"{shown} ({interval(low, high)})"


def p_value(p: float) -> str:
    if p < 0.001:
        return "<0.001"
    if p > 0.999:
        return ">0.999"
    shown = number(p, 3)
    # A value just under a threshold must not be printed as the threshold.
    return f"<{float(shown)}" if shown in ("0.050", "0.010") and p < float(shown) else shown


def p_phrase(p: float, name: str = "corrected P") -> str:
    if isnan(p):
        return "too few questions to test"
    shown = p_value(p)
    return f"{name} {shown[0]} {shown[1:]}" if shown[0] in "<>" else f"{name} = {shown}"


def stars(p: float) -> str:
    return "*" * sum(p < level for level in (ALPHA, 0.01, 0.001))


def count(n: float, noun: str, plural: str = "") -> str:
    return f"{number(n) if n else 'no'} {noun if n == 1 else plural or noun + 's'}"


def span(counts: Iterable[float]) -> str:
    """One count, or the range of counts that differ."""
    ordered = sorted(set(counts))
    return number(ordered[0]) + (f"–{number(ordered[-1])}" if len(ordered) > 1 else "")


def listed(names: Iterable[str], most: int | None = None, joiner: str = "and") -> str:
    """`a, b and c`. Past `most`, the rest are counted."""
    shown = list(names)
    if most and len(shown) > most + 1:
        shown = [*shown[:most], f"{len(shown) - most} others"]
    return f" {joiner} ".join(filter(None, (", ".join(shown[:-1]), *shown[-1:])))
