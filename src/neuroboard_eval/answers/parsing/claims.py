"""What a sentence says of the options that it names."""

import re
from enum import IntEnum
from typing import NamedTuple

from neuroboard_eval.answers.parsing import phrases
from neuroboard_eval.answers.parsing.marks import LETTER_MARK, MARK, UNCLEAR, option_of


class Stance(IntEnum):
    """How firmly a sentence backs an option."""

    REJECTED = 0
    """Meningioma would not enhance."""
    SUPPOSED = 1
    """If it enhanced, the answer would be meningioma."""
    MENTIONED = 2
    """Meningioma enhances."""
    ASSERTED = 3
    """The mass is a meningioma."""
    CONCLUDED = 4
    """The most likely diagnosis is meningioma."""
    STATED = 5
    """The answer is meningioma."""


class Claim(NamedTuple):
    """A mention of an option, or of several together, with the shape on each side of it."""

    option: int
    """UNCLEAR for "B or E", and for a letter beside another option's text."""
    stance: Stance
    lettered: bool
    before: str
    after: str


_JOIN = (
    r"[ ,(\"'%)]{0,4}"
    r"(?:(?:or|and|nor|and/or|as well as|[/&+])(?: possibly| maybe| perhaps| also)?[ \"']?)?"
)
_GROUP = re.compile(rf"{MARK}(?:{_JOIN}{MARK})*")
_MARKS = re.compile(MARK)
_LETTERED = re.compile(LETTER_MARK)
_TWO_CLAUSES = re.compile(rf"({MARK}+)(?:,|,? and) {MARK}.*? (?:{phrases.IS}|would|does|do|can)\b")


# "Surgery and radiotherapy" is not the option "Surgery".
_AND = re.compile(
    r"(?!.*\b(?:is|are|was|it|this|that|which|because|since|as|not|i|an?|so)\b)"
    r"(?:, [^,\d]{1,60}){0,6},? (?:and|or|plus|\+) [^,\d]{1,60}$"
)
_SUM = re.compile(r"\d.*\d(?! ?(?:year|month|week|day))|=")


def claims_in(shape: str) -> list[Claim]:
    """The claims of a sentence, in order."""
    claims = []
    for group in _GROUP.finditer(shape):
        start, end = group.span()
        before = shape[max(0, start - 250) : start]
        # In "the answer is C, A is wrong", the second mention opens a clause of its own.
        clauses = _TWO_CLAUSES.match(shape, start, end + 12)
        if clauses and _is_linked(before):
            end = clauses.end(1)
        named, after = shape[start:end], shape[end : end + 200]
        first, *others = set(map(option_of, _MARKS.findall(named)))
        lettered = _LETTERED.search(named) is not None
        stance = _stance(before, after, lettered)
        if stance > Stance.MENTIONED and _is_supposed(before, after):
            stance = Stance.SUPPOSED
        is_extended = not lettered and (stance == Stance.STATED or not before) and _AND.match(after)
        claims.append(
            Claim(UNCLEAR if others or is_extended else first, stance, lettered, before, after)
        )
    return claims


def announcements(shape: str) -> list[re.Match[str]]:
    """Where a sentence announces the answer, as "the correct answer is" does."""
    return [
        cue
        for cue in phrases.ANSWER_IS.finditer(shape)
        if not phrases.NOT_THE_ANSWER.search(shape, max(0, cue.start() - 30), cue.end())
    ]


def _stance(before: str, after: str, lettered: bool) -> Stance:
    if phrases.CALLED_WRONG.match(after) and not (after.startswith(",") and _is_linked(before)):
        return Stance.REJECTED
    ends_clause = phrases.ENDS_CLAUSE.match(after) is not None
    if any(phrases.ONLY_FILLER.fullmatch(before, cue.end()) for cue in announcements(before)):
        # "Answer: Meningiomas arise from..." may be the start of working.
        is_subject = not (lettered or ends_clause) and after.count(" ") > 4
        if not (is_subject and before.endswith(": ")):
            return Stance.STATED
    if phrases.NEGATED_BEFORE.search(before, max(0, len(before) - 70)):
        return Stance.REJECTED
    if phrases.IS_THE_ANSWER.match(after):
        return Stance.STATED
    is_linked = _is_linked(before)
    if (is_linked and phrases.PRAISE.search(before)) or phrases.POINTS_TO.search(before[-70:]):
        return Stance.SUPPOSED if phrases.NOT_THE_ANSWER.search(before) else Stance.CONCLUDED
    if (best := phrases.IS_BEST.match(after)) and not phrases.NEGATION.search(best[0]):
        return Stance.CONCLUDED
    if is_linked and ends_clause:
        return Stance.ASSERTED
    return Stance.REJECTED if phrases.NEGATED_AFTER.match(after) else Stance.MENTIONED


def _is_linked(before: str) -> bool:
    return phrases.LINKED.search(before, max(0, len(before) - 40)) is not None


def _is_supposed(before: str, after: str) -> bool:
    """Whether the claim is only asked, or made of another case."""
    if after.endswith("?") and not after.endswith(("right?", "correct?")) and len(after) > 1:
        return True
    if "would" in before + after[:12] and " if " in after[:40]:
        return True
    supposed = phrases.SUPPOSED.search(before)
    if supposed and supposed[0] == "if":
        # "If x + 5 = 12, x would be 7" only restates the question.
        return "ould" in before + after[:12] and not _SUM.search(before)
    return supposed is not None
