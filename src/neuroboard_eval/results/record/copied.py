"""Columns of a wide table that came from the bank, and are no system's."""

from collections.abc import Sequence

from neuroboard_eval.answers import LETTERS, read_answer
from neuroboard_eval.bank import Question
from neuroboard_eval.results.record.layout import Cell, by_system
from neuroboard_eval.results.record.numbers import mostly_positions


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
