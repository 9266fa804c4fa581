"""Which row of a sheet is the header, and which column holds what."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher

from neuroboard_eval.bank.columns import FIELDS, meaning
from neuroboard_eval.bank.draft import LETTERS
from neuroboard_eval.bank.grid import TITLE_ROWS, Row, Sheet, header_key
from neuroboard_eval.bank.mapping import Fields, lettered_options, mapped_fields, several
from neuroboard_eval.bank.model import PARTS

_MANY = ("question", "answer", "image", "distractors")
_MAY_BE_TITLES = ("case", "clinicalcase", "context", "scenario", "clinicalscenario")
_CODE = r"(?=\D*\d)[\w.-]{1,20}"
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
    layouts = []
    for at in (at for at, points in enumerate(scores) if points > 1):
        layouts.append(layout := _under(sheet, at, mapping))
        # A question's options may read like headings, so the first whole header is the one.
        if {"question", "options", "answer"} <= set(layout.fields):
            return layout
    return max(
        layouts,
        key=lambda layout: (layout.holds_questions(), scores[len(layout.above)]),
        default=None,
    )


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

    stems = fields.get("question", []) or fields.get("question?", [])
    fields["question"] = _stem_columns(stems, fields.get("question?", []), dict(names), body)
    for column in sorted({*stems, *fields.get("question?", [])} - {*fields["question"]}):
        numbers = values(body, column)
        is_unique = len(set(numbers)) == len(numbers)
        if is_unique and mostly(numbers, _is_number):
            fields.setdefault("id", []).append(column)

    runs = [_run(ranked["optionA"], 0), _run(ranked["option1"], 1)]
    if len(run := max(runs, key=len)) > 1:
        fields["options"] = run + _misspelt_next(run, dict(names))
    else:
        fields["options"] = fields.get("options", [])[:1]
    if not fields["options"] and fields["question"] and "distractors" not in fields:
        numbers = values(body, fields["question"][0])
        if mostly(numbers, _is_number):  # a list of keys by question number
            fields["id"] = fields.pop("question")
    fields["answer"] = fields.get("answer") or fields.get("answer?", [])
    if {*PARTS} & {*fields} == {"exam"} and _names_a_paper(body, fields["exam"][0]):
        del fields["exam"]
    for name in set(fields) & set(FIELDS) - {*_MANY, "options"}:
        fields[name] = sorted(fields[name], key=lambda column: not values(body, column))[:1]
    return {name: columns for name, columns in fields.items() if name in FIELDS}


def _stem_columns(
    stems: list[int], spare: list[int], names: dict[int, str], body: list[Row]
) -> list[int]:
    """Beside the text, "Question" may hold only a number, and "Case" a title with the diagnosis."""

    def is_text(column: int) -> bool:
        cells = values(body, column)
        if header_key(names[column]) in _MAY_BE_TITLES:
            return mostly(cells, lambda cell: is_prose(cell) or cell.endswith("."))
        return mostly(cells, lambda cell: not (_is_number(cell) or re.fullmatch(_CODE, cell)))

    prose = [column for column in (*stems, *spare) if mostly(values(body, column), is_prose)]
    if prose and prose[0] in spare:
        return [column for column in prose if column in stems] or prose[:1]
    return list(filter(is_text, stems)) or [c for c in stems if values(body, c)][-1:] or stems[-1:]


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


def _misspelt_next(run: list[int], names: dict[int, str]) -> list[int]:
    """The column after the options, if its heading nearly follows theirs, as "Optoin E" does."""
    last, following = (header_key(names.get(run[-1] + step, "")) for step in (0, 1))
    if not last or meaning(following) or following[-1:] != chr(ord(last[-1]) + 1):
        return []
    likeness = SequenceMatcher(None, following[:-1], last[:-1] or "option").ratio()
    return [run[-1] + 1] if likeness > 0.6 else []


def _names_a_paper(body: list[Row], column: int) -> bool:
    """Whether a column called `exam` says which examination a question is from."""
    cells = values(body, column)
    sitting = (
        r"\b(?:19|20)\d\d\b|(?i:board|\bstep\b|mock|primary|written|oral\b|midterm|final|quiz"
        r"|paper|practice|in-?(?:service|training)|^(?:exam|test|part) ?\w?$)"
    )
    is_short = mostly(cells, lambda cell: len(cell) < 40 and not cell.endswith("."))
    if 2 * len(set(cells)) <= len(cells):
        sitting += r"|^[A-Z\d ]+$"  # a board's initials
    return is_short and mostly(cells, lambda cell: re.search(sitting, cell))
