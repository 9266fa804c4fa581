"""What a person can decide. Each matter is one row of a workbook, however many logs it touches."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from neuroboard_eval.bank.model import digest
from neuroboard_eval.results.logs import Log
from neuroboard_eval.results.selection import Selection
from neuroboard_eval.review.cases import Case, Cast, Wanted, read_cases

Kind = Literal["reply", "vote", "key", "harm"]
_MEASURES_A_MODEL = ("text", "multimodal")


class Place(NamedTuple):
    """Where a decision is kept."""

    log: Log
    id: str
    epoch: int | None
    """None is every epoch."""
    slot: str
    """`reply 2`, `vote`, `key` or `harm`."""


@dataclass
class Matter:
    """A reply to read, a vote to settle, a key to check or a wrong option to rate."""

    kind: Kind
    code: str
    """A hash of the content. It tells nothing, and matches nothing once the content changes."""
    id: str
    stem: str
    options: list[str]
    """In the bank's order."""
    casts: list[Cast] = field(default_factory=list)
    wrong: int | None = None
    """The option whose harm is to be rated."""
    why: str = ""
    """Why it needs a person. Empty if it does not."""
    places: list[Place] = field(default_factory=list)
    signed: list[dict[str, Any] | None] = field(default_factory=list)
    """The decision so far in each place."""

    @property
    def order(self) -> list[int]:
        """The bank position of each option as its row letters them: a reply's are its own."""
        own = self.casts[0].reply.order if self.kind == "reply" else None
        return own or list(range(len(self.options)))


def question_code(id: str, selection: Selection) -> str:
    """How the codes of a question's matters begin. The letter keeps a code from being a number."""
    return f"x{digest(id, selection.questions[id].version)[:6]}"


def find_matters(selection: Selection, wanted: Wanted) -> dict[str, Matter]:
    """By code, all that can be decided, so that a sheet still applies after scoring again."""
    matters: dict[str, Matter] = {}
    conditions = {log.header.condition for log in selection.logs}
    rated = conditions.intersection(_MEASURES_A_MODEL) or conditions
    for id, cases in read_cases(selection, wanted).items():
        start, key = question_code(id, selection), selection.key(id)
        found = [_key(cases[0], selection)]
        for case in cases:
            found += [*_replies(case), *_vote(case)]
            found += _harm(case, key) if case.log.header.condition in rated else ()
        for one in found:
            code = f"{start}-{digest(start, id, one.kind, one.code)[:10]}"
            matter = matters.setdefault(code, one)
            if matter is not one:
                matter.places += one.places
                matter.signed += one.signed
                matter.why = matter.why or one.why
            matter.code, matter.stem = code, cases[0].stem
    return matters


def _matter(kind: Kind, case: Case, content: object, **facts: Any) -> Matter:
    """A matter whose code so far stands for its content alone."""
    return Matter(kind, digest(content), case.id, case.stem, case.options, **facts)


def _said(casts: Iterable[Cast]) -> list[object]:
    return [(cast.reply.text.strip(), cast.reply.order, cast.reply.stop) for cast in casts]


def _replies(case: Case) -> Iterator[Matter]:
    for cast in case.casts:
        # With no words of the model's own, there is nothing for a person to read.
        if cast.reply.stop in ("failed", "content_filter") or not cast.reply.text.strip():
            continue
        slot, outcome = f"reply {cast.number}", cast.ballot.outcome
        yield _matter(
            "reply",
            case,
            _said([cast]),
            casts=[cast],
            why="" if outcome == "answered" else outcome,
            places=[Place(case.log, case.id, cast.epoch, slot)],
            signed=[case.signed[cast.epoch].get(slot)],
        )


def _vote(case: Case) -> Iterator[Matter]:
    vote = case.mark.vote
    if len(case.casts) < 2 or vote.outcome == "missing":
        return
    # An ensemble's members are meant to differ, and only their ties need a person.
    split = len({cast.ballot.choice for cast in case.casts} - {None}) > 1
    disagree = split and case.log.header.kind != "ensemble"
    yield _matter(
        "vote",
        case,
        _said(case.casts),
        casts=case.casts,
        why="tie" if vote.tie else "repeats disagree" if disagree else "",
        places=[Place(case.log, case.id, None, "vote")],
        signed=[signed.get("vote") for signed in case.signed.values()],
    )


def _harm(case: Case, key: int) -> Iterator[Matter]:
    choice = case.mark.vote.choice
    if choice is not None:
        current = case.mark.harm_of == choice
        yield _matter(
            "harm",
            case,
            choice,
            wrong=choice,
            why="" if choice == key else "wrong",
            places=[Place(case.log, case.id, None, "harm")],
            signed=[signed.get("harm") if current else None for signed in case.signed.values()],
        )


def _key(case: Case, selection: Selection) -> Matter:
    version = selection.questions[case.id].version
    answers = [(log, log.answers.get(case.id)) for log in selection.logs]
    places = [
        Place(log, case.id, None, "key")
        for log, answer in answers
        if answer and answer.metadata["version"] == version
    ]
    return _matter("key", case, None, places=places)
