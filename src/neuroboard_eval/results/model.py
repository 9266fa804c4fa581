"""What a folder of logs holds, with no question or reply text in it."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import TYPE_CHECKING, Any, Literal

if TYPE_CHECKING:
    import pandas as pd

LABEL_PREFIX = "label:"

COLUMNS: dict[str, str] = {
    # Inspect's full model name, or the name of a recorded system or an ensemble. Where a model
    # ran with several prompts or settings, the difference follows in brackets.
    "model": "object",
    "display": "object",  # the name for figures and prose; unique, like `model`
    "kind": "object",  # model, recorded or ensemble
    "members": "object",  # an ensemble's members in order; otherwise ()
    "condition": "object",
    "baseline": "object",  # the condition that this one is compared with; None for `text`
    "question_id": "object",
    "subspecialty": "object",
    "modality": "object",
    "has_image": "bool",  # in the bank, whether or not this condition shows it
    "parts": "object",  # the vignette parts that the bank labels, as a tuple
    "n_options": "int64",
    "human_accuracy": "float64",
    "key": "int64",  # counted from 0 in the bank's order, like `choice`
    "choice": "Int64",  # the voted option
    "outcome": "object",  # answers.Outcome
    "missing": "bool",
    "correct": "boolean",  # empty where missing; False where no ballot chose an option
    "tie": "bool",
    "agreement": "float64",  # the share of ballots that chose `choice`
    "unanimous": "boolean",  # empty for one ballot, and where missing
    "stopped_early": "bool",  # the run stopped repeats once a vote was settled
    "ballots": "object",  # a tuple of answers.Ballot; () for a question never reached
    "cost": "float64",  # US dollars for all the ballots; empty where the price is unknown
    "unshuffled": "bool",  # under `shuffled`: the options could not be reordered
    "held_back": "Int64",  # under `retrieval`: passages withheld for reproducing the question
    "reviewed": "bool",  # a person's decision applies, a corrected key included
    "correct_before_review": "boolean",
    "harm": "object",  # a person's rating of a wrong answer: one of HARMS, or None
}
"""The results table: one row for each model, condition and question that was to be asked.

The bank's other category columns follow, as `label:NAME`. Withdrawn questions have no rows.
"""

HARMS = ("none", "minor", "moderate", "severe")


@dataclass(frozen=True)
class Run:
    """How one model was asked under one condition: the facts for a Methods section."""

    model: str
    condition: str
    kind: Literal["model", "recorded", "ensemble"]
    started: datetime
    finished: datetime
    repeats: int
    """Ballots asked of each voter for each question, epochs included."""
    template: str | None
    """The prompt, with its placeholders unfilled. None for recorded answers."""
    requested: dict[str, Any]
    """The generation settings that were asked for."""
    sent: dict[str, dict[str, Any]]
    """For each voter, the settings that really reached the provider, where the log shows them."""
    served: tuple[str, ...]
    versions: dict[str, str]
    """Of neuroboard-eval and Inspect."""


@dataclass(frozen=True)
class BankFacts:
    """The bank behind the newest log."""

    name: str
    """A file name: for the terminal, and not for anything that is published."""
    fingerprint: str
    questions: int
    """Those loaded, so without the skipped rows."""
    with_image: int
    skipped: int
    automatic_parts: int
    """Questions whose vignette parts were labelled automatically and never edited."""


@dataclass(frozen=True)
class LeftOut:
    """A log that was not used, or not wholly."""

    log: str
    """Its file name, without the folder."""
    reason: str
    """A sentence that is safe to publish."""


def _no_rows() -> "pd.DataFrame":
    import pandas as pd

    return pd.DataFrame()


@dataclass(frozen=True)
class Results:
    """Everything that the report reads."""

    table: "pd.DataFrame"
    bank: BankFacts
    runs: list[Run]
    left_out: list[LeftOut] = field(default_factory=list)
    withdrawn: "pd.DataFrame" = field(default_factory=_no_rows)
    """The rows of questions withdrawn in review, in the table's columns."""
    corrected_keys: tuple[str, ...] = ()
    """Ids of the questions whose key was corrected in review."""
    ensembles: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """Ensembles that the study file named, to be computed from their members' rows."""
    residents: dict[str, float] = field(default_factory=dict)
    """The study file's resident means by subspecialty, from 0 to 1."""
