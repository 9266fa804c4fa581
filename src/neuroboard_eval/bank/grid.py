"""Rows of text, as every table format is read."""

import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import NamedTuple

from neuroboard_eval.bank.files import check_shape

TITLE_ROWS = 30
"""How many filled rows may stand above a header."""


class DateText(str):
    """The displayed text of a cell that the spreadsheet stores as a date."""


class Row(NamedTuple):
    number: int
    """As the user's editor shows it, from 1. The field names of a JSON file are row 0."""
    cells: list[str]
    """Displayed text without the space around it. A nested JSON value is its JSON text."""
    fault: str | None = None
    """Why the row cannot be trusted, and the remedy."""


class Sheet(NamedTuple):
    name: str
    """Empty for a file that is not a workbook."""
    rows: list[Row]
    """The rows that hold anything, all of one width."""
    hidden: bool = False


def even_rows(rows: Iterable[Row], path: Path) -> list[Row]:
    """Drops empty rows and pads the rest to one width, stopping at the first limit passed."""
    filled: list[Row] = []
    width = 0
    for row in rows:
        if row.fault or any(row.cells):
            while row.cells and not row.cells[-1]:
                row.cells.pop()
            filled.append(row)
            width = max(width, len(row.cells))
            check_shape(path, len(filled), width)
    for row in filled:
        row.cells.extend([""] * (width - len(row.cells)))
    return filled


def fill_merged(rows: list[Row], merges: Iterable[tuple[int, int, int]]) -> list[Row]:
    """Gives each row the text of a cell merged down over it: (first row, last row, column)."""
    numbers = [row.number for row in rows]
    for first, last, column in merges:
        covered = rows[bisect_left(numbers, first) : bisect_right(numbers, last)]
        if covered and covered[0].number == first and column < len(covered[0].cells):
            for row in covered[1:]:
                row.cells[column] = covered[0].cells[column]
    return rows


def header_key(name: str) -> str:
    """A column's name without case, accents, spaces and punctuation: `Option_A ` is `optiona`."""
    spelled = name.replace("#", "no").replace("%", "percent")
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", spelled).casefold()))


def find_header(sheet: Sheet, wanted: Collection[str], at_least: int = 1) -> int | None:
    """The index in `sheet.rows` of the first row near the top with the most `wanted` names."""
    keys = {header_key(name) for name in wanted}
    found = [
        len(keys & {header_key(cell) for cell in row.cells if len(cell) < 200})
        for row in sheet.rows[: TITLE_ROWS + 1]
    ]
    return found.index(max(found)) if found and max(found) >= at_least else None
