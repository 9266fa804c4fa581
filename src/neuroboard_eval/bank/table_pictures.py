"""Which of a table's pasted pictures models see. One in an explanation gives the answer away."""

import re

from neuroboard_eval.bank.columns import AFTER_THE_ANSWER, column_letter
from neuroboard_eval.bank.draft import PICTURED_OPTIONS, Draft, Problem, Reading, quoted
from neuroboard_eval.bank.grid import header_key
from neuroboard_eval.bank.images import Picture
from neuroboard_eval.bank.table import Table, place_of

_NOT_SHOWN = ("answer", "explanation", "wrong_history", "wrong_exam", "wrong_labs")
_PICTORIAL = r"imag|img|fig|pic(?:ture|s?$)|photo|scan|film|radio|exhibit|mri|^ct|xray|screenshot"


def attach_pictures(
    pasted: dict[int, list[tuple[int, Picture | str]]],
    table: Table,
    drafts: dict[int, Draft],
    reading: Reading,
) -> None:
    top = table.layout.header.number if table.layout.header else 0
    for row, pictures in pasted.items():
        if row in drafts:
            for column, picture in pictures:
                _attach(picture, column, table, drafts[row])
        elif any(_use(column, table) != "hide" for column, _ in pictures):
            message = "A picture here is in no question's row. Move it into its row, or delete it."
            problems = reading.errors if row > top else reading.warnings  # above, it is a logo
            problems.append(Problem(place_of(table.sheet, row), message))


def _attach(picture: Picture | str, column: int, table: Table, draft: Draft) -> None:
    heading = _heading(column, table)
    name = f"the column {quoted(heading)}" if heading else f"column {column_letter(column)}"
    match _use(column, table):
        case "show" if isinstance(picture, Picture):
            draft.pictures.append(picture)
        case "show":
            draft.errors.append(str(picture))
        case "option":
            draft.errors.append(PICTURED_OPTIONS)
        case "hide":
            draft.warnings.append(
                f"A picture in {name} is not shown to models. If it should be, move it to the "
                "question's cell, or to a column headed image."
            )
        case _:
            draft.errors.append(
                f"A picture in {name} could belong to the question or to its answer. Head that "
                "column image to show its pictures to models, or notes to keep them back."
            )


def _use(column: int, table: Table) -> str:
    """What becomes of a column's pictures: `show`, `hide`, `option` or `unclear`."""
    field = next((name for name, columns in table.fields.items() if column in columns), None)
    if field in ("options", "distractors"):
        return "option"
    if field:
        return "hide" if field in _NOT_SHOWN else "show"
    if heading := header_key(_heading(column, table)):
        if re.search(AFTER_THE_ANSWER, heading):
            return "hide"
        return "show" if re.search(_PICTORIAL, heading) else "unclear"
    # Pictures beside the table are the questions', unless they continue an explanation.
    left = [at for at, name in enumerate(table.given[:column]) if name][-1:]
    explains = left and _use(left[0], table) == "hide" and left[0] not in table.key_names
    return "unclear" if explains else "show"


def _heading(column: int, table: Table) -> str:
    return table.given[column] if column < len(table.given) else ""
