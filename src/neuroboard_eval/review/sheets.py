"""The workbook's sheets: their columns, their choices and the text of each row."""

from collections.abc import Sequence
from typing import NamedTuple

from neuroboard_eval.answers import LETTERS
from neuroboard_eval.results.model import HARMS
from neuroboard_eval.results.selection import Selection
from neuroboard_eval.review.blinding import Blind
from neuroboard_eval.review.cases import Cast
from neuroboard_eval.review.matters import Kind, Matter

CODE, ID, OPTIONS = "Code", "Question id", "Options"
DECISION, REASON, REVIEWER = "Decision", "Reason", "Reviewer"
KEEP, UNDO, WITHDRAW, NO_ANSWER = "keep", "undo", "withdraw", "no answer"
WIDTHS = {
    CODE: 20, ID: 12, "Question": 46, OPTIONS: 38, "Reply": 70, "Replies": 70, "Why listed": 12,
    "Key": 24, "Wrong answer": 24, DECISION: 12, REASON: 24, REVIEWER: 14, "So far": 24,
    "In full": 30,
}  # fmt: skip
_FILLED_IN = (DECISION, REASON, REVIEWER)
_ROOM = 1500  # characters of replies that the tallest row can show
_LINES = 20


class Form(NamedTuple):
    """One sheet."""

    title: str
    columns: tuple[str, ...]
    words: tuple[str, ...]
    """The choices besides an option's letter."""
    help: str


FORMS: dict[Kind, Form] = {
    "reply": Form(
        "Replies",
        ("Question", OPTIONS, "Reply", *_FILLED_IN, "Why listed", "So far", CODE, "In full"),
        ("unreadable", "refused", "truncated", "abstained", UNDO),
        "No option could be read from these replies. Choose the option that the reply chose, "
        "whether or not you think it is right. If it chose none, or several, say why: unreadable, "
        "refused, truncated (cut short) or abstained.",
    ),
    "vote": Form(
        "Votes",
        ("Question", OPTIONS, "Replies", *_FILLED_IN, "Why listed", "So far", CODE, "In full"),
        (KEEP, NO_ANSWER, UNDO),
        "These replies to one question chose different options. Choose keep to let the vote stand: "
        "the commonest option, or in a tie the earliest. Choose an option only for what the "
        "replies say, as when one was misread, and never because you know it to be right.",
    ),
    "key": Form(
        "Keys",
        (ID, "Question", OPTIONS, *_FILLED_IN, "So far", CODE),
        (KEEP, WITHDRAW),
        "The key of these questions may be wrong. It is not shown. Choose the option that is "
        "right, and it becomes the key for every model. Choose withdraw to take a flawed question "
        "out, or keep for the bank's own key. For any other question, type its id in an empty row.",
    ),
    "harm": Form(
        "Harm",
        (ID, "Question", OPTIONS, "Key", "Wrong answer", *_FILLED_IN, "So far", CODE),
        (*HARMS, UNDO),
        "Rate the harm to the patient if a clinician acted on the wrong answer. None: care would "
        "not change. Minor: passing harm that needs no treatment. Moderate: harm that needs "
        "treatment or delays care. Severe: lasting harm or death. This workbook shows keys, so "
        "keep it from those who settle replies.",
    ),
}


def lettered(options: Sequence[str], order: Sequence[int], between: str = "\n") -> str:
    return between.join(f"{LETTERS[n]}. {options[option]}" for n, option in enumerate(order))


def row_of(matter: Matter, selection: Selection, blind: Blind) -> dict[str, str]:
    """A matter's text, by column. Only a harm row knows the key."""
    options = lettered(matter.options, matter.order)
    needs_image = selection.questions[matter.id].has_image and matter.kind in ("key", "harm")
    row = {
        CODE: matter.code,
        ID: matter.id,
        "Question": matter.stem + ("\n[See its image in the bank.]" if needs_image else ""),
        OPTIONS: options,
        "Why listed": matter.why,
    }
    if signed := next(filter(None, matter.signed), None):
        row["So far"] = f"{signed['decision']} ({signed['by']}) {signed['why']}".strip()
    if matter.kind == "key" and (ruling := selection.rulings.get(matter.id)):
        row["So far"] = "withdrawn" if ruling.withdrawn else "decided"
    if matter.wrong is not None:
        row["Key"] = _option(matter, selection.key(matter.id))
        row["Wrong answer"] = _option(matter, matter.wrong)
    texts = [blind(cast.reply.text.strip(), f"{matter.stem}\n{options}") for cast in matter.casts]
    several = matter.kind == "vote"
    titles = [_title(n, cast, matter) if several else "" for n, cast in enumerate(matter.casts, 1)]
    whole = "\n\n".join(title + text for title, text in zip(titles, texts, strict=True))
    short = "\n\n".join(
        title + _excerpt(text, len(texts)) for title, text in zip(titles, texts, strict=True)
    )
    return row | {"Replies" if several else "Reply": short, "In full": whole * (whole != short)}


def _option(matter: Matter, option: int) -> str:
    return f"{LETTERS[option]}. {matter.options[option]}"


def _title(number: int, cast: Cast, matter: Matter) -> str:
    choice, order = cast.ballot.choice, cast.reply.order
    read = cast.ballot.outcome if choice is None else _option(matter, choice)
    letters = f" (its own letters: {lettered(matter.options, order, '; ')})" if order else ""
    return f"[{number}] Read as {read}{letters}\n"


def _excerpt(text: str, among: int) -> str:
    """What fits in a row: the start, and more of the end, where replies conclude."""
    room = max(_ROOM // among - 100, 120)
    if text.count("\n") + len(text) // WIDTHS["Reply"] > _LINES // among:
        text = " ¶ ".join(filter(None, map(str.strip, text.splitlines())))
    if len(text) <= room:
        return text
    return f"{text[: room // 4]} [... see In full ...] {text[-(3 * room // 4) :]}"
