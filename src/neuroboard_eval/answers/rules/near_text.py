"""An option in nearly its own words."""

import re

from neuroboard_eval.answers.parsing import phrases
from neuroboard_eval.answers.parsing.marks import UNCLEAR, Sentence
from neuroboard_eval.answers.parsing.reply import Finding, Reply


def near_text(reply: Reply) -> Finding | None:
    """An option in nearly its own words, where the reply names none outright."""
    if reply.declines:
        return None
    found: dict[Sentence, Finding] = {}
    cut = reply.sentences(len(reply.lines) - 1)[-1:] if reply.stops_short else []
    for line in range(reply.end_of_echo, len(reply.lines)):
        for at, sentence in enumerate(reply.sentences(line)):
            shape = sentence.shape
            if sentence in found or reply.claims(sentence) or reply.heading(line) is not None:
                continue
            concludes = phrases.THEREFORE.match(shape) or phrases.PRAISE.search(shape)
            if (line or at) and not concludes and (cut or phrases.POSSIBLE.search(shape)):
                continue
            if shape.endswith("?") or sentence in cut or phrases.PLANS.search(shape):
                continue
            found[sentence] = Finding(_restated(reply, sentence.text), sentence, line)
    restated = [finding for finding in found.values() if finding.option != UNCLEAR]
    return restated[-1] if len({finding.option for finding in restated}) == 1 else None


_PREDICATE = re.compile(rf"(?:\b{phrases.IS}|[=:]) ([^=:]{{1,200}}?)(?:[.,;]? ?$|, | because )")


def _restated(reply: Reply, text: str) -> int:
    near = reply.options.nearest(text)
    if near is None:
        near = reply.options.nearest(text, within=True)
    if near is None and (predicates := _PREDICATE.findall(text)):
        near = reply.options.nearest(predicates[-1])
    if near is not None and phrases.NEGATION.search(text.lower()):
        return near if phrases.NEGATION.search(reply.options.texts[near].lower()) else UNCLEAR
    return UNCLEAR if near is None else near
