"""Models against people."""

import unicodedata
from collections.abc import Mapping

import numpy as np
import pandas as pd
from scipy.special import stdtrit

from neuroboard_eval.errors import UserError
from neuroboard_eval.stats.columns import shaped
from neuroboard_eval.stats.estimates import corrected, proportion
from neuroboard_eval.stats.frames import (
    ALL,
    LEVEL,
    MAIN_CONDITIONS,
    by_level,
    scored,
    single_models,
    under,
)
from neuroboard_eval.stats.inference import binomial_p, ratio

Means = Mapping[str, float] | None
_FAMILY = ["condition", "source", "category"]


def residents(table: pd.DataFrame, means: Means = None) -> pd.DataFrame:
    """Each model against the bank's `human_accuracy`, and against means by subspecialty."""
    keys = ["condition", "source", "model", *LEVEL]
    return shaped("residents", _gaps(_with_people(table, means), keys))


def residents_pooled(table: pd.DataFrame, means: Means = None) -> pd.DataFrame:
    """The same over all models, clustered by question."""
    rows = _with_people(single_models(table), means)
    return shaped("residents_pooled", _gaps(rows, [*_FAMILY, "level"]))


def residents_unmatched(table: pd.DataFrame, means: Means = None) -> pd.DataFrame:
    """The labels that only the means have, and the subspecialties that only the bank has."""
    if not means:
        return shaped("residents_unmatched")
    subspecialties = sorted(table["subspecialty"].dropna().unique())
    in_bank, in_means = set(map(_fold, subspecialties)), _folded(means)
    rows = [(n, "means", means[n]) for n in sorted(means) if _fold(n) not in in_bank]
    rows += [(name, "bank", np.nan) for name in subspecialties if _fold(name) not in in_means]
    return pd.DataFrame(rows, columns=shaped("residents_unmatched").columns)


def _fold(label: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", str(label)).casefold().split())


def _folded(means: Mapping[str, float]) -> dict[str, float]:
    folded: dict[str, float] = {}
    for label, mean in means.items():
        if not 0 <= mean <= 1:
            raise UserError(f"The residents' mean for {label!r} is {mean}. Give it from 0 to 1.")
        if folded.setdefault(_fold(label), mean) != mean:
            raise UserError(f"The residents have two means for {label!r}. Keep one.")
    return folded


def _with_people(table: pd.DataFrame, means: Means) -> pd.DataFrame:
    rows = scored(under(table, *MAIN_CONDITIONS)).sort_values(["question_id", "model"])
    text, folded = under(rows, "text"), _folded(means or {})
    given = {name: folded.get(_fold(name)) for name in text["subspecialty"].dropna().unique()}
    sources = [
        rows.assign(source="human_accuracy", people=rows["human_accuracy"]),
        # A subspecialty's mean is over all its questions, which only `text` asks.
        text.assign(source="means", people=text["subspecialty"].map(given).astype(float)),
    ]
    rows = pd.concat(sources, ignore_index=True).dropna(subset="people")
    keep = ["condition", "source", "model", "question_id", "right", "people"]
    return by_level(rows, keep, [ALL, "subspecialty"])


def _gaps(rows: pd.DataFrame, keys: list[str]) -> pd.DataFrame:
    """Newcombe's (1998) square-and-add interval, from Wilson's for the model and t for people."""
    out = proportion(rows, keys).set_index(keys)
    out = out.join(_people(rows, keys, out["n"])).reset_index()
    share, people, r = out["share"], out["resident_accuracy"], out["correlation"]
    # A supplied mean is a fixed figure, which leaves the model's own interval, shifted.
    error = out["error"].where(out["source"] == "human_accuracy", 0).fillna(0)
    reach = np.nan_to_num(stdtrit(out["n"] - 1, 0.975)) * error

    def combined(model: pd.Series, person: pd.Series) -> pd.Series:
        return (model**2 + person**2 - 2 * r * model * person).clip(lower=0) ** 0.5

    # The test is binomial, on as many questions as give the paired difference's null variance.
    null_error = (people * (1 - people) / out["effective_n"]) ** 0.5
    paired_gain = np.nan_to_num(ratio(null_error, combined(null_error, error)) ** 2, nan=1)
    n = out["effective_n"] * paired_gain
    out = out.assign(
        accuracy=share,
        accuracy_ci_low=out["ci_low"],
        accuracy_ci_high=out["ci_high"],
        difference=share - people,
        ci_low=(share - people - combined(share - out["ci_low"], reach)).clip(lower=-1),
        ci_high=(share - people + combined(out["ci_high"] - share, reach)).clip(upper=1),
        p=binomial_p(share * n, n, people),
    )
    return corrected(out, _FAMILY)


def _people(rows: pd.DataFrame, keys: list[str], n: pd.Series) -> pd.DataFrame:
    """Their mean, its standard error over questions, and its correlation with the model's."""
    groups, values = rows.groupby(keys), ["right", "people"]
    centred = rows[values] - groups[values].transform("mean")
    # Rounding error in a constant column must not pass for variation.
    sums = centred.groupby([rows[key] for key in (*keys, "question_id")]).sum().round(12)
    squares = (sums**2).assign(cross=sums["right"] * sums["people"]).groupby(keys).sum()
    correlation = ratio(squares["cross"], (squares["right"] * squares["people"]) ** 0.5)
    return pd.DataFrame(
        {
            "models": groups["model"].nunique(),
            "resident_accuracy": groups["people"].mean(),
            "error": np.sqrt(ratio(squares["people"] * n, n - 1)) / groups.size(),
            # Shrunk, since two or three questions are nearly always perfectly correlated.
            "correlation": np.nan_to_num(correlation) * (n - 2).clip(lower=0) / n,
        }
    )
