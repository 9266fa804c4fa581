"""A table with no header: perhaps an id, then the question, its options and its key."""

import re
from collections.abc import Callable

from neuroboard_eval.bank.draft import LETTERS, fold
from neuroboard_eval.bank.grid import Row, Sheet
from neuroboard_eval.bank.layout import Layout, is_prose, mostly, values
from neuroboard_eval.bank.mapping import Fields, lettered_options, mapped_fields

_KeyTest = Callable[[list[str], int], object]
_KEY_TESTS: tuple[_KeyTest, ...] = (
    lambda cells, at: re.fullmatch(r"\(?[A-Ja-j][.)]?", cells[at]),
    lambda cells, at: cells[at] and fold(cells[at]) in map(fold, cells[:at]),
    lambda cells, at: re.fullmatch(r"\d|10", cells[at]),
)


def by_position(sheet: Sheet, mapping: dict[str, str]) -> Layout | None:
    full = [row for row in sheet.rows[:500] if sum(map(bool, row.cells)) >= 4]
    if not full or sheet.rows[0].number == 0:
        return None
    nameless = [""] * len(full[0].cells)
    chosen = mapped_fields(mapping, nameless)
    if set(LETTERS) & set(chosen):
        chosen["options"] = lettered_options(chosen, nameless)
    fields = {name: found for name, found in (_guess(full, chosen) | chosen).items() if found}
    if not {"question", "options", "answer"} <= set(fields):
        return None
    start = sheet.rows.index(full[0])
    first, (stem, *_), (key, *_) = full[0], fields["question"], fields["answer"]
    if not is_prose(first.cells[stem]) and not any(test(first.cells, key) for test in _KEY_TESTS):
        return Layout(first, sheet.rows[start + 1 :], fields, sheet.rows[:start])  # unknown names
    return Layout(None, sheet.rows, fields)


def _guess(rows: list[Row], chosen: Fields) -> Fields:
    """Gives nothing where another reading is plausible."""
    columns = range(len(rows[0].cells))
    prose = [column for column in columns if mostly(values(rows, column), is_prose)]
    if not (stems := chosen.get("question") or prose[:1]):
        return {}
    stem = max(stems)
    if not (keys := chosen.get("answer") or _key_column(rows, stem)):
        return {}
    taken = {column for found in chosen.values() for column in found}
    options = [column for column in range(stem + 1, keys[0]) if column not in taken]
    varied = [2 * len(set(cells)) > len(cells) for c in options[:2] if (cells := values(rows, c))]
    second_stem = options and mostly(values(rows, options[0]), lambda cell: cell.endswith("?"))
    if second_stem or varied == [False, True]:  # a lead-in or a topic would become option A
        options = []
    ids = values(rows, 0)
    has_ids = 0 not in {*stems, *taken} and len(set(ids)) == len(ids)
    has_ids = has_ids and mostly(ids, lambda cell: re.search(r"\d", cell))
    return {"id": [0] * has_ids, "question": stems, "options": options, "answer": keys}


def _key_column(rows: list[Row], stem: int) -> list[int]:
    for test in _KEY_TESTS:
        fitting = [
            column
            for column in range(stem + 3, min(len(rows[0].cells), stem + len(LETTERS) + 2))
            if sum(bool(test(row.cells[stem:], column - stem)) for row in rows) >= len(rows) * 2 / 3
        ]
        if fitting:
            return fitting if len(fitting) == 1 else []
    return []
