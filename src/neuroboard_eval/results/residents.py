"""A user's table of residents' mean scores by subspecialty."""

import re
from pathlib import Path

from neuroboard_eval.bank.sheets import Row, Sheet, header_key, read_sheets
from neuroboard_eval.errors import UserError

_LABELS = ("subspecialty", "subspeciality", "specialty", "speciality", "category", "topic")
_SCORES = ("mean", "average", "accuracy", "score", "percent")
_NOT_SCORES = re.compile(r"(?i)\b(n(?!\s*=)|sd|se|sem|ci|std|deviation|errors?|number|count)\b")
_NUMBER = re.compile(r"(-?\d*[.,]?\d+)\s*(%?)")
_LAYOUT = "Give two columns, subspecialty and mean, with scores such as 0.62, 62 or 62%."


def read_residents(path: str | Path) -> dict[str, float]:
    """Each label's mean, from 0 to 1. A header is needed only among more than two columns."""
    name = Path(path).name
    sheets = [sheet for sheet in read_sheets(path) if not sheet.hidden and _first_score(sheet)]
    if len(sheets) != 1:
        problem = "has scores on several sheets" if sheets else "holds no scores"
        raise UserError(f"{name} {problem}. {_LAYOUT}")
    rows, label, score = _layout(sheets[0], name)
    means: dict[str, tuple[float, bool, Row]] = {}
    for row in rows:
        if not row.cells[score]:
            continue
        where = f"{name}, row {row.number}"
        if not (found := _NUMBER.fullmatch(row.cells[score])):
            raise UserError(f"{where}: {row.cells[score]!r} is not a score. {_LAYOUT}")
        value = float(found[1].replace(",", "."))
        if not 0 <= value <= 100:
            raise UserError(f"{where}: {row.cells[score]} is outside 0 to 100%. {_LAYOUT}")
        if not row.cells[label]:
            raise UserError(f"{where}: this score has no subspecialty. Name it or delete the row.")
        if row.cells[label].casefold() in map(str.casefold, means):
            raise UserError(f"{where}: {row.cells[label]!r} is listed twice. Keep one row.")
        means[row.cells[label]] = value, bool(found[2]), row
    bare = [(value, row) for value, marked, row in means.values() if not marked and value]
    high = [row for value, row in bare if value > 1]
    if high and (low := [row for value, row in bare if value <= 1]):
        raise UserError(
            f"{name}: row {low[0].number} looks like a proportion and row {high[0].number} like a "
            "percentage. Write them all one way, or add % to the percentages."
        )
    return {
        text: round(value / 100, 12) if marked or value > 1 else value
        for text, (value, marked, _) in means.items()
    }


def _first_score(sheet: Sheet) -> Row | None:
    """The first row with a number beside something else, which no title or header is."""
    filled = (row for row in sheet.rows if sum(map(bool, row.cells)) > 1)
    return next((row for row in filled if any(map(_is_score, row.cells))), None)


def _is_score(cell: str) -> bool:
    """A mistyped score counts, so that it is reported. A year or `95% CI` is a heading."""
    return bool(re.fullmatch(r"-?[.,]?\d\S*\s*%?", cell)) and not re.match(r"(19|20)\d\d", cell)


def _layout(sheet: Sheet, name: str) -> tuple[list[Row], int, int]:
    """The rows of data, the column of labels and the column of scores."""
    first = next(index for index, row in enumerate(sheet.rows) if row is _first_score(sheet))
    above = [i for i, row in enumerate(sheet.rows[:first]) if sum(map(bool, row.cells)) > 1]
    named = [i for i in above if {*map(header_key, sheet.rows[i].cells)} & {*_LABELS}]
    start = max(named or above, default=None)
    rows = sheet.rows[first if start is None else start + 1 :]
    header = [""] * len(rows[0].cells) if start is None else sheet.rows[start].cells
    used = [column for column in range(len(header)) if any(row.cells[column] for row in rows)]
    numeric = [c for c in used if any(_is_score(row.cells[c]) for row in rows)]
    labels = [c for c in used if header_key(header[c]) in _LABELS]
    labels = labels or [c for c in used if c not in numeric]
    scores = [c for c in numeric if c not in labels]
    scores = [c for c in scores if not _NOT_SCORES.search(header[c].replace("_", " "))]
    if len(scores) > 1:
        scores = [c for c in scores if any(word in header_key(header[c]) for word in _SCORES)]
    if len(labels) != 1 or len(scores) != 1:
        raise UserError(f"{name}: cannot tell which columns to read. {_LAYOUT}")
    return rows, labels[0], scores[0]
