"""Which part of the vignette matters most."""

from itertools import combinations

import pandas as pd

from neuroboard_eval.bank.model import PARTS
from neuroboard_eval.stats.columns import shaped
from neuroboard_eval.stats.conditions import conditions_pooled, paired
from neuroboard_eval.stats.estimates import contrast, corrected
from neuroboard_eval.stats.frames import under

ABLATIONS = tuple(f"no_{part}" for part in PARTS)


def ablation_ranking(table: pd.DataFrame) -> pd.DataFrame:
    """The parts by their pooled drop, each on the questions that have it."""
    out = under(conditions_pooled(table), *ABLATIONS).sort_values(["difference", "condition"])
    # Subtracting from 0 keeps a drop of nothing from printing as -0.0.
    out = out.assign(
        rank=out["difference"].rank(method="min").astype(int),
        part=[name.removeprefix("no_") for name in out["condition"]],
        drop=0 - out["difference"],
        ci_low=0 - out["ci_high"],
        ci_high=0 - out["ci_low"],
        whole_bank_drop=0 - out["whole_bank_difference"],
    )
    return shaped("ablation_ranking", corrected(out))


def ablation_contrasts(table: pd.DataFrame) -> pd.DataFrame:
    """Whether one part's drop exceeds another's, on the questions that have both."""
    # The baseline cancels: (text - no_a) - (text - no_b) is no_b - no_a.
    pairs = [
        paired(under(table, f"no_{a}", f"no_{b}"), against=f"no_{a}").assign(part_a=a, part_b=b)
        for a, b in combinations(PARTS, 2)
    ]
    out = contrast(pd.concat(pairs, ignore_index=True), ["part_a", "part_b"])
    return shaped("ablation_contrasts", out)
