"""A stored number as a spreadsheet displays it: 0.05 as 5%, 7 as 007, 0.75 as 3/4."""

import math
import re
from datetime import datetime, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import cache

from neuroboard_eval.bank.grid import DateText

BUILT_IN = {
    **{1: "0", 2: "0.00", 3: "#,##0", 4: "#,##0.00", 9: "0%", 10: "0.00%", 11: "0.00E+00"},
    **{5: "$#,##0", 6: "$#,##0", 7: "$#,##0.00", 8: "$#,##0.00", 12: "# ?/?", 13: "# ??/??"},
    **{14: "m/d/yyyy", 15: "d-mmm-yy", 16: "d-mmm", 17: "mmm-yy", 18: "h:mm AM/PM"},
    **{19: "h:mm:ss AM/PM", 20: "h:mm", 21: "h:mm:ss", 22: "m/d/yyyy h:mm", 37: "#,##0"},
    **{38: "#,##0", 39: "#,##0.00", 40: "#,##0.00", 45: "mm:ss", 46: "[h]:mm:ss", 47: "mm:ss"},
    **dict.fromkeys((*range(27, 32), 36, *range(50, 59)), "yyyy/m/d"),
}
"""The formats that a workbook refers to by number alone (ECMA-376 part 1, 18.8.30)."""

_TOKEN = re.compile(
    r'"[^"]*"|[\\_*].|\[[^\]]*\]|general|am/pm|y+|m+|d+|h+|s+'
    r"|(?:[#0?]+\\? +)?[#0?]+/[\d#?]+|[#0?,]*\.?[#0?][#0?,]*(?:e[+-]0+)?|.",
    re.IGNORECASE,
)
_EXACT = Context(prec=400, rounding=ROUND_HALF_UP)


def displayed(value: float, code: str, from_1904: bool = False) -> str:
    general = f"{value:.15g}".replace("e", "E")
    if code.lower() in ("", "general", "@") or not math.isfinite(value):
        return general
    sections = _sections(code)
    index = 1 if value < 0 and len(sections) > 1 else 2 if value == 0 and len(sections) > 2 else 0
    tokens = sections[index]
    if any(re.fullmatch(r"[ymdhs]+|\[h+\]", token, re.IGNORECASE) for token in tokens):
        return _moment(value, tokens, from_1904) if 0 <= value < 2_900_000 else general
    numerals = [t for t in tokens if re.match(r"[,.]*[#0?]|general|@", t, re.IGNORECASE)]
    if len(numerals) != 1:
        return general
    size = abs(Decimal(general)) * 100 ** tokens.count("%")
    text = "".join(_numeral(size, t) if t == numerals[0] else _literal(t) for t in tokens).strip()
    return "-" + text if value < 0 and index == 0 else text


@cache
def _sections(code: str) -> list[list[str]]:
    """The tokens of the formats for a positive number, a negative one and zero."""
    sections: list[list[str]] = [[]]
    for token in _TOKEN.findall(code):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    return sections


def _literal(token: str) -> str:
    if token[0] == "[":  # a colour, a locale, or a currency with its locale
        return token[2:-1].partition("-")[0] if token.startswith("[$") else ""
    return "" if token[0] in "_*" else token[1:] if token[0] == "\\" else token.strip('"')


def _numeral(size: Decimal, pattern: str) -> str:
    if pattern.lower() in ("general", "@"):
        return f"{float(size):.15g}"
    if "/" in pattern:
        return _fraction(size, pattern)
    mantissa, _, exponent = pattern.upper().partition("E")
    whole, _, decimals = mantissa.partition(".")
    if exponent:
        power = size.adjusted() if size else 0
        return f"{_numeral(size.scaleb(-power), mantissa)}E{power:+0{len(exponent)}d}"
    size = size.scaleb(-3 * (len(mantissa) - len(mantissa.rstrip(","))))
    rounded = _EXACT.quantize(size, Decimal(1).scaleb(-len(decimals.rstrip(","))))
    left, _, right = format(rounded, ",f" if "," in whole.rstrip(",") else "f").partition(".")
    right = right.rstrip("0").ljust(decimals.count("0"), "0")
    return (left.lstrip("0").zfill(whole.count("0")) + (f".{right}" if right else "")) or "0"


def _fraction(size: Decimal, pattern: str) -> str:
    whole = int(size) if " " in pattern else 0
    below = pattern.partition("/")[2]
    if below.isdigit() and int(below):
        top, bottom = round((size - whole) * int(below)), int(below)
    else:
        top, bottom = (
            Fraction(size - whole).limit_denominator(10 ** len(below) - 1).as_integer_ratio()
        )
    return f"{whole or ''} {top}/{bottom}".strip() if top else str(whole)


def _moment(days: float, tokens: list[str], from_1904: bool) -> str:
    start = datetime(1904, 1, 1) if from_1904 else datetime(1899, 12, 30 + (days < 60))
    at = start + timedelta(seconds=round(days * 86400))
    codes = [token.lower() for token in tokens]
    hour = (at.hour % 12 or 12) if "am/pm" in codes else at.hour
    numbers = {"y": at.year % 100, "m": at.month, "d": at.day, "h": hour, "s": at.second}
    names = {"yyyy": "%Y", "mmm": "%b", "mmmm": "%B", "ddd": "%a", "dddd": "%A", "am/pm": "%p"}
    units = "".join(
        code.strip("[")[0] if re.fullmatch(r"\[?[ymdhs]+\]?", code) else " " for code in codes
    )
    text, is_date = "", False
    for index, (token, code, unit) in enumerate(zip(tokens, codes, units, strict=True)):
        # `m` is minutes after an hour or before seconds, and otherwise the month.
        beside_time = units[:index].rstrip().endswith("h") or units[index + 1 :].lstrip()[:1] == "s"
        minutes = code in ("m", "mm") and beside_time
        is_date |= unit in "ymd" and not minutes
        if code in names:
            text += at.strftime(names[code])
        elif code.startswith("[h"):
            text += str(round(days * 86400) // 3600).zfill(len(code) - 2)
        elif unit != " ":
            text += str(at.minute if minutes else numbers[unit]).zfill(min(len(code), 2))
        else:
            text += _literal(token)
    return DateText(text) if is_date else text
