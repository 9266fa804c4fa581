"""An answer given at the very start."""

import re

from neuroboard_eval.answers.parsing import phrases
from neuroboard_eval.answers.parsing.claims import Claim, Stance
from neuroboard_eval.answers.parsing.marks import UNCLEAR
from neuroboard_eval.answers.parsing.reply import Finding, Reply


def opening(reply: Reply) -> Finding | None:
    """The option with which the reply opens, unless that begins a walk through the options."""
    sentences = reply.sentences(0) if reply.may_open(0) else []
    claims = reply.claims(sentences[0]) if sentences else []
    if not claims or any(map(str.isalnum, claims[0].before)) or claims[0].after.endswith("?"):
        return None
    first = claims[0]
    if phrases.CALLED_WRONG.match(first.after) or _walks_through(reply, first):
        return None
    is_whole = reply.is_bare(0) or phrases.ENDS_CLAUSE.match(first.after)
    if not (is_whole or (first.lettered and _is_label(reply, first))):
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
    entries = [
        (claim.option, line)
        for line in range(len(reply.lines))
        if reply.may_open(line)
        for sentence in reply.sentences(line)
        for claim in reply.claims(sentence)[:1]
        if not claim.before and claim.lettered == first.lettered
        if claim.lettered or reply.heading(line) == claim.option
    ]
    if all(option == first.option for option, _ in entries):
        return False
    if first.after.strip("."):
        return True
    # An answer may be followed by a walk that starts somewhere else, or that is laid out otherwise.
    return any(
        option == first.option + 1 and (reply.is_bare(line) or not reply.is_bare(0))
        for option, line in entries[1:2]
    )
