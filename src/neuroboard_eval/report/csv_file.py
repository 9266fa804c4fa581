"""A table as a CSV file that a spreadsheet opens without running anything in it."""

import re

import pandas as pd

_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")
_NUMBER = re.compile(r"[+-]?\d+(\.\d+)?")


def csv_bytes(table: pd.DataFrame) -> bytes:
    """Unrounded figures, the same bytes on every system. Text like a formula gets a `'` first."""
    safe = table.copy()
    for name in table.select_dtypes(exclude=["number", "bool"]):
        formulas = {v: f"'{v}" for v in table[name].dropna().unique() if _is_formula(v)}
        if formulas:
            safe[name] = table[name].astype(object).replace(formulas)
    text = safe.to_csv(index=False, lineterminator="\r\n")
    # Excel reads UTF-8 only after a byte order mark, which plain ASCII can do without.
    return text.encode("ascii" if text.isascii() else "utf-8-sig", errors="replace")


def _is_formula(value: object) -> bool:
    return isinstance(value, str) and bool(_FORMULA.match(value)) and not _NUMBER.fullmatch(value)
