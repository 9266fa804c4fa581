"""CSV and TSV, with whichever separator they were saved with."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from neuroboard_eval.bank.files import MAX_TEXT_BYTES
from neuroboard_eval.bank.grid import Row, even_rows

SEPARATORS = "\t;,|"
_OPEN_QUOTE = "A quotation mark is not closed. Close it, or save the file from a spreadsheet."


def delimited_rows(text: str, path: Path) -> list[Row]:
    csv.field_size_limit(MAX_TEXT_BYTES)
    fits = {separator: _fit(text[:4_000_000], separator) for separator in SEPARATORS}
    separator = max(fits, key=fits.__getitem__)
    return even_rows(_rows(text.split("\n"), separator, fits[separator][1]), path)


def _fit(text: str, separator: str) -> tuple[float, int]:
    """What share of the first rows has the commonest width, and that width."""
    rows = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    widths = Counter(len(row) for row in islice(rows, 200) if row)
    shares = ((count / widths.total(), width) for width, count in widths.items() if width > 1)
    return max(shares, default=(0, 1))


def _rows(lines: list[str], separator: str, width: int) -> Iterator[Row]:
    """Strict, because a lenient reader lets one open quotation mark swallow the rows below it."""
    start = number = 0
    while start < len(lines):
        rest = (lines[index] + "\n" for index in range(start, len(lines)))
        reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)
        done = 0
        try:
            for cells in reader:
                number += 1
                done = reader.line_num
                if not (len(cells) in (1, 2) and _is_wrapping(cells[0])):
                    yield Row(number, [cell.strip() for cell in cells])
            return
        except csv.Error:
            number += 1
            start += done + 1
            yield _loosely_quoted(number, lines[start - 1], separator, width)


def _is_wrapping(cell: str) -> bool:
    """A code fence, or the line that tells Excel the separator."""
    return re.fullmatch(r"```\w*|sep=.?", cell) is not None


def _loosely_quoted(number: int, line: str, separator: str, width: int) -> Row:
    """A line whose quotation marks are part of its text, or are followed by a space."""
    lenient = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    for cells in (line.split(separator), lenient):
        if len(cells) == width:
            return Row(number, [re.sub(r'^"([^"]*)"$', r"\1", cell.strip()) for cell in cells])
    return Row(number, [], _OPEN_QUOTE)
