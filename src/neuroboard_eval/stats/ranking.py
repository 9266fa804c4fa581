"""The order of the models, on questions that they share."""

import pandas as pd

from neuroboard_eval.stats.columns import shaped
from neuroboard_eval.stats.frames import RUN, matrix
from neuroboard_eval.stats.inference import ratio, wilson_limits

LEAST_COVERAGE = 0.8
"""Of the questions that the best-covered model has."""
LEAST_SHARED = 0.5


def shared(right: pd.DataFrame) -> pd.DataFrame:
    """The models of a `matrix` that cover enough to be ranked, on the questions they all have."""
    has = right.notna()
    most = has.sum().max()
    kept = has.loc[:, has.sum() >= max(LEAST_COVERAGE * most, 1)]
    # Small gaps in many models can also add up to the loss of most questions.
    while kept.shape[1] > 2 and kept.all(axis=1).sum() < LEAST_SHARED * most:
        kept = kept.drop(columns=kept.sum().idxmin())
    common = kept.all(axis=1)
    # A model that has all the common questions costs the others nothing.
    return right.loc[
        common, has.any() & has[common].all() & (common.any() | has.columns.isin(kept))
    ]


def standings(table: pd.DataFrame) -> pd.DataFrame:
    """The `ranking` table, but for the test against the best."""
    parts = [_standings(rows).assign(condition=name) for name, rows in table.groupby("condition")]
    return pd.concat(parts) if parts else shaped("ranking")


def flow(table: pd.DataFrame) -> pd.DataFrame:
    """How the study's questions became each model's n."""
    counts = table.assign(asked=1, answered=~table["missing"] & table["choice"].notna())
    out = counts.groupby(RUN)[["asked", "missing", "answered"]].sum()
    ranked = standings(table).set_index(RUN)
    out["questions"] = table["question_id"].nunique()
    out["not_asked"] = out["questions"] - out["asked"]
    out["analysed"] = out["asked"] - out["missing"]
    out["no_answer"] = out["analysed"] - out["answered"]
    out["ranked"] = ranked["n"].mask(ranked["set_apart"], 0)
    return shaped("flow", out.reset_index())


def _standings(rows: pd.DataFrame) -> pd.DataFrame:
    right, missing = matrix(rows), matrix(rows, "missing")
    common = shared(right)
    out = pd.DataFrame({"kind": rows.groupby("model")["kind"].first()})
    out["set_apart"] = ~out.index.isin(common.columns)
    out["missing"] = missing.sum().astype(int)
    out["n"] = right.count().where(out["set_apart"], len(common))
    out["correct"] = common.sum().combine_first(right.sum()).astype(int)
    out["accuracy"] = ratio(out["correct"], out["n"])
    out["ci_low"], out["ci_high"] = wilson_limits(out["correct"], out["n"])

    asked_of_all = missing[common.columns].notna().all(axis=1)
    if_wrong = right.loc[asked_of_all, common.columns].fillna(0).mean()
    out["accuracy_if_missing_wrong"] = if_wrong.combine_first(right.sum() / missing.count())
    for suffix in ("", "_if_missing_wrong"):
        ranked = out.loc[~out["set_apart"], f"accuracy{suffix}"]
        out[f"rank{suffix}"] = ranked.rank(method="min", ascending=False).astype("Int64")
    return out.rename_axis("model").reset_index().sort_values(["rank", "model"])
