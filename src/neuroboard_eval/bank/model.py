"""A bank and its questions, as every reader hands them on."""

import hashlib
import json
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, get_args

from neuroboard_eval.bank.images import Picture

Part = Literal["history", "exam", "labs"]
PARTS: tuple[Part, ...] = get_args(Part)
Span = tuple[int, int]


def digest(*content: object) -> str:
    """A short, stable hash of JSON-like content."""
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()[:16]


@dataclass(frozen=True)
class Question:
    """One multiple-choice question."""

    id: str
    question: str
    """The whole stem as the baseline shows it, vignette parts included."""
    options: list[str]
    answer: int
    """The key, counted from 0."""
    subspecialty: str | None = None
    modality: str | None = None
    images: tuple[Picture, ...] = ()
    parts: dict[Part, tuple[Span, ...]] = field(default_factory=dict)
    """Where each labelled part lies in `question`: sorted spans, clear of the words that ask."""
    wrong_parts: dict[Part, str] = field(default_factory=dict)
    """The user's false text for a part, from the columns `wrong_history` and so on."""
    automatic_parts: bool = False
    """Whether `neuroboard sections` labelled the parts and nobody has edited them."""
    explanation: str | None = None
    human_accuracy: float | None = None
    """The share of people who answer correctly, from 0 to 1."""
    labels: dict[str, str] = field(default_factory=dict)
    """The bank's other columns."""

    @cached_property
    def version(self) -> str:
        """Changes with what a model can be shown, and not with the key or a label."""
        return digest(self.question, self.options, [image.digest for image in self.images])


@dataclass(frozen=True)
class Bank:
    """The questions of one checked file."""

    name: str
    """The file's name without its folder, or the name of a bundled or public bank."""
    items: list[Question]
    skipped: int = 0
    """Bad rows that the user chose to leave out."""

    @cached_property
    def fingerprint(self) -> str:
        """Identifies the questions and keys, whatever the file's format or row order."""
        return digest(sorted((item.id, item.version, item.answer) for item in self.items))
