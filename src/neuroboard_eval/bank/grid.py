"""Rows of text, as every table format is read."""

import unicodedata
from collections.abc import Collection
from typing import NamedTuple

TITLE_ROWS = 30
"""How many filled rows may stand above a header."""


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


def even_rows(rows: list[Row]) -> list[Row]:
    """Drops empty rows and pads the rest to one width."""
    filled = [row for row in rows if row.fault or any(row.cells)]
    width = max((len(row.cells) for row in filled), default=0)
    for row in filled:
        row.cells.extend([""] * (width - len(row.cells)))
    return filled


def header_key(name: str) -> str:
    """A column's name without case, accents, spaces and punctuation: `Option_A ` is `optiona`."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name).casefold()))


def find_header(sheet: Sheet, wanted: Collection[str], at_least: int = 1) -> int | None:
    """The index in `sheet.rows` of the first row near the top with the most `wanted` names."""
    keys = {header_key(name) for name in wanted}
    found = [
        len(keys & {header_key(cell) for cell in row.cells if len(cell) < 200})
        for row in sheet.rows[: TITLE_ROWS + 1]
    ]
    return found.index(max(found)) if found and max(found) >= at_least else None
