"""Which row of a sheet is the header, and which column holds what."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from neuroboard_eval.bank.columns import FIELDS, meaning
from neuroboard_eval.bank.draft import LETTERS
from neuroboard_eval.bank.grid import TITLE_ROWS, Row, Sheet, header_key
from neuroboard_eval.bank.mapping import Fields, lettered_options, mapped_fields, several

_MANY = ("question", "answer", "image", "distractors")
_SAMPLE = 500


@dataclass
class Layout:
    header: Row | None
    body: list[Row]
    fields: Fields
    above: list[Row] = field(default_factory=list)

    def holds_questions(self) -> bool:
        return "question" in self.fields and bool(
            {"options", "answer", "distractors"} & set(self.fields)
        )


def values(rows: Sequence[Row], column: int) -> list[str]:
    """The first filled cells of a column."""
    return [row.cells[column] for row in rows[:_SAMPLE] if row.cells[column]]


def mostly(cells: Sequence[str], test: Callable[[str], object], share: float = 0.5) -> bool:
    return sum(bool(test(cell)) for cell in cells) > share * len(cells)


def is_prose(cell: str) -> bool:
    return cell.count(" ") >= 3 or cell.endswith(("?", "？", ":"))


def by_header(sheet: Sheet, mapping: dict[str, str]) -> Layout | None:
    """The layout under the row near the top that names the most fields, if it names two."""
    mapped = {header_key(part) for name in mapping.values() for part in (name, *several(name))}

    def score(row: Row) -> int:
        names = {cell for cell in row.cells if cell and len(cell) < 100}
        # A bare letter or number is as likely to be a key or an option as a heading.
        known = {meaning(name) for name in names if len(name) > 1 and not name[0].isdigit()}
        fields = {found for found in known if found and found[0] != "option1"}
        yours = {name for name in names if header_key(name) in mapped and not name.isdigit()}
        has_options = sum(bool(m and m[0].startswith("option")) for m in map(meaning, names)) > 1
        return len(fields) + 2 * len(yours) + has_options

    scores = [score(row) for row in sheet.rows[: TITLE_ROWS + 1]]
    # A question's options may be words like History and Labs, so the best score alone is no proof.
    ranked = sorted(
        (at for at, points in enumerate(scores) if points > 1), key=lambda at: -scores[at]
    )
    layouts = (_under(sheet, at, mapping) for at in ranked)
    best = next(layouts, None)
    if best is None or best.holds_questions():
        return best
    return next((layout for layout in layouts if layout.holds_questions()), best)


def _under(sheet: Sheet, at: int, mapping: dict[str, str]) -> Layout:
    header, body = sheet.rows[at], sheet.rows[at + 1 :]
    chosen = mapped_fields(mapping, header.cells)
    taken = {column for columns in chosen.values() for column in columns}
    inferred = _inferred([(c, n) for c, n in enumerate(header.cells) if c not in taken], body)
    if set(LETTERS) & set(chosen):
        chosen["options"] = lettered_options(chosen, header.cells)
    fields = {name: columns for name, columns in (inferred | chosen).items() if columns}
    return Layout(header, body, fields, sheet.rows[:at])


def _inferred(names: list[tuple[int, str]], body: list[Row]) -> Fields:
    ranked: dict[str, list[tuple[int, int]]] = defaultdict(list)
    for column, name in names:
        if name and (found := meaning(name)):
            ranked[found[0]].append((found[1], column))
    fields = {name: [column for _, column in sorted(found)] for name, found in ranked.items()}

    # "Question" or "Case" may hold only a number, beside another column with the text.
    stems = fields.get("question", []) or fields.get("question?", [])
    prose = [column for column in stems if mostly(values(body, column), is_prose)]
    spare = [
        column for column in fields.get("question?", []) if mostly(values(body, column), is_prose)
    ]
    fields["question"] = (
        prose or spare[:1] or [c for c in stems if values(body, c)][-1:] or stems[-1:]
    )
    for column in sorted({*stems, *fields.get("question?", [])} - {*fields["question"]}):
        numbers = values(body, column)
        is_unique = len(set(numbers)) == len(numbers)
        if is_unique and mostly(numbers, _is_number):
            fields.setdefault("id", []).append(column)

    runs = [_run(ranked["optionA"], 0), _run(ranked["option1"], 1)]
    if len(run := max(runs, key=len)) > 1:
        fields["options"] = run
    else:
        fields["options"] = fields.get("options", [])[:1]
    if not fields["options"] and fields["question"] and "distractors" not in fields:
        numbers = values(body, fields["question"][0])
        if mostly(numbers, _is_number):  # a list of keys by question number
            fields["id"] = fields.pop("question")
    fields["answer"] = fields.get("answer") or fields.get("answer?", [])
    if "history" not in fields and "exam" in fields and _names_a_paper(body, fields["exam"][0]):
        del fields["exam"]
    for name in set(fields) & set(FIELDS) - {*_MANY, "options"}:
        fields[name] = sorted(fields[name], key=lambda column: not values(body, column))[:1]
    return {name: columns for name, columns in fields.items() if name in FIELDS}


def _is_number(cell: str) -> bool:
    return re.fullmatch(r"\D{0,9}\d+\.?", cell) is not None


def _run(found: list[tuple[int, int]], first: int) -> list[int]:
    """Option columns in the order of their letters or numbers."""
    by_rank: dict[int, int] = {}
    for rank, column in found:
        # Of two columns for one letter, the one beside its neighbour is the option.
        if rank not in by_rank or by_rank.get(rank - 1) == column - 1:
            by_rank[rank] = column
    ranks = range(0 if 0 in by_rank else first, max(by_rank, default=0) + 1)
    return [by_rank.get(rank, -1) for rank in ranks] if len(by_rank) > 1 else []


def _names_a_paper(body: list[Row], column: int) -> bool:
    """Whether a column called `exam` says which examination a question is from."""
    cells = values(body, column)
    sitting = r"\b(?:19|20)\d\d\b|(?i:board|\bstep\b|mock|primary|written)|^[A-Z\d ]+$"
    is_short = mostly(cells, lambda cell: len(cell) < 40 and not cell.endswith("."))
    repeats = 2 * len(set(cells)) <= len(cells)
    return is_short and (repeats or mostly(cells, lambda cell: re.search(sitting, cell)))
