"""The reader's rules, in the order in which they are tried."""

import json
import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from neuroboard_eval.answers.ballot import Outcome
from neuroboard_eval.answers.claims import ANSWER_IS, Stance
from neuroboard_eval.answers.mentions import MARK, UNCLEAR, Options
from neuroboard_eval.answers.reply import Reply
from neuroboard_eval.answers.silence import ABSTENTION, REFUSAL, stops_short
from neuroboard_eval.answers.text import after_reasoning
from neuroboard_eval.answers.words import nearest


class Finding(NamedTuple):
    """What a rule found. An option of UNCLEAR ends the search with no choice."""

    option: int
    evidence: str


_FIELD = re.compile(
    r"""["'](?:(?:final|correct|best)[_ ]?)?(?:answer|choice)["']\s*:\s*("(?:[^"\\]|\\.){0,999}")""",
    re.I,
)


def json_field(reply: Reply) -> Finding | None:
    fields = list(_FIELD.finditer(reply.text))
    if not fields:
        return None
    try:
        value = json.loads(fields[-1][1], strict=False)
    except ValueError:
        value = fields[-1][1]
    found = _first_finding(Reply(value, reply.options, False))
    return Finding(found[1].option if found else UNCLEAR, fields[-1][0])


_CUE = re.compile(r"answer|ans\b|option|choice|choose|chose|select|pick|go with|wait|actually|resp")


def statement(reply: Reply) -> Finding | None:
    for number in reversed(range(len(reply.lines))):
        if not _CUE.search(reply.lines[number].lower()):
            continue
        for sentence in reversed(reply.joined(number)):
            for claim in reversed(reply.claims(sentence)):
                if claim.stance == Stance.STATED:
                    if reply.truncated and reply.lines[-1].endswith(sentence.text):
                        return None
                    return Finding(claim.option, sentence.text)
            if cue := ANSWER_IS.search(sentence.text.lower()):
                tail = sentence.text[cue.end() :]
                if (near := nearest(tail, reply.options.words)) is not None and not reply.truncated:
                    return Finding(near, sentence.text)
                if ABSTENTION.search(tail.lower()):
                    return Finding(UNCLEAR, sentence.text)
    return None


_OPENS = re.compile(rf"\W*{MARK}")


def opening(reply: Reply) -> Finding | None:
    sentences = reply.sentences(0)
    if not sentences or not _OPENS.match(sentences[0].shape):
        return None
    if reply.truncated and len(sentences) == len(reply.lines) == 1:
        return None
    claim = reply.claims(sentences[0])[0]
    if any(reply.listed(n) not in (None, claim.option) for n in range(len(reply.lines))):
        return None
    if claim.stance == Stance.REJECTED or not (claim.lettered or len(claim.after) < 3):
        return None
    return Finding(claim.option, sentences[0].text)


def prose(reply: Reply) -> Finding | None:
    if reply.truncated:
        return None
    claims = list(reply)
    for stance in (Stance.CONCLUDED, Stance.ASSERTED, Stance.MENTIONED):
        found = [Finding(c.option, s.text) for s, c in claims if c.stance == stance]
        if found:
            if stance == Stance.MENTIONED and stops_short(reply.lines[-1]):
                return None
            alone = len({f.option for f in found}) == 1
            return found[-1] if alone or stance == Stance.CONCLUDED else None
    near = nearest(reply.lines[0], reply.options.words) if len(reply.lines) == 1 else None
    return None if near is None else Finding(near, reply.lines[0])


RULES: list[Callable[[Reply], Finding | None]] = [json_field, statement, opening, prose]


def _first_finding(reply: Reply) -> tuple[str, Finding] | None:
    return next(((rule.__name__, found) for rule in RULES if (found := rule(reply))), None)


def decide(
    text: str, options: Sequence[str], truncated: bool
) -> tuple[int | None, Outcome, str, str]:
    """The choice, the outcome, the rule and its evidence."""
    visible = after_reasoning(text)
    if visible is None:
        return None, "truncated", "reasoning", ""
    reply = Reply(visible, Options(options), truncated)
    rule, found = _first_finding(reply) or ("none", Finding(UNCLEAR, ""))
    if found.option != UNCLEAR:
        return found.option, "answered", rule, found.evidence
    said = (found.evidence or " ".join(reply.lines)).lower()
    if truncated:
        return None, "truncated", rule, found.evidence
    if words := ABSTENTION.search(said):
        return None, "abstained", "abstention", words[0]
    if words := REFUSAL.search(said):
        return None, "refused", "refusal", words[0]
    if rule == "none" and reply.lines and stops_short(reply.lines[-1]):
        return None, "truncated", "cut_off", reply.lines[-1][-80:]
    return None, "unreadable", rule, found.evidence
