"""What the replies were like, and what they cost in time and money."""

import numpy as np
import pandas as pd

from neuroboard_eval.stats.columns import shaped
from neuroboard_eval.stats.estimates import proportion
from neuroboard_eval.stats.frames import MAIN_CONDITIONS, RUN, ballots, scored, single_models, under
from neuroboard_eval.stats.inference import ratio
from neuroboard_eval.stats.ranking import standings

PROMPT_STYLES = ("chain_of_thought", "confidence", "schema")
_NON_ANSWERS = ["unreadable", "refused", "truncated", "abstained"]
_QUANTILES = {"p10": 0.1, "p25": 0.25, "median": 0.5, "p75": 0.75, "p90": 0.9}


def operations(table: pd.DataFrame) -> pd.DataFrame:
    """Non-answers, consistency, latency, tokens and cost."""
    table = table.sort_values("question_id")
    cast = ballots(table, [*RUN, "question_id"])
    flags = {name: cast["outcome"] == name for name in _NON_ANSWERS}
    failed = cast["outcome"] == "missing"
    cast = cast.assign(**flags, failed=failed, replies=~failed)
    replies = cast[cast["replies"]]
    groups = replies.groupby(RUN)

    out = _consistency(table).join(_cost(table))
    counts = cast.groupby(RUN)[["replies", "failed", *_NON_ANSWERS]].sum()
    out = out.join(counts.reindex(out.index, fill_value=0))
    out["unreadable_share"] = ratio(out["unreadable"], out["replies"])
    silent = proportion(replies.assign(silent=replies["outcome"] != "answered"), RUN, "silent")
    out = out.join(silent.set_index(RUN)[["share", "ci_low", "ci_high"]].add_prefix("no_answer_"))
    out["timed"] = groups["latency"].count().reindex(out.index, fill_value=0)
    for name, quantile in _QUANTILES.items():
        out[f"latency_{name}"] = groups["latency"].quantile(quantile)
    out = out.join(groups[["input_tokens", "output_tokens"]].sum(min_count=1).astype("Int64"))
    out = out.join(groups[["output_tokens", "characters"]].mean().add_suffix("_mean"))
    return shaped("operations", out.reset_index())


def tradeoffs(table: pd.DataFrame) -> pd.DataFrame:
    """The ranking's accuracy against latency and against cost."""
    table = under(table, *MAIN_CONDITIONS)
    out = standings(table)
    out = out[~out["set_apart"].astype(bool)].merge(operations(table), on=RUN)
    # An ensemble's replies are its members', and none of them is the wait for its answer.
    out["latency_median"] = out["latency_median"].mask(out["kind"] == "ensemble")
    out["latency_frontier"] = _frontier(out, "latency_median")
    out["cost_frontier"] = _frontier(out, "cost_per_question")
    return shaped(
        "tradeoffs", out.dropna(subset=["latency_median", "cost_per_question"], how="all")
    )


def prompt_styles(table: pd.DataFrame) -> pd.DataFrame:
    """A model's prompt styles side by side, on the questions that all of them have."""
    rows = scored(single_models(under(table, "text", *PROMPT_STYLES)))
    rows = rows[rows["model"].isin(under(rows, *PROMPT_STYLES)["model"])]
    styles = rows.groupby("model")["condition"].transform("nunique")
    rows = rows[rows.groupby(["model", "question_id"])["condition"].transform("size") == styles]
    out = proportion(rows, RUN).rename(columns={"share": "accuracy"})
    return shaped("prompt_styles", out.merge(operations(rows), on=RUN))


def _consistency(table: pd.DataFrame) -> pd.DataFrame:
    groups = table.assign(unanimous=table["unanimous"].astype(float)).groupby(RUN)
    out = groups[["unanimous"]].mean().rename(columns={"unanimous": "consistency"})
    basis = np.select(
        [groups["stopped_early"].any(), groups["kind"].first() == "ensemble"],
        ["only the ballots cast before the vote was settled", "all members"],
        "all repeats",
    )
    out["consistency_basis"] = pd.Series(basis, index=out.index).where(out["consistency"].notna())
    return out


def _cost(table: pd.DataFrame) -> pd.DataFrame:
    """A total that left out questions with no price would be too low, so then there is none."""
    finished = table.assign(unpriced=table["cost"].isna())[~table["missing"]].groupby(RUN)
    total = table.groupby(RUN)["cost"].sum(min_count=1)
    unpriced = finished["unpriced"].any().reindex(total.index, fill_value=False)
    return pd.DataFrame(
        {"cost": total.mask(unpriced), "cost_per_question": finished["cost"].mean()}
    )


def _frontier(out: pd.DataFrame, price: str) -> pd.Series:
    accuracy, paid = out["accuracy"].to_numpy(float), out[price].to_numpy(float)
    condition = out["condition"].to_numpy()
    gain, saving = accuracy - accuracy[:, None], paid[:, None] - paid
    beaten = (condition == condition[:, None]) & (gain >= 0) & (saving >= 0) & (gain + saving > 0)
    return pd.Series(~beaten.any(axis=1), index=out.index, dtype="boolean").mask(out[price].isna())
