"""A model with passages, against itself alone and against an ensemble."""

import numpy as np
import pandas as pd

from neuroboard_eval.stats.columns import shaped
from neuroboard_eval.stats.conditions import paired
from neuroboard_eval.stats.estimates import contrast, proportion
from neuroboard_eval.stats.frames import ballots, scored, single_models, under


def retrieval(table: pd.DataFrame) -> pd.DataFrame:
    """What the passages add, and how often citations point to one that was given."""
    rows = scored(single_models(under(table, "retrieval")))
    held = rows["held_back"].fillna(0).astype(int)
    groups = rows.assign(held_back=held, questions_held_back=held > 0).groupby("model")
    change = contrast(paired(under(table, "text", "retrieval")), ["model"]).set_index("model")
    out = groups[["held_back", "questions_held_back"]].sum().join(change).join(_citations(rows))
    # With no baseline there is no change to show, but the citations still stand.
    out["n"] = out["n"].fillna(groups.size()).astype(int)
    out["accuracy"] = out["accuracy"].fillna(groups["right"].mean())
    return shaped("retrieval", out.reset_index())


def retrieval_vs_ensemble(table: pd.DataFrame) -> pd.DataFrame:
    """The ensemble study's comparison: a specialist system against general models that vote."""
    text = scored(under(table, "text"))
    names = {"model": "ensemble", "right": "baseline_right"}
    votes = text.loc[text["kind"] == "ensemble", ["question_id", *names]].rename(columns=names)
    pairs = scored(single_models(under(table, "retrieval"))).merge(votes, on="question_id")
    out = contrast(pairs, ["model", "ensemble"])
    return shaped("retrieval_vs_ensemble", out.assign(ensemble_accuracy=out["baseline_accuracy"]))


def _citations(rows: pd.DataFrame) -> pd.DataFrame:
    counts = ["citations", "valid_citations"]
    cast = ballots(rows, ["model", "question_id"])
    cast[counts] = cast[counts].fillna(0).astype(int)
    cast = cast.assign(replies=1, replies_citing=cast["citations"] > 0)
    each = cast.iloc[np.repeat(np.arange(len(cast)), cast["citations"])]
    each = each.assign(valid=each.groupby(level=0).cumcount() < each["valid_citations"])
    valid = proportion(each, ["model"], "valid").set_index("model")[["share", "ci_low", "ci_high"]]
    totals = cast.groupby("model")[["replies", "replies_citing", *counts]].sum()
    return totals.join(valid.add_prefix("valid_"))
