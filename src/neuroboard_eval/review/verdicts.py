"""Reading what people filled in, and checking all of it against the logs."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from neuroboard_eval.answers import LETTERS
from neuroboard_eval.bank.sheets import find_header, header_key, read_sheets
from neuroboard_eval.errors import UserError, refuse
from neuroboard_eval.review.matters import Matter
from neuroboard_eval.review.sheets import (
    CODE,
    DECISION,
    FORMS,
    ID,
    OPTIONS,
    REASON,
    REVIEWER,
    lettered,
)

_READ = (CODE, ID, OPTIONS, DECISION, REASON, REVIEWER)


class Entered(NamedTuple):
    """One row as a person left it. Without a code, it is about the key of question `id`."""

    where: str
    code: str = ""
    id: str = ""
    options: str = ""
    decision: str = ""
    why: str = ""
    by: str = ""


class Verdict(NamedTuple):
    """One checked decision."""

    matter: Matter
    decision: str
    """A letter as the row has it, or one of its sheet's words."""
    why: str
    by: str

    @property
    def option(self) -> int | None:
        """In the bank's order."""
        return self.matter.order[LETTERS.index(self.decision)] if len(self.decision) == 1 else None


def read_rows(file: str | Path) -> list[Entered]:
    """The rows of every sheet that has our columns, in whatever order and under whatever name."""
    path, rows, ours = Path(file), [], False
    for sheet in read_sheets(path):
        start = find_header(sheet, (CODE, DECISION))
        if start is None:
            continue
        place = f"{path.name}, sheet {sheet.name}" if sheet.name else path.name
        header = [header_key(cell) for cell in sheet.rows[start].cells]
        for name in (CODE, DECISION):
            if header.count(header_key(name)) != 1:
                raise UserError(f"{place} needs exactly one {name} column. Restore its heading.")
        ours = True
        for row in sheet.rows[start + 1 :]:
            cells = dict(zip(header, row.cells, strict=True))
            texts = (cells.get(header_key(name), "") for name in _READ)
            rows.append(Entered(f"{place}, row {row.number}", *texts))
    if not ours:
        raise UserError(
            f"{path.name} has no Code and Decision columns. Give a workbook that "
            "`neuroboard review` wrote."
        )
    return rows


def check(rows: Iterable[Entered], matters: Mapping[str, Matter]) -> list[Verdict]:
    """The decisions, or one error that lists every row that cannot be applied."""
    keys = {matter.id: matter for matter in matters.values() if matter.kind == "key"}
    verdicts: dict[str, tuple[Verdict, str]] = {}
    faults = []
    for row in rows:
        if not row.decision:
            continue
        try:
            matter = _matter(row, matters, keys)
            verdict = Verdict(matter, _decision(row.decision, matter), row.why, row.by)
        except UserError as error:
            faults.append(f"{row.where}: {error.message}")
            continue
        other, where = verdicts.setdefault(matter.code, (verdict, row.where))
        if other.decision != verdict.decision:
            faults.append(f"{row.where}: {where} decides the same thing otherwise. Keep one.")
    refuse(faults, "Nothing was changed.")
    return [verdict for verdict, _ in verdicts.values()]


def _matter(row: Entered, matters: Mapping[str, Matter], keys: Mapping[str, Matter]) -> Matter:
    if not row.code:
        if not row.id:
            raise UserError("this decision has no code or question id. Restore it.")
        if row.options:  # It would pass for a decision on the key, whichever sheet it is on.
            raise UserError("this row has lost its code. Restore it, or clear the decision.")
        if row.id not in keys:
            raise UserError(f"no log has an answer to a question {row.id!r}. Check the id.")
        return keys[row.id]
    matter = matters.get(row.code.lower())
    if matter is None:
        raise UserError(
            "the logs no longer hold what this row shows, or they are other logs. Clear its "
            "decision, and write a new workbook for what is left."
        )
    shown = lettered(matter.options, matter.order)
    if (row.id and row.id != matter.id) or (row.options and _bare(row.options) != _bare(shown)):
        raise UserError(
            "its code belongs to another row's question, as when only some columns are sorted. "
            "Undo that change, or copy the decisions to a new workbook."
        )
    return matter


def _bare(text: str) -> str:
    """Without what a spreadsheet may respell: spaces, signs and escaped control characters."""
    return header_key(re.sub(r"_x[0-9A-Fa-f]{4}_", "", text))


def _decision(text: str, matter: Matter) -> str:
    words = FORMS[matter.kind].words
    letters = "" if matter.kind == "harm" else LETTERS[: len(matter.options)]
    choices = {header_key(choice): choice for choice in (*letters, *words)}
    if header_key(text) not in choices:
        raise UserError(f"{text!r} is not a choice here. Use {', '.join(choices.values())}.")
    return choices[header_key(text)]
