"""What people's decisions changed, and how they rated wrong answers."""

import pandas as pd

from neuroboard_eval.stats.columns import shaped
from neuroboard_eval.stats.ensembles import is_computed
from neuroboard_eval.stats.frames import RUN, scored
from neuroboard_eval.stats.inference import ratio

HARMS = ("none", "minor", "moderate", "severe")


def review(table: pd.DataFrame, withdrawn: pd.DataFrame | None = None) -> pd.DataFrame:
    """Accuracy before and after review, and the outcomes that changed."""
    parts = [table.assign(withdrawn=False)]
    if withdrawn is not None and len(withdrawn):
        parts.append(withdrawn.assign(withdrawn=True))
    rows = pd.concat(parts, ignore_index=True)
    rows = rows[~is_computed(rows)]
    if not (rows["reviewed"] | rows["withdrawn"]).any():
        return shaped("review")
    settled = [sum(ballot.rule == "review" for ballot in cast) for cast in rows["ballots"]]
    kept = ~rows["withdrawn"]
    before = rows["correct_before_review"].astype(float)
    after = rows["correct"].astype(float).where(kept)
    counts = rows[[*RUN, "withdrawn"]].assign(
        reviewed=rows["reviewed"] & kept,
        ballots_settled=kept * settled,
        changed=after.notna() & (before != after),
        to_right=after > before,
        to_wrong=after < before,
        n_before=before.notna(),
        right_before=before,
        n_after=after.notna(),
        right_after=after,
    )
    out = counts.groupby(RUN).sum().reset_index()
    for when in ("before", "after"):
        out[f"accuracy_{when}"] = ratio(out[f"right_{when}"], out[f"n_{when}"])
    return shaped("review", out)


def harm(table: pd.DataFrame) -> pd.DataFrame:
    """Ratings of wrong answers, under the conditions that have any."""
    rows = scored(table[~is_computed(table)])
    # A corrected key can make a rated answer right.
    rating = rows["harm"].where(rows["right"] == 0)
    counts = rows[RUN].assign(
        errors=1 - rows["right"], rated=rating.notna(), **{name: rating == name for name in HARMS}
    )
    out = counts.groupby(RUN).sum().reset_index()
    return shaped("harm", out[out.groupby("condition")["rated"].transform("sum") > 0])
