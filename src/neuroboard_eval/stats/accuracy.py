"""Accuracy and errors, overall and by the bank's categories."""

import numpy as np
import pandas as pd

from neuroboard_eval.answers import Ballot
from neuroboard_eval.stats.columns import shaped
from neuroboard_eval.stats.estimates import proportion
from neuroboard_eval.stats.frames import ALL, LEVEL, RUN, by_level, scored, single_models
from neuroboard_eval.stats.inference import ratio, wilson_limits

_COUNTS = ["n", "correct", "missing", "answered"]


def accuracy(table: pd.DataFrame) -> pd.DataFrame:
    """Each model under each condition, on all the questions that it has."""
    rows = _counted(table)
    out = _tally(rows, RUN).set_index(RUN)
    groups, present = rows.groupby(RUN), scored(table).sort_values("question_id")
    present = present.assign(
        single=list(
            map(_single_ballot, present["ballots"], present["key"], present["stopped_early"])
        ),
        chance=1 / present["n_options"],
    )
    means = present.groupby(RUN)[["single", "chance"]].mean()
    out = out.assign(
        kind=groups["kind"].first(),
        accuracy_answered=ratio(out["correct"], out["answered"]),
        single_ballot_accuracy=means["single"],
        ties=groups["tie"].sum(),
        chance=means["chance"],
        stopped_early=groups["stopped_early"].any(),
    )
    return shaped("accuracy", out.reset_index())


def accuracy_by_category(table: pd.DataFrame) -> pd.DataFrame:
    """Each model and condition by subspecialty, modality, image and the bank's other columns."""
    return shaped("accuracy_by_category", _tally_by_level(table))


def errors_by_category(table: pd.DataFrame) -> pd.DataFrame:
    """Where each model's errors fall, and how many of them chose no option."""
    out = _tally_by_level(table)
    errors = out["n"] - out["correct"]
    totals = errors.groupby([out[key] for key in (*RUN, "category")]).transform("sum")
    out = out.assign(
        errors=errors,
        wrong_option=out["answered"] - out["correct"],
        no_answer=out["n"] - out["answered"],
        share_of_errors=ratio(errors, totals),
    )
    return shaped("errors_by_category", out)


def accuracy_pooled(table: pd.DataFrame) -> pd.DataFrame:
    """Accuracy over all models, clustered by question."""
    rows, keep = scored(single_models(table)), [*RUN, "question_id", "right"]
    rows = pd.concat([by_level(rows, keep, [ALL]), by_level(rows, keep)], ignore_index=True)
    keys = ["condition", *LEVEL]
    out = proportion(rows, keys).join(rows.groupby(keys)["model"].nunique(), on=keys)
    return shaped("accuracy_pooled", out.rename(columns={"share": "accuracy", "model": "models"}))


def questions(table: pd.DataFrame) -> pd.DataFrame:
    """Ids and outcomes, for users' own analyses."""
    rows = table.sort_values([*RUN, "question_id"])
    return shaped("questions", rows.assign(correct=rows["correct"].astype("Int64")))


def _counted(table: pd.DataFrame) -> pd.DataFrame:
    present = ~table["missing"]
    return table.assign(
        n=present,
        correct=present & table["correct"].fillna(False).astype(bool),
        answered=present & table["choice"].notna(),
    )


def _tally(rows: pd.DataFrame, keys: list[str]) -> pd.DataFrame:
    out = rows.groupby(keys)[_COUNTS].sum().reset_index()
    out["accuracy"] = ratio(out["correct"], out["n"])
    out["hallucination_rate"] = ratio(out["n"] - out["correct"], out["n"])
    out["ci_low"], out["ci_high"] = wilson_limits(out["correct"], out["n"])
    return out


def _tally_by_level(table: pd.DataFrame) -> pd.DataFrame:
    return _tally(by_level(_counted(table), [*RUN, *_COUNTS]), [*RUN, *LEVEL])


def _single_ballot(cast: tuple[Ballot, ...], key: int, stopped_early: bool) -> float:
    # After an early stop, which ballots exist depends on what they said. The first always does.
    choices = [ballot.choice for ballot in (cast[:1] if stopped_early else cast)]
    return choices.count(key) / len(choices) if choices else np.nan
