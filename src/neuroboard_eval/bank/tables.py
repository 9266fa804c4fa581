"""All the sheets of a file as one bank."""

import re
from collections import Counter
from pathlib import Path

from neuroboard_eval.bank.draft import Draft, Pasted, Problem, Reading, clean, quoted
from neuroboard_eval.bank.files import check_questions
from neuroboard_eval.bank.grid import Sheet, header_key
from neuroboard_eval.bank.headerless import by_position
from neuroboard_eval.bank.layout import Layout, by_header
from neuroboard_eval.bank.mapping import field_named, mapped_fields
from neuroboard_eval.bank.table import Table, place_of
from neuroboard_eval.bank.table_pictures import attach_pictures
from neuroboard_eval.errors import UserError

_NUMBERED = re.compile(r"(\d{1,6})[.)]\s+(?=\S)")
_MAP_THEM = "with the setting columns, as in --columns question:Stem,options:W+X+Y+Z,answer:Key"


def read_tables(
    path: Path, sheets: list[Sheet], mapping: dict[str, str], pasted: Pasted
) -> Reading:
    reading = Reading()
    layouts = [(sheet, _layout(sheet, mapping)) for sheet in sheets if sheet.rows]
    found = [
        (s, layout) for s, layout in layouts if layout and layout.holds_questions() and not s.hidden
    ]
    _check_mapping(path, mapping, [layout for _, layout in layouts if layout])
    if not found:
        raise UserError(_no_table(path, layouts))
    check_questions(path, sum(len(layout.body) for _, layout in found))
    read: dict[str, list[Draft]] = {}
    for sheet, layout in found:
        shown = sheet.name if len(layouts) > 1 else ""
        table = Table(layout, shown, is_delimited=not sheet.name)
        drafts = table.read(reading)
        pictures = {row: its for (name, row), its in pasted.items() if name == sheet.name}
        attach_pictures(pictures, table, drafts, reading)
        if drafts:
            read[sheet.name] = list(drafts.values())
            _strip_numbers(read[sheet.name])
    keys = {
        s.name: k
        for s, k in layouts
        if k and {"id", "answer"} <= set(k.fields) and not k.holds_questions()
    }
    if len(read) > 1:
        _tell_sheets_apart(read)
    reading.drafts = [draft for drafts in read.values() for draft in drafts]
    for sheet, other in layouts:
        if sheet.name in keys:
            _join_keys(keys[sheet.name], sheet.name, reading)
        elif not any(sheet is its for its, _ in found):
            _leave_out(sheet, other, reading)
    if reading.drafts and not any(
        d.keys or d.answer is not None or d.errors for d in reading.drafts
    ):
        reading.notes.append(f"No column of keys was found. If there is one, name it {_MAP_THEM}")
    return reading


def _layout(sheet: Sheet, mapping: dict[str, str]) -> Layout | None:
    named = by_header(sheet, mapping)
    if named and named.holds_questions():
        return named
    guessed = by_position(sheet, mapping)
    # Under a header that is partly understood, positions are no safe guide.
    return guessed if guessed and not (named and named.header == guessed.header) else named


def _check_mapping(path: Path, mapping: dict[str, str], layouts: list[Layout]) -> None:
    headers = [(layout.header or layout.body[0]).cells for layout in layouts]
    for ours, theirs in mapping.items():
        name = field_named(ours)
        if headers and not any(name in mapped_fields({ours: theirs}, names) for names in headers):
            raise UserError(
                f"{path.name} has no column {theirs!r}, which the setting columns names. "
                f"Its columns are: {_listed(headers[0])}."
            )


def _no_table(path: Path, layouts: list[tuple[Sheet, Layout | None]]) -> str:
    if not layouts:
        return f"{path.name} has no questions."
    sheet, layout = max(layouts, key=lambda pair: len(pair[0].rows))
    if faulty := [row for row in sheet.rows if row.fault]:
        return f"{path.name}, row {faulty[0].number}: {faulty[0].fault}"
    if sheet.hidden and layout and layout.holds_questions():
        return f"{path.name}: the sheet {sheet.name} is hidden, so it is not read. Unhide it."
    row = layout and layout.header or max(sheet.rows[:30], key=lambda r: sum(map(bool, r.cells)))
    fields = layout.fields if layout else {}
    lacking = " or ".join(name for name in ("question", "options", "answer") if name not in fields)
    return (
        f"{path.name}: no column was found for {lacking}, among {_listed(row.cells)}. "
        f"Head them question, A, B, C, D and answer, or say which is which {_MAP_THEM}. "
        "With no header, give the columns' numbers, as in question:2,options:3-6,answer:7."
    )


def _listed(names: list[str]) -> str:
    return ", ".join(quoted(name) for name in names[:30] if name)


def _strip_numbers(drafts: list[Draft]) -> None:
    """Takes `12. ` off the stems if all have it. The number is the id, where there is no other."""
    stems = [draft for draft in drafts if draft.stem]
    if not all(_NUMBERED.match(draft.stem) for draft in stems):
        return
    numbers = []
    for draft in stems:
        _, number, draft.stem = _NUMBERED.split(draft.stem, maxsplit=1)
        numbers.append(number)
    if len(set(numbers)) == len(numbers) and not any("id" in draft.fields for draft in stems):
        for draft, number in zip(stems, numbers, strict=True):
            draft.fields["id"] = number


def _tell_sheets_apart(read: dict[str, list[Draft]]) -> None:
    """Labels each question with its sheet, and qualifies the ids if sheets share some."""
    ids = Counter(id_ for drafts in read.values() for id_ in {d.fields.get("id") for d in drafts})
    clash = any(id_ and count > 1 for id_, count in ids.items())
    for name, drafts in read.items():
        for draft in drafts:
            draft.labels.setdefault("sheet", name)
            if clash and "id" in draft.fields:
                draft.fields["id"] = "-".join([*name.split(), draft.fields["id"]])


def _join_keys(layout: Layout, sheet: str, reading: Reading) -> None:
    """Takes keys by id from a sheet of their own, for questions that have none."""
    unkeyed = {d.fields["id"]: d for d in reading.drafts if "id" in d.fields and not d.keys}
    reading.notes.append(f"Sheet {sheet} {'gives the keys' if unkeyed else 'is not read'}")
    for row in layout.body:
        id_, key = (clean(row.cells[layout.fields[name][0]]) for name in ("id", "answer"))
        draft = unkeyed.get(id_)
        if key and draft and draft.keys.setdefault(header_key(sheet), key) != key:
            draft.errors.append(f"Sheet {sheet} gives two keys for this id. Keep one.")


def _leave_out(sheet: Sheet, layout: Layout | None, reading: Reading) -> None:
    """A sheet of notes is only named. On any other, each row that may be a question is an error."""
    if sheet.hidden:
        reading.warnings.append(Problem(f"sheet {sheet.name}", "It is hidden, so it is not read."))
        return
    has_options = layout is not None and len(layout.fields.get("options", ())) > 1
    message = (
        "The columns of this sheet were not recognised. Head them as on the others, or name them "
        f"{_MAP_THEM}."
    )
    lost = [
        Draft(place_of(sheet.name, row.number), errors=[message])
        for row in (layout.body if layout and has_options else sheet.rows)
        if sum(map(bool, row.cells)) >= 4
        if has_options or any(cell.endswith("?") and " " in cell for cell in row.cells)
    ]
    reading.drafts += lost
    if not lost:
        reading.notes.append(f"Sheet {sheet.name} holds no table of questions and is not read")
