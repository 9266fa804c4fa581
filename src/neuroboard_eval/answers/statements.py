"""Rules for replies that give their answer outright."""

import json
import re

from neuroboard_eval.answers import phrases
from neuroboard_eval.answers.claims import Claim, Stance, announcements
from neuroboard_eval.answers.marks import UNCLEAR, Sentence
from neuroboard_eval.answers.reply import Finding, Reply

_FIELD = re.compile(
    r"""(?:["']|(?<=\{))(?:(?:final|correct|best|selected)[_ ]?)?(answer|choice|option)["']?"""
    r"""\s{0,9}:\s{0,9}("(?:[^"\\]|\\.){0,2000}"|'[^'\n]{0,2000}'|\[[^\[\]]{0,2000}\]|[-.\w]+)""",
    re.I,
)


def answer_field(text: str) -> str | None:
    """The value of the answer field, if the reply ends in JSON, or in something like it."""
    fields = list(_FIELD.finditer(text)) if "{" in text else []
    fields = [field for field in fields if field[1].lower() == "answer"][-1:] or fields
    if len(fields) != 1 or "answer" in text[fields[0].end() :].partition("}")[2].lower():
        return None
    try:
        value = json.loads(fields[0][2], strict=False, parse_int=str, parse_float=str)
    except ValueError:
        return fields[0][2].strip("'")
    return " and ".join(map(str, value)) if isinstance(value, list) else str(value)


def statement(reply: Reply) -> Finding | None:
    """The last sentence that states the answer: "Answer: B", "meningioma is the best answer"."""
    for line in reversed(range(len(reply.lines))):
        written = reply.lines[line].lower()
        if not any(word in written for word in phrases.ANSWER_WORDS):
            continue
        for sentence in reversed(reply.sentences(line)):
            option = _stated(reply, sentence)
            if option is not None:
                return Finding(option, sentence, line)
    return None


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
    cues = announcements(sentence.shape)
    if not cues or sentence.shape.endswith("?") or phrases.SUPPOSED.search(sentence.shape):
        return None
    tail = sentence.shape[cues[-1].end() :]
    backed = [c for c in claims if c.stance > Stance.SUPPOSED and len(c.after) < len(tail)]
    if backed:
        is_short = tail.count(" ") <= 8 and len({claim.option for claim in backed}) == 1
        return backed[0].option if is_short and not _NO_ANSWER.match(tail) else None
    if phrases.ABSTENTION.search(tail) or phrases.NONE_FITS.search(tail):
        return UNCLEAR
    if claims:
        return None
    phrase = re.split(r"[,;] | because | since ", sentence.text[-len(tail) :])[0]
    for words in (sentence.text[-len(tail) :], phrase) if tail else ():
        if (near := reply.options.nearest(words)) is not None:
            return near
    is_own_answer = phrase.count(" ") <= 5 and not _NO_ANSWER.match(tail)
    return UNCLEAR if is_own_answer else None


_OR = re.compile(r"\bor (?:\w+ ){0,4}$")


def _hedges(claims: list[Claim]) -> bool:
    """Whether another option is offered too: "B, or it could be E"."""
    return any(
        claim.stance > Stance.REJECTED
        and earlier.stance == Stance.STATED
        and claim.option != earlier.option
        and _OR.search(claim.before[-40:])
        and len(earlier.after) - len(claim.after) < 40
        for earlier, claim in zip(claims, claims[1:], strict=False)
    )


def opening(reply: Reply) -> Finding | None:
    """The option with which the reply opens, unless that begins a walk through the options."""
    sentences = reply.sentences(0)
    claims = reply.claims(sentences[0]) if sentences else []
    if not claims or any(map(str.isalnum, claims[0].before)) or claims[0].after.endswith("?"):
        return None
    first = claims[0]
    if phrases.CALLED_WRONG.match(first.after) or _walks_through(reply, first):
        return None
    if not (phrases.ENDS_CLAUSE.match(first.after) or (first.lettered and _is_label(reply, first))):
        return None
    rivals = [c for c in claims if c.stance >= Stance.ASSERTED and c.option != first.option]
    return Finding(UNCLEAR if rivals else first.option, sentences[0], 0)


def _is_label(reply: Reply, first: Claim) -> bool:
    """Whether a letter labels the answer, and is not the subject of "B would not enhance"."""
    is_subject = re.match(
        r" (?:would|could|can|may|might|does|seems|is not (?!an? |\w+ed))", first.after
    )
    return not is_subject and not (first.stance == Stance.REJECTED and reply.stops_short)


