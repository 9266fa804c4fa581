"""Ensembles voted from their members' rows, at no cost."""

from collections.abc import Mapping, Sequence
from difflib import get_close_matches

import numpy as np
import pandas as pd

from neuroboard_eval.answers import Ballot, Outcome, Vote, vote
from neuroboard_eval.errors import UserError
from neuroboard_eval.stats.frames import single_models

FROM_LOGS = " [from logs]"
_MEMBER_RULE = "member"


def with_ensembles(table: pd.DataFrame, ensembles: Mapping[str, Sequence[str]]) -> pd.DataFrame:
    """The table with each ensemble's rows, for the questions that all its members were asked.

    Members are named by `model` or `display`. A tie goes to the first. Where a live ensemble has
    the name already, both stand, and this one is `NAME [from logs]`.
    """
    parts = [table]
    for name, named in ensembles.items():
        own = table[(table["model"] == name) | (table["display"] == name)]
        if len(single_models(own)):
            raise UserError(
                f"The logs already hold a system named {name!r}. Give the ensemble another name, "
                "as in --ensemble vote=A,B,C."
            )
        if tuple(named) in set(own["members"]) and not set(named) <= set(table["model"]):
            continue  # It was only run live.
        members, shown = _members(table, name, named), name + FROM_LOGS * bool(len(own))
        rows = table[table["model"].isin(members)]
        parts.append(_voted(rows, members).assign(model=shown, display=shown))
    frames = [part.astype(table.dtypes.to_dict()) for part in parts if len(part)]
    return pd.concat(frames, ignore_index=True) if frames else table


def is_computed(table: pd.DataFrame) -> pd.Series:
    """Which rows were voted here, and so hold no reply that a person could review."""
    flags = [bool(cast) and cast[0].rule == _MEMBER_RULE for cast in table["ballots"]]
    return pd.Series(flags, index=table.index, dtype=bool)


def _members(table: pd.DataFrame, ensemble: str, named: Sequence[str]) -> tuple[str, ...]:
    systems = single_models(table)[["model", "display"]].drop_duplicates().to_numpy()
    known = {display: model for model, display in systems} | {model: model for model, _ in systems}
    for name in named:
        if name not in known:
            folded = {other.casefold(): other for other in sorted(known)}
            nearest = get_close_matches(name.casefold(), folded, n=1, cutoff=0)
            hint = f" Did you mean {folded[nearest[0]]!r}?" if nearest else ""
            raise UserError(f"Ensemble {ensemble!r}: the logs hold no model named {name!r}.{hint}")
    members = tuple(known[name] for name in named)
    if len(set(members)) < max(len(members), 2):
        raise UserError(f"Ensemble {ensemble!r} needs two members or more, each named once.")
    return members


def _voted(rows: pd.DataFrame, members: tuple[str, ...]) -> pd.DataFrame:
    keys = ["condition", "question_id"]
    rows = rows[rows.groupby(keys)["model"].transform("size") == len(members)]
    rows = rows.assign(seat=rows["model"].map(members.index)).sort_values([*keys, "seat"])
    size = len(members)

    def by_member(column: str) -> np.ndarray:
        return rows[column].to_numpy().reshape(-1, size)

    flat = list(map(_ballot, rows["model"], rows["outcome"], rows["choice"], rows["ballots"]))
    casts = [tuple(flat[start : start + size]) for start in range(0, len(flat), size)]
    out = rows.iloc[::size].drop(columns="seat").reset_index(drop=True)
    votes = pd.DataFrame(list(map(vote, casts)), columns=Vote._fields, dtype=object)
    out = out.assign(**{name: votes[name] for name in Vote._fields})
    out["missing"] = out["outcome"] == "missing"
    correct = (out["choice"] == out["key"]).astype("boolean").mask(out["missing"])
    reviewed = pd.Series(by_member("reviewed").any(axis=1))
    return out.assign(
        kind="ensemble",
        members=pd.Series([members] * len(out), dtype=object),
        correct=correct,
        ballots=pd.Series(casts, dtype=object),
        cost=by_member("cost").sum(axis=1),
        stopped_early=False,
        held_back=None,
        reviewed=reviewed,
        # The table does not hold what a member chose before review.
        correct_before_review=correct.mask(reviewed),
        harm=None,
    )


def _ballot(member: str, outcome: Outcome, choice: int, cast: tuple[Ballot, ...]) -> Ballot:
    def total(counts: list[int | None]) -> int | None:
        known = [count for count in counts if count is not None]
        return sum(known) if known else None

    return Ballot(
        member,
        outcome,
        choice=int(choice) if outcome == "answered" else None,
        rule=_MEMBER_RULE,
        input_tokens=total([ballot.input_tokens for ballot in cast]),
        output_tokens=total([ballot.output_tokens for ballot in cast]),
    )
