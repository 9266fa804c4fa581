"""The rows of one sheet as drafts."""

import re

from neuroboard_eval.bank.columns import AFTER_THE_ANSWER, column_letter, meaning
from neuroboard_eval.bank.draft import (
    LETTERS,
    SAYS_YES,
    Draft,
    Problem,
    Reading,
    clean,
    is_blank,
    quoted,
)
from neuroboard_eval.bank.grid import DateText, Row, header_key
from neuroboard_eval.bank.layout import Layout, is_prose, mostly, values
from neuroboard_eval.bank.listed import first_number, listed_lines, listed_options
from neuroboard_eval.bank.model import PARTS, digest

_STRUCTURE = ("question", "options", "answer", "distractors", "image")
_NEW_HEADER = (
    "This header differs from the one above, so the rows below would be misread. Move them to a "
    "sheet of their own, or put their columns in the same order."
)


def place_of(sheet: str, row: int) -> str:
    return f"sheet {sheet}, row {row}" if sheet else f"row {row}"


class Table:
    """Reads rows by a layout. `sheet` is the name to give in messages, if one is needed."""

    def __init__(self, layout: Layout, sheet: str, is_delimited: bool) -> None:
        self.layout, self.fields, self.sheet = layout, layout.fields, sheet
        self.given = [clean(name) for name in (layout.header or layout.body[0]).cells]
        if layout.header is None:
            self.given = [""] * len(self.given)
        self.names = [name or f"column {column_letter(c)}" for c, name in enumerate(self.given)]
        used = {column for columns in self.fields.values() for column in columns}
        self.others = [column for column in range(len(self.names)) if column not in used]
        self.singles = [(n, c[0]) for n, c in self.fields.items() if n not in _STRUCTURE]
        self.is_json = layout.header is not None and layout.header.number == 0
        # Records from two sources may name their list of options differently.
        self.spare_lists = [
            c for c in self.others if (meaning(self.names[c]) or "-")[0] == "options"
        ]
        self.key_names = {c: header_key(self.names[c]) for c in self.fields.get("answer", [])}
        # Text with no heading may be one more option, or the overflow from an unquoted separator.
        options = self.fields.get("options", [])
        named = [column for column, name in enumerate(self.given) if name]
        self.suspects = [
            column
            for column in self.others
            if named and not self.given[column]
            if (is_delimited and column > named[-1]) or (len(options) > 1 and column - 1 in options)
        ]

    def read(self, reading: Reading) -> dict[int, Draft]:
        """The drafts by row number."""
        self._describe(reading)
        drafts = {}
        for row in self.layout.above:
            if row.fault or any(re.fullmatch("[A-J]", row.cells[c]) for c in self.key_names):
                fault = row.fault or "This question is above the header. Move it below."
                drafts[row.number] = Draft(place_of(self.sheet, row.number), errors=[fault])
        for row in self.layout.body:
            if self.layout.header and row.cells == self.layout.header.cells:
                continue
            if self._is_header(row):
                if list(map(_role, row.cells)) != list(map(_role, self.given)):
                    reading.errors.append(Problem(place_of(self.sheet, row.number), _NEW_HEADER))
                continue
            draft = self._draft(row)
            is_question = _asks(draft.stem) or (draft.stem and "id" in draft.fields)
            if draft.errors or self.is_json or draft.options or draft.keys or is_question:
                drafts[row.number] = draft
            else:
                message = "This row has no question, options or key, so it is taken as a heading."
                reading.warnings.append(Problem(draft.place, message))
        return drafts

    def _is_header(self, row: Row) -> bool:
        if self.is_json or max(map(len, row.cells)) > 60:
            return False
        named = [found[0] for found in map(meaning, row.cells) if found]
        return {"question", "answer"} <= {*named} and any(n.startswith("option") for n in named)

    def _draft(self, row: Row) -> Draft:
        draft = Draft(place_of(self.sheet, row.number))
        if row.fault:
            draft.errors.append(row.fault)
            return draft
        cells = [*map(clean, row.cells), ""]  # the last stands for an option with no column
        fields = self.fields
        draft.stem = "\n\n".join(dict.fromkeys(cells[c] for c in fields["question"] if cells[c]))
        draft.keys = {name: cells[c] for c, name in self.key_names.items() if cells[c]}
        draft.fields = {name: cells[column] for name, column in self.singles if cells[column]}
        draft.labels = {self.names[c]: cells[c] for c in self.others if cells[c]}
        for part in {*PARTS} & {*draft.fields} if self.is_json else ():
            draft.fields[part] = listed_lines(draft.fields[part])
        if images := [name for c in fields.get("image", ()) for name in _image_names(cells[c])]:
            named = [name for name in images if name.lower() not in SAYS_YES]
            draft.fields["image"] = "\n".join(named or images[:1])
        columns = fields.get("options", [])
        if self.is_json and not any(cells[column] for column in columns):
            columns = [column for column in self.spare_lists if cells[column]][:1] or columns
        if len(columns) == 1:
            draft.options = listed_options(cells[columns[0]])
            draft.first_number = first_number(cells[columns[0]])
        elif columns:
            draft.options = [cells[column] for column in columns]
            draft.errors += _dates([row.cells[column] if column >= 0 else "" for column in columns])
        elif "distractors" in fields:
            _mix_in_key(draft, [cells[column] for column in fields["distractors"]])
        while draft.options and not draft.options[-1]:
            draft.options.pop()
        draft.errors += [
            f"There is text in {self.names[column]}, which has no heading. Give it one, or put "
            "quotation marks around any cell of this row that holds the separator."
            for column in self.suspects
            if cells[column]
        ]
        return draft

    def _describe(self, reading: Reading) -> None:
        where = f"sheet {self.sheet}" if self.sheet else ""
        read = "; ".join(
            _read_as(name, [self.names[column] for column in columns if column >= 0])
            for name, columns in sorted(self.fields.items(), key=lambda field: max(field[1]))
        )
        reading.notes.append(f"Columns{f' of {where}' * bool(where)}: {read}")
        options = {header_key(self.names[c]) for c in self.fields.get("options", ()) if c >= 0}
        for column in self.others:
            if header_key(self.names[column]) in options:
                message = (
                    f"Two columns are headed {quoted(self.names[column])}, for the same option."
                )
                reading.errors.append(Problem(where, f"{message} Rename one."))
            name, cells = self.names[column], values(self.layout.body, column)
            is_aside = re.search(f"{AFTER_THE_ANSWER}|^refs?$", header_key(name))
            if not is_aside and mostly(cells, lambda cell: cell.count(" ") >= 8):
                message = (
                    f"The column {quoted(name)} holds sentences that models will not see. If they "
                    f"are part of the question, use the setting columns: question:{name}+"
                    + self.names[self.fields["question"][-1]]
                )
                reading.warnings.append(Problem(where, message))


