"""What a reader of the tables must know."""

from collections.abc import Iterator, Mapping

import pandas as pd

from neuroboard_eval.stats.ensembles import FROM_LOGS, is_computed
from neuroboard_eval.stats.frames import RUN, single_models


def notes(
    table: pd.DataFrame, tables: Mapping[str, pd.DataFrame], display: Mapping[str, str]
) -> Iterator[str]:
    """Sentences that are safe to publish."""

    def named(runs: pd.DataFrame) -> str:
        conditions = runs.groupby("model")["condition"].unique()
        return "; ".join(f"{display[str(m)]} ({', '.join(c)})" for m, c in conditions.items())

    if table.empty:
        return
    ranking, accuracy = tables["ranking"], tables["accuracy"]
    if missing := single_models(accuracy)["missing"].sum():
        yield (
            f"Answers that are missing because a request failed or was never made ({missing:,} in "
            "all) are left out, not counted as wrong."
        )
    if len(failed := single_models(accuracy).query("n == 0")):
        yield f"Every answer is missing, so there is no result, for {named(failed)}."
    if len(partial := asked_in_part(table)):
        yield f"Asked only some of the questions that other models were asked: {named(partial)}."
    if len(apart := ranking[ranking["set_apart"] & (ranking["n"] > 0)]):
        yield f"Set apart from the ranking for covering too few questions: {named(apart)}."
    for name in sorted(name for name in set(accuracy["model"]) if name.endswith(FROM_LOGS)):
        yield (
            f"“{name.removesuffix(FROM_LOGS)}” was run live, and “{name}” is voted from its "
            "members' own logs."
        )
    if len(unpaired := _unpaired(table, tables["conditions"])):
        yield (
            "Not compared with a baseline, since the logs hold none with the same questions, "
            f"prompt and settings: {named(unpaired)}."
        )
    if early := accuracy["stopped_early"].sum():
        yield (
            f"In {early} of {len(accuracy)} runs, repeats stopped once the vote was settled. The "
            "answers are unaffected. Consistency and agreement there cover only the ballots cast, "
            "so they flatter the model, and single-ballot accuracy is that of the first ballot."
        )
    yield from _unequal_repeats(table)
    if "review" in tables and (settled := tables["review"]["ballots_settled"].sum()):
        yield (
            f"Replies that a person settled ({settled:,} in all) count as that person read them, "
            "also in the shares of unreadable replies."
        )
    unmatched = tables.get("residents_unmatched", pd.DataFrame(columns=["label", "only_in"]))
    for side, words in (
        ("means", "Resident means that match no subspecialty in the bank"),
        ("bank", "Subspecialties with no resident mean, left out of that comparison"),
    ):
        if len(labels := unmatched.loc[unmatched["only_in"] == side, "label"]):
            yield f"{words}: {'; '.join(labels)}."


def asked_in_part(table: pd.DataFrame) -> pd.DataFrame:
    """The runs that a limit or a pilot kept from some of their condition's questions."""
    rows = table[~is_computed(table)]
    runs = rows.groupby(RUN).size().reset_index(name="asked")
    whole = rows.groupby("condition")["question_id"].nunique()
    return runs[runs["asked"] < runs["condition"].map(whole)]


def _unpaired(table: pd.DataFrame, conditions: pd.DataFrame) -> pd.DataFrame:
    rows = single_models(table)
    runs = rows.loc[rows["baseline"].notna() & ~rows["missing"], RUN].drop_duplicates()
    compared = set(zip(conditions["condition"], conditions["model"], strict=True))
    return runs.loc[[tuple(run) not in compared for run in runs.to_numpy()]]


def _unequal_repeats(table: pd.DataFrame) -> Iterator[str]:
    rows = single_models(table)
    rows = rows[~rows["missing"] & ~rows["stopped_early"]]
    counts = sorted(set(rows["ballots"].map(len)))
    if len(counts) > 1:
        yield (
            f"Answers were voted from unequal numbers of repeats ({counts[0]} to {counts[-1]}). "
            "A vote over more repeats is usually a little more accurate, so differences may partly "
            "reflect that; single-ballot accuracy does not."
        )
