"""What a log says of itself, so that the report needs nothing else."""

from collections.abc import Mapping
from importlib.metadata import version
from time import time
from typing import Any, Literal, NamedTuple

from pydantic import BaseModel, ConfigDict, Field

FORMAT = 1
METADATA_KEY = "neuroboard"


class Entry(NamedTuple):
    """One question as the bank had it, without its text.

    It is stored as a list, so a new field goes last and has a default.
    """

    version: str
    view: str
    """A hash of what the condition shows of it."""
    key: int
    n_options: int
    has_image: bool
    parts: tuple[str, ...]
    subspecialty: str | None
    modality: str | None
    human_accuracy: float | None
    labels: dict[str, str]


class _Stored(BaseModel):
    model_config = ConfigDict(defer_build=True)


class BankRecord(_Stored):
    name: str
    fingerprint: str
    questions: int
    with_image: int
    skipped: int
    automatic_parts: int


class StudyRecord(_Stored):
    """What a study file adds for the report."""

    display: str | None = None
    price: tuple[float, float] | None = None
    """US dollars for a million tokens in, and out."""
    ensembles: dict[str, tuple[str, ...]] = {}
    residents: dict[str, float] = {}


class Header(_Stored):
    """The `neuroboard` entry of a log's metadata."""

    format: int = FORMAT
    package: str = Field(default_factory=lambda: version("neuroboard-eval"))
    made: float = Field(default_factory=time)
    """Orders logs that began within the same second."""
    kind: Literal["model", "recorded", "ensemble"] = "model"
    members: tuple[str, ...] = ()
    condition: str
    baseline: str | None
    facts: dict[str, int | str] = {}
    repeats: int
    stop_early: bool = False
    template: str
    own_prompt: str | None = None
    """A hash of the user's template, if they gave one."""
    bank: BankRecord
    study: StudyRecord | None = None
    questions: dict[str, Entry]
    """Every question that the condition applies to, even if a limit or a pilot asks fewer."""

    @classmethod
    def of(cls, metadata: Mapping[str, Any] | None) -> "Header | None":
        stored = (metadata or {}).get(METADATA_KEY)
        return cls.model_validate(stored) if stored else None

    def same_as(self, other: "Header") -> bool:
        return self == other.model_copy(update={"made": self.made, "package": self.package})

    def as_metadata(self) -> dict[str, Any]:
        return {METADATA_KEY: self.model_dump(mode="json")}