def _walks_through(reply: Reply, first: Claim) -> bool:
    if reply.starts_list(0):
        return True
    others: list[int] = []
    for line in range(len(reply.lines)):
        # Only a line that starts with a letter or an option can be an entry, but parsing is dear.
        if line and first.lettered and not _ENTRY.match(reply.lines[line]):
            continue
        for sentence in reply.sentences(line):
            heads = reply.claims(sentence)[:1]
            others += [c.option for c in heads if not c.before and c.lettered == first.lettered
                       and (c.lettered or reply.heading(line) is not None)]  # fmt: skip
    others = others[1:]
    if not any(option != first.option for option in others):
        return False
    # An answer that stands alone may be followed by a walk that starts again from the top.
    stands_alone = first.after.strip(".") == ""
    return not (stands_alone and others[0] != first.option + 1)


_ENTRY = re.compile(r"[\W\d]{0,6}(?:(?:option|choice) )?\W?[a-j]\b", re.I)


def second_thought(reply: Reply, finding: Finding) -> Finding | None:
    """A later change of mind: "Wait, it is C", "However, the most likely is (C)"."""
    rest = " ".join(reply.lines[finding.line :]).lower()
    is_settled = finding.option != UNCLEAR
    if is_settled and not _MAY_TURN.search(rest):
        return None
    revised, doubting = None, False
    for line, sentence in [(finding.line, finding.sentence), *reply.after(finding)]:
        shape, claims = sentence.shape, reply.claims(sentence)
        doubts = phrases.SECOND_THOUGHT.search(shape)
        doubting = doubting or doubts is not None
        if sentence == finding.sentence:
            claims = [c for c in claims[1:] if phrases.SECOND_THOUGHT.search(c.before)]
        elif doubting and _retracts(shape, claims, (revised or finding).option):
            revised = Finding(UNCLEAR, sentence, line)
        turns = doubting or not is_settled or shape.startswith(("however", "but "))
        for claim in claims:
            corrects = doubting and _is_correction(claim)
            if corrects or (claim.stance == Stance.CONCLUDED and (turns or _sums_up(claim))):
                revised = Finding(claim.option, sentence, line)
    return revised if revised and revised.option != finding.option else None


_MAY_TURN = re.compile(
    r"wait|actually|thought|reflection|correction|sorry|mean|scratch|reconsider|make that|hmm"
    r"|hold on|oops|no[,.!]|however|but |most|best"
)


def _retracts(shape: str, claims: list[Claim], option: int) -> bool:
    return phrases.RETRACTION.search(shape) is not None or any(
        claim.option == option and phrases.CALLED_WRONG.match(claim.after) for claim in claims
    )


def _is_correction(claim: Claim) -> bool:
    is_whole = claim.stance > Stance.SUPPOSED and claim.after.strip(".!") in ("", " instead")
    gives_reason = claim.stance == Stance.ASSERTED
    return (is_whole or gives_reason) and phrases.IT_IS.search(claim.before[-50:]) is not None


def _sums_up(claim: Claim) -> bool:
    return claim.lettered and phrases.THEREFORE.match(claim.before) is not None


_EXPLAINS = re.compile(r" (?:because|since|as|which) ")


def is_committed(reply: Reply, finding: Finding) -> bool:
    """Whether a reply that the token limit ended had finished its answer and stood by it."""
    text, shape = finding.sentence
    is_last = reply.text.rstrip(" ").endswith(text[-12:]) and reply.lines[-1].endswith(text[-12:])
    is_finished = re.search(r"[^\W\d]\W?[.!]$", text) and shape.count(" ") > 0
    if is_last and not (is_finished or _EXPLAINS.search(shape)):
        return False
    rest = " ".join(sentence.shape for _, sentence in reply.after(finding))
    if phrases.TENTATIVE.search(shape) or phrases.SECOND_THOUGHT.search(f"{shape} {rest}"):
        return False
    is_first = finding.line == 0 and finding.sentence == reply.sentences(0)[0]
    if is_first and announcements(shape):
        return True
    if is_first:
        first = reply.claims(finding.sentence)[0]
        # "A. text" may head a walk through the options that was cut before it reached B.
        may_walk = first.lettered and finding.option == 0 and "\n\n" not in reply.text.strip()
        return not may_walk and (first.after.strip(".") == "" or bool(_EXPLAINS.search(shape)))
    return not phrases.TURN.search(f"{shape} {rest}")
