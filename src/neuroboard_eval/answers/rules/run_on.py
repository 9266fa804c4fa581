"""Small models often answer, then make up another question and answer that too."""

import re

from neuroboard_eval.answers.parsing.options import Options
from neuroboard_eval.answers.parsing.words import FILLER, vocabulary

_QUESTION = re.compile(r"(?:\n[#* ]{0,6}|(?<=\.) )(?:Question|Q|Problem|Human|User) ?\d{0,3}[:.]")
_LIST = re.compile(r"A(?<![^\s(]A)[.)] ([^\n?]{1,200}?)\s{1,3}\(?B[.)] ([^\n(]{1,200})")
_VERDICT = vocabulary("not no correct incorrect wrong right unlikely likely would this")


def before_next_question(reply: str, options: Options) -> str | None:
    """What comes before a question that the reply made up. None if it made up none."""
    for listed in _LIST.finditer(reply) if "B" in reply else ():
        start = max(0, listed.start() - 2000)
        questions = list(_QUESTION.finditer(reply, start, listed.start()))
        if questions and questions[-1].start() > 0:
            return reply[: questions[-1].start()]
        entries = [vocabulary(entry) for entry in listed.groups()]
        # A walk through our own options repeats their words, or judges them.
        if not any(
            entry & _VERDICT or (entry - FILLER).intersection(option)
            for entry, option in zip(entries, options.words, strict=False)
        ):
            return reply[: reply.rfind("\n", 0, listed.start()) + 1] or None
        if listed.start() > 20_000:
            break
    return None
