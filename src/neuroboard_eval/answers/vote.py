"""Ballots become one answer."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from neuroboard_eval.answers.ballot import Ballot, Outcome


class Vote(NamedTuple):
    """The answer of a list of voters."""

    outcome: Outcome
    """`missing` if any ballot is; with no valid ballot, the commonest reason for that."""
    choice: int | None = None
    tie: bool = False
    agreement: float | None = None
    """The share of all ballots that chose `choice`."""
    unanimous: bool | None = None
    """Whether every ballot chose the same option. Empty for a lone or missing ballot."""


def vote(ballots: Sequence[Ballot]) -> Vote:
    """The most chosen option. A tie goes to the earliest voter."""
    if not ballots or any(ballot.outcome == "missing" for ballot in ballots):
        return Vote("missing")
    several = len(ballots) > 1
    # Counter keeps equal counts in the order first seen, which is the tie rule.
    tally = Counter(b.choice for b in ballots if b.choice is not None).most_common(2)
    if not tally:
        reason = Counter(ballot.outcome for ballot in ballots).most_common(1)[0][0]
        return Vote(reason, unanimous=False if several else None)
    choice, count = tally[0]
    tie = len(tally) > 1 and tally[1][1] == count
    unanimous = count == len(ballots) if several else None
    return Vote("answered", choice, tie, count / len(ballots), unanimous)


def is_settled(choices: Sequence[int | None], remaining: int) -> bool:
    """Whether the vote would stand, and be no tie, whatever `remaining` more ballots chose."""
    counts = [n for _, n in Counter(c for c in choices if c is not None).most_common(2)] + [0, 0]
    return counts[0] > counts[1] + remaining