def _role(heading: str) -> object:
    """The same for two headings of one field, or of one option."""
    found = meaning(heading)
    return found and (found if found[0] in ("optionA", "option1") else found[0])


def _read_as(field: str, names: list[str]) -> str:
    return field if names == [field] else f"{field} = {', '.join(names)}"


def _asks(stem: str) -> bool:
    return "?" in stem or (is_prose(stem) and (len(stem) > 50 or stem.endswith((":", "."))))


def _dates(options: list[str]) -> list[str]:
    """A date shown as 3/4 still reads as it was typed. One shown as 4-Mar does not."""
    return [
        f"The spreadsheet turned option {letter} into a date, shown as {quoted(option)}. "
        "Format the cell as Text and type it again."
        for letter, option in zip(LETTERS, options, strict=False)
        if isinstance(option, DateText) and not re.fullmatch(r"[1-9]\d?[/.-][1-9]\d?", option)
    ]


def _image_names(cell: str) -> list[str]:
    if is_blank(cell) or cell.lower() in ("no", "n", "false", "0", "no image"):
        return []
    if cell[0] == "{":
        cell = f"[{cell}]"
    if cell[0] == "[":
        return [name for name in listed_options(cell) if name]
    return [cell]


def _mix_in_key(draft: Draft, cells: list[str]) -> None:
    """A key kept apart from its distractors gets a fixed place that gives nothing away."""
    draft.options = listed_options(cells[0]) if len(cells) == 1 else list(filter(None, cells))
    if draft.keys:
        position = int(digest(draft.stem), 16) % (len(draft.options) + 1)
        draft.options.insert(position, next(iter(draft.keys.values())))
        draft.keys, draft.answer = {}, position
