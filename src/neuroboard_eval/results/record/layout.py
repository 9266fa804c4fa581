"""A table of answers, long or wide, as one cell for each reply."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from neuroboard_eval.bank.sheets import Sheet, find_header, header_key, read_sheets
from neuroboard_eval.errors import UserError
from neuroboard_eval.evals.conditions import CONDITIONS

# For each of our columns, the names that it goes by, the surest first.
_NAMES = {
    "id": "id questionid qid itemid sampleid questionnumber questionno item number no".split(),
    "model": "model modelname system llm participant respondent voter".split(),
    "reply": "reply response modelreply modelresponse modelanswer output completion".split(),
    "condition": ["condition"],
    "repeat": "repeat repetition epoch run attempt trial".split(),
    "latency": "latency latencys latencysec latencyseconds seconds".split(),
    "latency_ms": ["latencyms"],
    "option_order": ["optionorder"],
}
_ALSO_REPLY = ("prediction", "choice", "answer")
_NO_SYSTEM = re.compile(
    r"(question|stem|vignette|prompt)(text)?|(option|choice)(s|[a-j]|\d+)"
    r"|(correct|right|true|gold|reference)?(answer|option|choice|letter)?(key|text|standard)?"
    r"|(ground)?truth|target|label|solution|(sub)?speciali?ty|category|topic|modality|images?"
    r"|history|exam|labs|explanation|rationale|humanaccuracy|difficulty|source|year|date|index"
    r"|notes?|comments?|unnamed\d*"
)
# "gpt-5 correct" is about a system, and is not one.
_ABOUT_A_SYSTEM = re.compile(
    r"(?i)(?<![^\W_])(correct|score|points|latency|time|confidence|explanation|rationale|notes?)"
    r"\W*(\(.*\))?$"
)
_LAYOUTS = "Give the columns id, model and reply, or id and one column for each model."


class Cell(NamedTuple):
    """One reply as the table has it."""

    where: str
    id: str
    model: str
    reply: str
    wide: bool
    """Whether only its column's heading says that it is a reply."""
    condition: str = ""
    repeat: str = ""
    latency: str = ""
    latency_ms: str = ""
    option_order: str = ""


def read_cells(path: Path, models: Sequence[str], notes: list[str]) -> list[Cell]:
    """Every reply in the file. `models` picks systems, or names the one that a table leaves out."""
    sheets = [sheet for sheet in read_sheets(path) if sheet.rows and not sheet.hidden]
    tables = [sheet for sheet in sheets if find_header(sheet, _NAMES["id"]) is not None]
    if not tables:
        raise UserError(f"{path.name} has no `id` column. {_LAYOUTS}")
    notes += [f"Sheet {s.name} has no `id` column: not read." for s in sheets if s not in tables]
    cells = [
        cell for sheet in tables for cell in _cells(sheet, path, len(tables) > 1, models, notes)
    ]
    if absent := set(models) - {cell.model for cell in cells}:
        raise UserError(f"{path.name} has no replies of {min(absent)!r}. Check --model's spelling.")
    if not any(cell.reply for cell in cells):
        raise UserError(f"{path.name} holds no replies. {_LAYOUTS}")
    return [cell for cell in cells if not models or cell.model in models]


def _cells(
    sheet: Sheet, path: Path, several: bool, models: Sequence[str], notes: list[str]
) -> Iterator[Cell]:
    start = find_header(sheet, _NAMES["id"]) or 0
    header = [" ".join(name.split()) for name in sheet.rows[start].cells]
    # Tables that were joined end to end repeat their header.
    rows = [row for row in sheet.rows[start + 1 :] if row.cells != sheet.rows[start].cells]
    place = f"{path.name}, sheet {sheet.name}" if several else path.name
    ours = _our_columns(header, place)
    others = [n for n in range(len(header)) if n not in ours.values()]
    others = [n for n in others if any(row.cells[n] for row in rows)]
    systems = [n for n in others if (header[n] in models if models else _is_system(header[n]))]
    if "reply" not in ours and ("model" in ours or not systems):
        keys = [header_key(name) for name in header]
        if also := next((name for name in _ALSO_REPLY if name in keys), None):
            ours["reply"] = keys.index(also)
    sheet_condition = sheet.name if sheet.name.casefold() in CONDITIONS else ""
    wide = "reply" not in ours
    if not wide:
        unnamed = models[0] if len(models) == 1 else ""
        replies = {ours.pop("reply"): sheet.name if several and not sheet_condition else unnamed}
        if "model" not in ours and not any(replies.values()):
            raise UserError(f"{place} does not say whose replies these are. Add --model NAME.")
    elif "model" in ours:
        raise UserError(f"{place} has a `model` column and no `reply` column. {_LAYOUTS}")
    else:
        replies = {n: header[n] for n in systems}
        if twice := [name for name, count in Counter(replies.values()).items() if count > 1]:
            raise UserError(
                f"{place} has two columns named {twice[0]!r}. Rename one, or put repeats in rows "
                "of their own with a `repeat` column."
            )
        if len(replies) > 1:  # One time in a row cannot be that of every system.
            others += [ours.pop(name) for name in ("latency", "latency_ms") if name in ours]
    if ignored := [header[n] or f"column {n + 1}" for n in others if n not in replies]:
        notes.append(f"Columns not read in {place}: {', '.join(ignored)}.")
    for row in rows:
        given = {name: row.cells[column] for name, column in ours.items()}
        given["condition"] = given.get("condition") or sheet_condition
        model = " ".join(given.pop("model", "").split())
        for column, name in replies.items():
            yield Cell(
                where=f"{place}, row {row.number}",
                model=model if "model" in ours else name,
                reply=row.cells[column],
                wide=wide and not models,
                **given,
            )


def _our_columns(header: list[str], place: str) -> dict[str, int]:
    keys = [header_key(name) for name in header]
    ours = {}
    for column, names in _NAMES.items():
        if name := next((name for name in names if name in keys), None):
            if keys.count(name) > 1:
                raise UserError(f"{place} has two `{column}` columns. Rename or delete one.")
            ours[column] = keys.index(name)
    return ours


def _is_system(heading: str) -> bool:
    return not _NO_SYSTEM.fullmatch(header_key(heading)) and not _ABOUT_A_SYSTEM.search(heading)
