"""Reading a reply, ballots, and the vote."""

from neuroboard_eval.answers.ballot import LETTERS, Ballot, Outcome
from neuroboard_eval.answers.citations import read_citations
from neuroboard_eval.answers.confidence import read_confidence
from neuroboard_eval.answers.reader import Reading, read_answer
from neuroboard_eval.answers.vote import Vote, vote

__all__ = [
    "LETTERS",
    "Ballot",
    "Outcome",
    "Reading",
    "Vote",
    "read_answer",
    "read_citations",
    "read_confidence",
    "vote",
]
