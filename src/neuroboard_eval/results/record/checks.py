"""From a table's cells to replies that belong to a bank's questions."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from decimal import Decimal

from neuroboard_eval.answers import LETTERS
from neuroboard_eval.bank import Bank, Question
from neuroboard_eval.bank.sheets import header_key
from neuroboard_eval.errors import UserError, refuse
from neuroboard_eval.evals.conditions import CONDITIONS
from neuroboard_eval.evals.paper import Paper
from neuroboard_eval.evals.replies import Reply
from neuroboard_eval.results.record.layout import Cell

Replies = dict[tuple[str, int], Reply]
"""One system's under one condition, by question id and repeat."""

MAX_REPEATS = 1000
NO_REPLY = "No reply was recorded."
_CONDITIONS = {header_key(name): name for name in CONDITIONS}
_EMPTY = ("na", "n/a", "#n/a", "<na>", "nan", "null")


def with_bank_ids(cells: Sequence[Cell], bank: Bank, notes: list[str]) -> list[Cell]:
    """The cells with their ids as the bank spells them: a spreadsheet makes 7 or 7.0 of 007.

    A person may write Q7, or the stem. A row with only words, such as a topic, is a heading.
    """
    exact = {question.id for question in bank.items}
    alike: dict[str | Decimal | None, list[str]] = defaultdict(list)
    for position, question in enumerate(bank.items, 1):
        names = {_plain(question.id), _plain(question.question)}
        # A bare 7 may be a position, so it is q7 only where that is the seventh question.
        for name in names | ({_number(question.id)} & {Decimal(position)}):
            alike[name].append(question.id)
    matched, unknown = [], []
    for cell in cells:
        ids = [cell.id] if cell.id in exact else alike[_plain(cell.id)] or alike[_number(cell.id)]
        if len(ids) == 1:
            matched.append(cell._replace(id=ids[0]))
        elif cell.reply or any(map(str.isdigit, cell.id)):
            unknown.append(cell)
    strangers = {cell.id for cell in unknown}
    if strangers and len(strangers) <= bank.skipped:
        notes.append(f"Left out, as ids that --skip-bad removed: {', '.join(sorted(strangers))}.")
        return matched
    refuse(
        [
            f"{cell.where}: "
            + (f"{bank.name} has no id {cell.id[:40]!r}." if cell.id else "no id.")
            for cell in unknown
        ],
        f"Correct or delete these rows. The bank's ids look like {bank.items[0].id!r}.",
    )
    return matched


def _plain(id: str) -> str | Decimal:
    return Decimal(id) if re.fullmatch(r"\d+(\.\d+)?", id) else " ".join(id.casefold().split())


def _number(id: str) -> Decimal | None:
    found = re.fullmatch(r"(?i)(?:q|question)?[\s#]*(\d+)[.)]?", id)
    return Decimal(found[1]) if found else None


def without_placeholders(cell: Cell, question: Question) -> Cell:
    """R, pandas and Excel write NA and its kin for an empty cell. It may also be an option."""
    reply = cell.reply.casefold()
    if reply in _EMPTY and reply not in map(str.casefold, question.options):
        return cell._replace(reply="")
    return cell


def condition_named(text: str) -> str:
    if header_key(text) not in _CONDITIONS:
        raise UserError(f"there is no condition {text!r}. Use one of {', '.join(CONDITIONS)}.")
    return _CONDITIONS[header_key(text)]


