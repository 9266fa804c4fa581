"""Whether an ensemble beats its members, and why or why not."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from neuroboard_eval.answers import Ballot, vote
from neuroboard_eval.stats.columns import shaped
from neuroboard_eval.stats.estimates import corrected, paired_test, proportion
from neuroboard_eval.stats.frames import RUN, scored
from neuroboard_eval.stats.inference import ratio

NO_CHOICE = -1


def ensembles(table: pd.DataFrame) -> pd.DataFrame:
    """Each ensemble's gain over its best member, and how alike its members are."""
    found = []
    for rows, choices in _member_choices(table):
        first = rows.iloc[0]
        found.append(
            {
                "ensemble": first["model"],
                "condition": first["condition"],
                "members": " + ".join(first["members"]),
                "n": len(rows),
                "accuracy": rows["right"].mean(),
                "ties": rows["tie"].sum(),
            }
            | ({} if choices.empty else _diagnostics(rows, choices))
        )
    columns = [*shaped("ensembles").columns, "gained", "lost"]
    out = pd.DataFrame(found, columns=columns)
    # Without the members' answers there is no pair to count.
    test = paired_test(out["gained"], out["lost"], out["n"].where(out["gained"].notna()))
    out = out.assign(**test, gain=test["difference"])
    return shaped("ensembles", corrected(out, ["condition"]))


def ensemble_members(table: pd.DataFrame) -> pd.DataFrame:
    """Each member's accuracy on the ensemble's questions."""
    marks = [
        rows[[*RUN, "question_id"]].assign(seat=seat, member=m, right=choices[m] == rows["key"])
        for rows, choices in _member_choices(table)
        for seat, m in enumerate(choices.columns)
    ]
    if not marks:
        return shaped("ensemble_members")
    out = proportion(pd.concat(marks, ignore_index=True), [*RUN, "seat", "member"])
    return shaped(
        "ensemble_members", out.rename(columns={"model": "ensemble", "share": "accuracy"})
    )


def _member_choices(table: pd.DataFrame) -> Iterator[tuple[pd.DataFrame, pd.DataFrame]]:
    """Each ensemble's rows, and what each member chose in the ballots that it was voted from.

    There are no choices if an early stop skipped a member, who was then asked only hard questions.
    """
    everything = scored(table[table["kind"] == "ensemble"]).sort_values("question_id")
    for _, rows in everything.groupby(RUN):
        choices = pd.DataFrame(list(map(_choices, rows["ballots"])), index=rows.index)
        members = set(rows["members"].iloc[0])
        complete = choices.notna().all(axis=None) and choices.shape[1] >= len(members)
        yield rows, choices if complete else pd.DataFrame()


def _choices(cast: tuple[Ballot, ...]) -> dict[str, int]:
    own: dict[str, list[Ballot]] = {}
    for ballot in cast:
        own.setdefault(ballot.voter, []).append(ballot)
    choices = {m: (vote(b) if len(b) > 1 else b[0]).choice for m, b in own.items()}
    return {member: NO_CHOICE if choice is None else choice for member, choice in choices.items()}


def _diagnostics(rows: pd.DataFrame, choices: pd.DataFrame) -> dict[str, Any]:
    chosen = choices.to_numpy()
    right = chosen == rows["key"].to_numpy()[:, None]
    accuracy = right.mean(axis=0)
    best = int(accuracy.argmax())
    change = rows["right"].to_numpy() - right[:, best]
    unanimous = (chosen == chosen[:, :1]).all(axis=1) & (chosen[:, 0] != NO_CHOICE)

    centred = right - accuracy
    products = centred.T @ centred
    scale = np.sqrt(np.diag(products))
    correlations = ratio(products, np.outer(scale, scale))[np.triu_indices(len(scale), 1)]
    return {
        "best_member": choices.columns[best],
        "best_member_accuracy": accuracy[best],
        "gained": (change > 0).sum(),
        "lost": (change < 0).sum(),
        "spread": np.ptp(accuracy),
        "error_correlation": pd.Series(correlations).mean(),
        "unanimous_wrong": (unanimous & ~right[:, 0]).sum(),
        "ceiling": right.any(axis=1).mean(),
    }
