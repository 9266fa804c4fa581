"""What a reply that is a bare number means."""

import re
from collections.abc import Sequence
from typing import Literal

from neuroboard_eval.answers import LETTERS
from neuroboard_eval.bank import Question
from neuroboard_eval.bank.sheets import header_key
from neuroboard_eval.errors import UserError, refuse
from neuroboard_eval.results.record.layout import Cell, by_system

Numbers = Literal["text", "from0", "from1"]
NOT_MARKS = "Recording needs the option that was chosen, and not whether it was right."
_WHOLE = re.compile(r"(\d{1,2})(?:\.0+)?")
_SETTING = (
    "Add --numbers from1 or --numbers from0 if they are positions, or --numbers text if they are "
    "the options' own text. If a column holds no replies, pick the others with --model."
)


def positions_as_letters(
    cells: Sequence[Cell], questions: dict[str, Question], numbers: Numbers | None, notes: list[str]
) -> list[Cell]:
    """The cells, with each position as its option, for systems that mostly reply in positions."""
    systems = by_system(cells)
    counted = {model for model, its in systems.items() if mostly_positions(its)}
    given = {
        cell: int(found[1])
        for model in systems
        for cell in systems[model]
        if model in counted and (found := _WHOLE.fullmatch(cell.reply))
    }
    if not given:
        return list(cells)
    wide = any(cell.wide for cell in given)
    numbers = numbers or _meaning(given, questions, wide and len(counted) < len(systems))
    if numbers == "text":
        return list(cells)
    first = int(numbers[-1])
    refuse(
        [
            f"{cell.where}: {cell.id} has no option {number}, counting from {first}."
            for cell, number in given.items()
            if not 0 <= number - first < len(questions[cell.id].options)
        ],
        _SETTING,
    )
    notes.append(f"Numbers were read as positions from {first}: {', '.join(sorted(counted))}.")
    return [
        cell._replace(reply=_lettered(cell, given[cell] - first, questions[cell.id]))
        if cell in given
        else cell
        for cell in cells
    ]


def mostly_positions(cells: list[Cell]) -> bool:
    found = [_WHOLE.fullmatch(cell.reply) for cell in cells]
    return 2 * sum(int(number[1]) <= len(LETTERS) for number in found if number) > len(cells)


def _meaning(given: dict[Cell, int], questions: dict[str, Question], odd_column: bool) -> Numbers:
    """The one reading that fits every number."""
    pairs = [(number, questions[cell.id].options) for cell, number in given.items()]
    as_text = [options.index(str(n)) if str(n) in options else None for n, options in pairs]
    readings: dict[Numbers, Sequence[int | None]] = {
        "from1": [n - 1 if 0 < n <= len(options) else None for n, options in pairs],
        "from0": [n if n < len(options) else None for n, options in pairs],
        "text": as_text,
    }
    fitting = {tuple(read): name for name, read in readings.items() if None not in read}
    # Ones and zeros are more often marks for right and wrong than the first two options.
    marks = {n for n, _ in pairs} <= {0, 1}
    if len(fitting) == 1 and (None not in as_text or not (marks or odd_column)):
        return next(iter(fitting.values()))
    cell = next(iter(given))
    advice = f"They look like marks. {NOT_MARKS} {_SETTING}" if marks else _SETTING
    raise UserError(
        f"{cell.where}: the replies of {cell.model} are numbers, such as {cell.reply}, and the "
        f"table does not show what they mean. {advice}"
    )


def _lettered(cell: Cell, position: int, question: Question) -> str:
    shown = header_key(cell.option_order).upper()
    letters = LETTERS[: len(question.options)]
    option = letters.index(shown[position]) if sorted(shown) == list(letters) else position
    return f"{LETTERS[position]}. {question.options[option]}"
