"""The `shuffled` control: does the order of the options matter?"""

import numpy as np
import pandas as pd

from neuroboard_eval.answers import LETTERS
from neuroboard_eval.stats.columns import shaped
from neuroboard_eval.stats.conditions import paired
from neuroboard_eval.stats.controls import verdicts
from neuroboard_eval.stats.estimates import contrast, corrected, proportion
from neuroboard_eval.stats.frames import ballots, scored, single_models, under
from neuroboard_eval.stats.inference import excess_p
from neuroboard_eval.stats.power import ALPHA

_SEAT = ["model", "place"]


def shuffled(table: pd.DataFrame) -> pd.DataFrame:
    """The change in accuracy, the share right under every order, and any favoured position."""
    table = single_models(under(table, "text", "shuffled"))
    asked, rows = under(table, "shuffled"), _reordered(table)
    text = scored(under(table, "text")).merge(rows[["model", "question_id"]])
    pairs = paired(table)
    change = contrast(pairs[~pairs["unshuffled"]], ["model"]).set_index("model")

    out = asked.groupby("model")[["unshuffled"]].sum().join(change).join(_preference(rows))
    groups = rows.assign(orders=rows["ballots"].map(len)).groupby("model")
    # With no baseline there is no change to show, but the rest still stands.
    out["n"] = out["n"].fillna(groups.size()).fillna(0).astype(int)
    out["accuracy"] = out["accuracy"].fillna(groups["right"].mean())
    out["orders"] = groups["orders"].max()
    out["right_every_order"] = _always_right(rows)
    out["baseline_right_every_repeat"] = _always_right(text)
    out = corrected(out.reset_index(), p="position_p")
    prefers = out["position_p_holm"] < ALPHA
    out["preferred_position"] = out["preferred_position"].where(prefers)
    findings = {"prefers a position": prefers}
    out["verdict"] = verdicts(findings, "no position preference found", out["n"])
    return shaped("shuffled", out)


def positions(table: pd.DataFrame) -> pd.DataFrame:
    """Where each model's chosen options were shown."""
    seats = _seats(_reordered(table))
    seats["expected_share"] = (seats["place"] < seats["n_options"]) / seats["n_options"]
    expected = seats.groupby(_SEAT)["expected_share"].mean()
    out = proportion(seats, _SEAT, "hit").join(expected, on=_SEAT)
    out = out.assign(position=[LETTERS[place] for place in out["place"]], ballots=out["total"])
    return shaped("positions", out[out["expected_share"] > 0])


def _reordered(table: pd.DataFrame) -> pd.DataFrame:
    rows = scored(single_models(under(table, "shuffled")))
    return rows[~rows["unshuffled"]].sort_values("question_id")


def _always_right(rows: pd.DataFrame) -> pd.Series:
    """Empty after an early stop, which skips ballots that could have been wrong."""
    always = (rows["right"] * (rows["agreement"] == 1)).groupby(rows["model"]).mean()
    return always.mask(rows.groupby("model")["stopped_early"].any())


def _seats(rows: pd.DataFrame) -> pd.DataFrame:
    """Each valid ballot, once for each `place` that an option can have: was it a `hit`?"""
    keep = ["model", "question_id", "n_options"]
    cast = ballots(rows, keep)[[*keep, "choice", "position"]].dropna(subset="position")
    places = pd.DataFrame({"place": np.arange(max(rows["n_options"], default=0))})
    seats = cast.merge(places, how="cross")
    return seats.assign(hit=seats["position"] == seats["place"])


def _preference(rows: pd.DataFrame) -> pd.DataFrame:
    """Test each position for more than its share, and correct for the number of positions.

    Closing options such as "None of the above" keep their places, and the table does not say how
    many there are. But the first two always move, and so does any before one that moved. So a
    ballot compares only the positions up to the tested one or its choice's own, whichever is later,
    and leaves out its choice's own, where it may have been fixed.
    """
    seats = _seats(rows)
    place, choice, position = seats["place"], seats["choice"], seats["position"]
    window = seats[["place", "choice"]].max(axis=1).clip(lower=1) + 1
    may_be_fixed = choice > 1
    own = may_be_fixed & ((position == choice) | (place == choice))
    counted = (position < window) & (place < seats["n_options"]) & ~own
    seats = seats.assign(fair=1 / (window - may_be_fixed))[counted]

    out = proportion(seats, _SEAT, "hit").join(seats.groupby(_SEAT)["fair"].mean(), on=_SEAT)
    out["p"] = excess_p(out["share"] * out["effective_n"], out["effective_n"], out["fair"])
    out["position_p"] = (out["p"] * out.groupby("model")["p"].transform("size")).clip(upper=1)
    out["preferred_position"] = [LETTERS[place] for place in out["place"]]
    strongest = out.sort_values(["p", "place"]).drop_duplicates("model")
    return strongest.set_index("model")[["preferred_position", "position_p"]]
