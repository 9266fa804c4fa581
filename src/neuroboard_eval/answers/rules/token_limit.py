"""Whether an answer stands in a reply that the provider cut short."""

import re

from neuroboard_eval.answers.parsing import phrases
from neuroboard_eval.answers.parsing.claims import announcements
from neuroboard_eval.answers.parsing.reply import Finding, Reply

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
    is_first = reply.opens_with(finding)
    if is_first and announcements(shape):
        return True
    if is_first:
        first = reply.claims(finding.sentence)[0]
        # "A. text" may head a walk through the options that was cut before it reached B.
        may_walk = first.lettered and finding.option == 0 and "\n\n" not in reply.text.strip()
        return not may_walk and (first.after.strip(".") == "" or bool(_EXPLAINS.search(shape)))
    return not phrases.TURN.search(f"{shape} {rest}")
