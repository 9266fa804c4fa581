"""Columns of a wide table that are no system's: copies of the bank's, and marks."""

from collections.abc import Sequence

from neuroboard_eval.answers import LETTERS, read_answer
from neuroboard_eval.bank import Question
from neuroboard_eval.results.record.layout import Cell, by_system
from neuroboard_eval.results.record.numbers import NOT_MARKS, mostly_positions

_MARKS = {*"correct incorrect right wrong yes no y n true false x ✓ ✔ ✗ ✘".split()}


def without_marks(
    cells: Sequence[Cell], questions: dict[str, Question], notes: list[str]
) -> list[Cell]:
    """The cells, less a wide table's columns that only say right or wrong."""

    def is_mark(cell: Cell) -> bool:
        options = questions[cell.id].options
        return cell.reply.casefold() in _MARKS and read_answer(cell.reply, options).choice is None

    marks = [
        model for model, its in by_system(cells).items() if its[0].wide and all(map(is_mark, its))
    ]
    if marks:
        notes.append(f"Columns of marks were not read: {', '.join(marks)}. {NOT_MARKS}")
    return [cell for cell in cells if cell.model not in marks]


def without_bank_columns(
    cells: Sequence[Cell], questions: dict[str, Question], notes: list[str]
) -> list[Cell]:
    """The cells, less a wide table's columns that were copied from the bank."""
    others = [
        model
        for model, its in by_system(cells).items()
        if its[0].wide and not _are_replies(its, questions)
    ]
    if others:
        notes.append(
            f"Columns of the bank were not read: {', '.join(others)}. "
            "To record one, name it with --model."
        )
    return [cell for cell in cells if cell.model not in others]


def _are_replies(cells: list[Cell], questions: dict[str, Question]) -> bool:
    pairs = [(cell.reply, questions[cell.id].options) for cell in cells]
    if (heading := cells[0].model.upper()) in list(LETTERS):
        place = LETTERS.index(heading)
        if all(reply in "".join(options[place : place + 1]) for reply, options in pairs) and any(
            reply in options for reply, options in pairs
        ):
            return False
    # The answers may have been typed into the bank itself, so a shared heading is not enough.
    if not any(cell.model in questions[cell.id].labels for cell in cells):
        return True
    read = sum(read_answer(*pair).outcome != "unreadable" for pair in pairs[:100])
    return 10 * read > len(pairs[:100]) or mostly_positions(cells)