def gather(
    cells: Sequence[Cell],
    questions: dict[str, Question],
    paper_for: Callable[[str], Paper],
    notes: list[str],
) -> dict[tuple[str, str], Replies]:
    """The replies of each system under each condition. An empty cell is a failed request."""
    first = 0 if any(re.fullmatch(r"\D*0+(\.0+)?", cell.repeat) for cell in cells) else 1
    gathered: dict[tuple[str, str], Replies] = defaultdict(dict)
    places: dict[tuple[str, str, str, int], str] = {}
    faults, copies = [], 0
    for cell in cells:
        try:
            paper = paper_for(condition_named(cell.condition))
            if not cell.reply and (cell.id not in paper.entries or not cell.model):
                continue
            reply = _reply(cell, questions[cell.id], paper, first)
        except UserError as error:
            faults.append(f"{cell.where}: {error.message}")
            continue
        series, turn = (cell.model, paper.condition.name), (cell.id, reply.repeat)
        earlier = gathered[series].get(turn)
        if earlier is None or earlier.stop == "failed":
            gathered[series][turn], places[*series, *turn] = reply, cell.where
        elif earlier == reply:
            copies += 1
        elif cell.reply:
            faults.append(
                f"{cell.where}: {cell.model} has another reply to {cell.id} in "
                f"{places[*series, *turn]}. Delete one, or number them in a `repeat` column."
            )
    refuse(faults, "Nothing was recorded.")
    if copies:
        notes.append(
            f"Replies that stand twice and were counted once: {copies}. "
            "If they are repeats, number them in a `repeat` column."
        )
    _check_spellings(gathered)
    return {
        series: replies
        for series, replies in gathered.items()
        if any(reply.stop != "failed" for reply in replies.values())
    }


def _reply(cell: Cell, question: Question, paper: Paper, first_repeat: int) -> Reply:
    if not cell.model:
        raise UserError("this reply has no model. Name it in every row.")
    if cell.id not in paper.entries:
        raise UserError(
            f"`{paper.condition.name}` does not apply to {cell.id}, which lacks the image or part "
            "that it needs. Delete the row, or change its condition."
        )
    number = re.fullmatch(r"[^\d-]*(\d{1,4})(\.0+)?", cell.repeat or str(first_repeat))
    if not number or int(number[1]) > MAX_REPEATS:
        raise UserError(f"the repeat is {cell.repeat!r}. Number repeats from 1 to {MAX_REPEATS}.")
    repeat = int(number[1]) - first_repeat
    if not cell.reply:
        return Reply(cell.model, NO_REPLY, "failed", repeat=repeat)
    order = _order(cell, question, paper)
    return Reply(cell.model, cell.reply, latency=_seconds(cell), repeat=repeat, order=order)


def _seconds(cell: Cell) -> float | None:
    given = cell.latency or cell.latency_ms
    if given.casefold() in ("", "-", "none", *_EMPTY):
        return None
    # 1,250 is over a thousand milliseconds, or just over a second.
    text = given if cell.latency else re.sub(r",(?=\d{3}\b)", "", given)
    found = re.fullmatch(r"(\d*[.,]?\d+(?:e[-+]?\d\d?)?)\s*(ms|s|sec|seconds)?", text.lower())
    if not found:
        raise UserError(f"the latency is {given!r}. Give seconds, or leave the cell empty.")
    in_ms = found[2] == "ms" or not (cell.latency or found[2])
    # Nothing replies in no time: 0 is how exports say that nothing was measured.
    return float(found[1].replace(",", ".")) / (1000 if in_ms else 1) or None


def _order(cell: Cell, question: Question, paper: Paper) -> list[int] | None:
    letters = LETTERS[: len(question.options)]
    shown = header_key(cell.option_order).upper()
    if not shown and not paper.condition.shuffle:
        return None
    if sorted(shown) != list(letters):
        raise UserError(
            "a reply to reordered options needs their order. In an `option_order` column, give "
            f"the bank's letters as they were shown, such as {letters[::-1]}."
        )
    return [letters.index(letter) for letter in shown]


def _check_spellings(gathered: dict[tuple[str, str], Replies]) -> None:
    """Names that differ only in case are two systems if both answered some question."""
    answered: dict[str, dict[str, set[object]]] = defaultdict(lambda: defaultdict(set))
    for (model, condition), replies in gathered.items():
        answered[model.casefold()][model] |= {(condition, turn) for turn in replies}
    for spellings in answered.values():
        turns = list(spellings.values())
        if len(turns) > 1 and sum(map(len, turns)) == len(set().union(*turns)):
            raise UserError(
                f"The models {' and '.join(map(repr, spellings))} differ only in case. "
                "Spell one system one way, or give two systems clearly different names."
            )
