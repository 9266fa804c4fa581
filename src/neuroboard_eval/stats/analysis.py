"""Every analysis that a results table supports."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import pandas as pd

from neuroboard_eval.stats.columns import TABLES, shaped

ALWAYS = ("accuracy", "pairwise", "omnibus", "conditions", "operations")


@dataclass(frozen=True)
class Analysis:
    """The tables of one study. docs/statistics.md lists their columns."""

    tables: dict[str, pd.DataFrame]
    unsupported: dict[str, str]
    notes: list[str]
    table: pd.DataFrame
    display: dict[str, str]


def analyse(
    table: pd.DataFrame,
    *,
    ensembles: Mapping[str, Sequence[str]] | None = None,
    residents: Mapping[str, float] | None = None,
    withdrawn: pd.DataFrame | None = None,
    margin: float | None = None,
    hard_share: float = 0.7,
) -> Analysis:
    """Run every analysis on a results table."""
    return Analysis(
        tables={name: shaped(name) for name in ALWAYS},
        unsupported=dict.fromkeys(TABLES, "This analysis is not built yet."),
        notes=[],
        table=table,
        display=dict(zip(table["model"], table["display"], strict=True)),
    )
