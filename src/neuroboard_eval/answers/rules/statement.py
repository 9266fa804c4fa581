"""A sentence that states the answer."""

import re
from collections.abc import Iterator
from itertools import pairwise

from neuroboard_eval.answers.parsing import phrases
from neuroboard_eval.answers.parsing.claims import Claim, Stance, announcements
from neuroboard_eval.answers.parsing.marks import MARK, UNCLEAR, Sentence
from neuroboard_eval.answers.parsing.reply import Finding, Reply


def statement(reply: Reply) -> Finding | None:
    """The last sentence that states the answer: "Answer: B", "meningioma is the best answer"."""
    for line in _lines_that_may_state(reply):
        for sentence in reversed(reply.sentences(line)):
            option = _stated(reply, sentence)
            if option is not None:
                return Finding(option, sentence, line)
    return None


def _lines_that_may_state(reply: Reply) -> Iterator[int]:
    """From the last line to the first. Parsing is dear, so most lines are passed over."""
    whole = " ".join(reply.lines).lower()
    present: list[str] | None = None
    for line in reversed(range(len(reply.lines))):
        written = reply.lines[line].lower()
        if "answer" in written:
            yield line
            continue
        if present is None:
            present = [word for word in phrases.ANSWER_WORDS if word in whole]
        if any(word in written for word in present) and phrases.ANSWER_IS.search(written):
            yield line


# "The answer is based on..." speaks of the answer and does not give it.
_NO_ANSWER = re.compile(
    r"\W*(?:$|(?:\w+ed|\w+ing|correct|right|because|not|as|let|in|from|also|an? (?:bit|little)"
    r"|clear|simple|obvious|straightforward|true|\w+ly|the (?:one|following)|<?option text|letter"
    r"|ans\w*|yes|no|step|here|below)\b)"
)


def _stated(reply: Reply, sentence: Sentence) -> int | None:
    claims = reply.claims(sentence)
    stated = [claim.option for claim in claims if claim.stance == Stance.STATED]
    if stated:
        return UNCLEAR if _hedges(claims) else stated[-1]
    tail = _announced(sentence)
    if not tail:
        return None
    backed = {c.option for c in claims if c.stance > Stance.SUPPOSED and len(c.after) < len(tail)}
    if backed:
        is_short = tail.count(" ") <= 8 and len(backed) == 1
        if is_short and _JOINS.search(tail):
            return UNCLEAR
        return backed.pop() if is_short and not _NO_ANSWER.match(tail) else None
    if phrases.ABSTENTION.search(tail) or phrases.NONE_FITS.search(tail):
        return UNCLEAR
    if claims:
        return None
    written = sentence.text[-len(tail) :]
    for phrase in dict.fromkeys([written, _REASON.split(written)[0]]):
        if (near := reply.options.nearest(phrase)) is not None:
            return near
    is_firm = _FIRM.search(sentence.shape) or _VALUE.match(written)
    return UNCLEAR if is_firm and _is_an_answer(tail) else None


_JOINS = re.compile(rf"[a-z],? (?:and|or|plus|\+) {MARK}")
_REASON = re.compile(r"[,;] | because | since ")
_FIRM = re.compile(r"answer ?:|final answer")
_VALUE = re.compile(r"\W*(?:\d|[A-Z]+\b(?! [a-z]))")


def _announced(sentence: Sentence) -> str:
    """What follows "the answer is" in a sentence, unless it only asks or supposes."""
    cues = announcements(sentence.shape)
    if not cues or sentence.shape.endswith("?") or phrases.SUPPOSED.search(sentence.shape):
        return ""
    return sentence.shape[cues[-1].end() :]


def _is_an_answer(tail: str) -> bool:
    return _REASON.split(tail)[0].count(" ") <= 5 and not _NO_ANSWER.match(tail)


def unlisted(reply: Reply) -> Finding | None:
    """An answer that is not among the options, which outweighs any that were named on the way."""
    for line in reversed(range(len(reply.lines))):
        for sentence in reply.sentences(line)[::-1] if "answer" in reply.lines[line] else ():
            if not reply.claims(sentence) and _is_an_answer(_announced(sentence)):
                return Finding(UNCLEAR, sentence, line)
    return None


_OR = re.compile(r"\bor (?:\w+ ){0,4}$")


def _hedges(claims: list[Claim]) -> bool:
    """Whether another option is offered too: "B, or it could be E"."""
    if claims[-1].after.strip(" ,(") in ("or", "and"):
        return True
    return any(
        claim.stance > Stance.REJECTED
        and earlier.stance == Stance.STATED
        and claim.option != earlier.option
        and _OR.search(claim.before[-40:])
        and len(earlier.after) - len(claim.after) < 40
        for earlier, claim in pairwise(claims)
    )
