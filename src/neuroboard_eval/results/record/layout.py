"""A table of answers, long or wide, as one cell for each reply."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from neuroboard_eval.bank.sheets import Row, Sheet, find_header, header_key, read_sheets
from neuroboard_eval.errors import UserError
from neuroboard_eval.evals.conditions import CONDITIONS
from neuroboard_eval.results.record.columns import (
    LAYOUTS,
    NAMES,
    lay_out,
    system_names,
    under_groups,
)

_SUMS_UP = re.compile(
    r"(?i)\b(totals?|sum|overall|accuracy|score|mean|average|percent|errors|(in)?correct)\b|^%$"
)
_FIGURE = re.compile(r"[\d\s.,%/()]*")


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


def by_system(cells: Sequence[Cell]) -> dict[str, list[Cell]]:
    """Each system's cells that hold something."""
    systems = defaultdict(list)
    for cell in cells:
        if cell.reply:
            systems[cell.model].append(cell)
    return systems


def read_cells(path: Path, models: Sequence[str], notes: list[str]) -> list[Cell]:
    """Every reply in the file. `models` picks systems, or names the one that a table leaves out."""
    sheets = [sheet for sheet in read_sheets(path) if sheet.rows and not sheet.hidden]
    tables = [sheet for sheet in sheets if find_header(sheet, NAMES["id"].split()) is not None]
    if not tables:
        raise UserError(f"{path.name} has no `id` column. {LAYOUTS}")
    notes += [f"Sheet {s.name} has no `id` column: not read." for s in sheets if s not in tables]
    several = len(tables) > 1
    named = len(models) == 1 and models[0] not in (sheet.name for sheet in tables)
    cells: list[Cell] = []
    for sheet in tables:
        place = f"{path.name}, sheet {sheet.name}" if several else path.name
        own = sheet.name if (several or models) and not _names_a_condition(sheet) else ""
        cells += _cells(sheet, place, models[0] if named else own, models, notes)
    if absent := set(models) - {cell.model for cell in cells}:
        raise UserError(f"{path.name} has no replies of {min(absent)!r}. Check --model's spelling.")
    return [cell for cell in cells if not models or cell.model in models]


def _cells(
    sheet: Sheet, place: str, fallback: str, models: Sequence[str], notes: list[str]
) -> Iterator[Cell]:
    start = find_header(sheet, NAMES["id"].split()) or 0
    header = [_tidy(name) for name in sheet.rows[start].cells]
    if start:
        header = under_groups(header, [_tidy(name) for name in sheet.rows[start - 1].cells])
    # Tables that were joined end to end repeat their header.
    rows = [row for row in sheet.rows[start + 1 :] if row.cells != sheet.rows[start].cells]
    filled = [column for column in range(len(header)) if any(row.cells[column] for row in rows)]
    ours, systems = lay_out(header, filled, models, place)
    if ignored := [n for n in filled if n not in (*ours.values(), *systems)]:
        names = ", ".join(header[n] or f"column {n + 1}" for n in ignored)
        notes.append(f"Columns not read in {place}: {names}.")
    wide = "reply" not in ours
    if not (wide or fallback or "model" in ours):
        raise UserError(f"{place} does not say whose replies these are. Add --model NAME.")
    headings = [header[n] for n in systems]
    replies = dict(zip(systems, headings if models else system_names(headings), strict=True))
    replies = replies if wide else {ours.pop("reply"): fallback}
    for row in rows:
        if _is_total(row, ours["id"], replies):
            notes.append(f"Not read, as a row of totals: {place}, row {row.number}.")
            continue
        given = {name: row.cells[column] for name, column in ours.items()}
        if _names_a_condition(sheet):
            given["condition"] = given.get("condition") or sheet.name
        model = _tidy(given.pop("model", ""))
        for column, name in replies.items():
            yield Cell(
                where=f"{place}, row {row.number}",
                model=model if "model" in ours else name,
                reply=row.cells[column],
                wide=wide and not models,
                **given,
            )


def _is_total(row: Row, id_column: int, replies: Iterable[int]) -> bool:
    """A label such as `Total` in place of an id, and figures in place of replies."""
    id = row.cells[id_column]
    if any(map(str.isdigit, id)) or len(id) > 30:
        return False
    labelled = any(map(_SUMS_UP.search, [id] if id else row.cells))
    return labelled and all(_FIGURE.fullmatch(row.cells[column]) for column in replies)


def _tidy(name: str) -> str:
    return normalize("NFC", " ".join(name.split()))


def _names_a_condition(sheet: Sheet) -> bool:
    return header_key(sheet.name) in map(header_key, CONDITIONS)
