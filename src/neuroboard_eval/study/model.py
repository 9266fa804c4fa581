"""A study, as its file describes it."""

from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field

from neuroboard_eval.bank import PARTS, Bank, load_bank
from neuroboard_eval.evals.conditions import CONDITIONS

GROUPS = {
    "ablation": tuple(f"no_{part}" for part in PARTS),
    "injected_error": tuple(f"wrong_{part}" for part in PARTS),
    "prompt_style": ("text", "chain_of_thought", "confidence", "schema"),
    "text_baseline": ("text",),
    "ensemble": ("text",),
    "ensemble_vote": ("text",),
}
EXPERIMENTS = (*CONDITIONS, "retrieval", *GROUPS)
IN_PROCESS = ("local", "hf")
"""Providers that run a model inside our own process."""

Count = Annotated[int, Field(ge=1, strict=True)]
Dollars = Annotated[float, Field(ge=0, allow_inf_nan=False)]


class _Section(BaseModel):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)


class TokenPrice(_Section):
    """US dollars for a million tokens."""

    input: Dollars
    output: Dollars


class Candidate(_Section):
    """One model of a study."""

    model: str
    name: str = ""
    images: bool = True
    base_url: str | None = None
    settings: dict[str, Any] = {}
    args: dict[str, Any] = {}
    price: TokenPrice | None = None

    @property
    def provider(self) -> str:
        return self.model.partition("/")[0]


class Study(_Section):
    """The fields of a study file. docs/study.md describes each."""

    bank: str = "sample"
    columns: dict[str, str] | list[str] | str | None = None
    keys: str | None = None
    images: str | None = None
    skip_bad: bool = False
    models: list[Candidate] = Field(min_length=1)
    experiments: list[str] = Field(["text"], min_length=1)
    repeats: Count = Field(3, le=100)
    stop_early: bool = False
    pilot: Count | None = None
    template: str | None = None
    settings: dict[str, Any] = {}
    literature: str | None = None
    passages: Count = Field(5, le=50)
    budget: Dollars | None = None
    ensembles: dict[str, list[str]] = {}
    residents: dict[str, Annotated[float, Field(ge=0, le=1)]] = {}
    log_dir: str = "logs"
    report: str = "report"

    def load_bank(self) -> Bank:
        return load_bank(
            self.bank,
            columns=self.columns,
            keys=self.keys,
            images=self.images,
            skip_bad=self.skip_bad,
        )
