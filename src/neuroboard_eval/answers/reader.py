"""Which option a reply chose."""

from collections.abc import Sequence
from typing import NamedTuple

from neuroboard_eval.answers.ballot import Outcome


class Reading(NamedTuple):
    """The option that a reply chose, or why there is none."""

    choice: int | None
    outcome: Outcome
    rule: str
    evidence: str
    """The words that decided it."""


def read_answer(reply: str, options: Sequence[str], *, truncated: bool = False) -> Reading:
    """Read a reply to options that were lettered from A.

    Args:
        reply: The model's text.
        options: The options in the order shown.
        truncated: Whether the provider said that the token limit ended the reply.
    """
    # The rules compile their patterns on import, which Inspect's start should not pay for.
    from neuroboard_eval.answers.rules import decide

    return Reading(*decide(reply, options, truncated))
