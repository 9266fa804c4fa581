"""The views of the results table that the analyses start from."""

from collections.abc import Sequence
from itertools import chain
from operator import attrgetter

import numpy as np
import pandas as pd

RUN = ["condition", "model"]
LEVEL = ["category", "level"]
MAIN_CONDITIONS = ("text", "multimodal")
"""Those that measure a model. The others measure an intervention."""
LABEL_PREFIX = "label:"
ALL = "all"
UNLABELLED = "unlabelled"
_MEASURES = (
    *("choice", "position", "latency", "characters"),
    *("input_tokens", "output_tokens", "citations", "valid_citations"),
)


def scored(table: pd.DataFrame) -> pd.DataFrame:
    """The rows that are not missing, with `right` as 0 or 1."""
    rows = table[~table["missing"]]
    return rows.assign(right=rows["correct"].astype(int))


def single_models(table: pd.DataFrame) -> pd.DataFrame:
    """The rows without ensembles, which would count their members twice."""
    return table[table["kind"] != "ensemble"]


def under(table: pd.DataFrame, *conditions: str) -> pd.DataFrame:
    """The rows of these conditions."""
    return table[table["condition"].isin(conditions)]


def matrix(rows: pd.DataFrame, value: str = "correct") -> pd.DataFrame:
    """One condition as sorted questions by sorted models; not a number where there is no value."""
    values = rows[["question_id", "model"]].assign(value=rows[value].astype(float))
    return values.pivot(index="question_id", columns="model", values="value")


def ballots(table: pd.DataFrame, keep: Sequence[str]) -> pd.DataFrame:
    """One row a ballot: its outcome, its numbers, and the `keep` columns of its row in `table`."""
    places = np.repeat(np.arange(len(table)), [len(cast) for cast in table["ballots"]])
    cast = list(chain.from_iterable(table["ballots"]))
    columns = {name: np.array(list(map(attrgetter(name), cast)), float) for name in _MEASURES}
    columns["outcome"] = np.array([ballot.outcome for ballot in cast], object)
    return table[list(keep)].iloc[places].reset_index(drop=True).assign(**columns)


def by_level(
    rows: pd.DataFrame, keep: Sequence[str], categories: Sequence[str] | None = None
) -> pd.DataFrame:
    """The `keep` columns, once for each category, with `category` and `level`.

    The default is every category but `all`. One for which no question has a value is left out.
    """
    labels = [name for name in rows.columns if name.startswith(LABEL_PREFIX)]
    values = {
        ALL: pd.Series(ALL, index=rows.index),
        "subspecialty": rows["subspecialty"],
        "modality": rows["modality"],
        "image": rows["has_image"].map({True: "with image", False: "without image"}),
        **{name.removeprefix(LABEL_PREFIX): rows[name] for name in labels},
    }
    parts = [rows[list(keep)].iloc[:0].assign(category="", level="")]
    for category in categories or list(values)[1:]:
        known = values[category].notna()
        if not (rows["has_image"] if category == "image" else known).any():
            continue
        levels = values[category].astype(object).where(known, UNLABELLED).astype(str)
        part = rows[list(keep)].assign(category=category, level=levels)
        parts.append(part[known | rows["has_image"]] if category == "modality" else part)
    return pd.concat(parts, ignore_index=True)
