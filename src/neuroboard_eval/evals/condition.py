"""A condition says what a model sees of a question."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from neuroboard_eval.bank import Picture, Question


@dataclass(frozen=True)
class View:
    """What is shown above a question's options."""

    stem: str
    images: tuple[Picture, ...] = ()
    facts: Mapping[str, int | str] = field(default_factory=dict)
    """Kept in the sample's metadata, and never shown to the model."""


@dataclass(frozen=True)
class Condition:
    """One way to put a bank's questions."""

    name: str
    show: Callable[[Question], View | None]
    """A pure function. It returns None for a question that the condition does not apply to."""
    baseline: str | None = "text"
    """The condition that the report compares this one with."""
    remedy: str = "Use a bank with questions that it applies to."
    """What to do if it applies to no question."""
    template: str | None = None
    """A prompt of its own, which the user's template does not replace."""
    shuffle: bool = False
    schema: bool = False
    facts: Mapping[str, int | str] = field(default_factory=dict)
    """What else defines it, for the log's header."""
