"""A stem as the pieces that get a label."""

import re

from neuroboard_eval.bank.lead_in import lead_in
from neuroboard_eval.bank.model import Span
from neuroboard_eval.bank.vignette.labeller import subject
from neuroboard_eval.bank.vignette.sentences import sentences

_ASKS = re.compile(
    r"\?\W*$|\b(?:which|all|each|one) of the following\b|^(?:what|which|select|choose|identify)\b",
    re.I,
)
_CLAUSE = re.compile(r";\s+|,\s+(?=(?:and|but|while)\s)")


def pieces(stem: str) -> list[Span]:
    """The sentences that may be labelled: all but the lead-in.

    One that changes its kind ("Examination is normal, and MRI shows...") is cut there.
    """
    spans = sentences(stem)
    # With no question in sight, the last sentence is the one that the options complete.
    asking = [(start, end) for start, end in spans if _asks(stem[start:end])] or spans[-1:]
    # Results may follow the lead-in. Bare words there are the headings of the options' columns.
    if asking and not re.search(r"\d|\.\W*$", stem[asking[-1][1] :]):
        spans = spans[: spans.index(asking[-1])]
    begin, stop = lead_in(stem)
    stated = [
        span for span in spans if span not in asking and (span[1] <= begin or stop <= span[0])
    ]
    return [clause for span in stated for clause in _clauses(stem, span)]


def _asks(sentence: str) -> bool:
    is_quoted = re.search(r"[\"“].*\?[\"”]$", sentence)  # a patient's own question
    return bool(_ASKS.search(sentence)) and not is_quoted


def _clauses(stem: str, span: Span) -> list[Span]:
    start, end = span
    clauses = []
    for joint in _CLAUSE.finditer(stem, start, end):
        opening = " ".join(stem[joint.end() : end].split(maxsplit=5)[:5])
        after = subject(opening)
        if after and after != (subject(stem[start : joint.start()]) or after):
            clauses.append((start, joint.start() + 1))
            start = joint.end()
    return [*clauses, (start, end)]
