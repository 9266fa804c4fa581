"""A proportion or a paired difference for each group of rows, with the question as the unit.

Where a group has several rows for one question (several models, or several ballots), its counts
are divided by the design effect before the usual interval and test (Rao and Scott 1992).
"""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy.special import stdtrit

from neuroboard_eval.answers.wilson import Z95
from neuroboard_eval.errors import UserError
from neuroboard_eval.stats.inference import (
    equivalence_p,
    holm,
    mcnemar_p,
    ratio,
    tango_limits,
    wilson_limits,
)
from neuroboard_eval.stats.power import ALPHA, smallest_detectable


def proportion(rows: pd.DataFrame, keys: Sequence[str], value: str = "right") -> pd.DataFrame:
    """The `share` of rows whose `value` is 1, with Wilson's interval, in `n` questions."""
    out = _clustered(rows, keys, rows[value].astype(int))
    out["share"] = out["total"] / out["rows"]
    out["effective_n"] = out["rows"] / out["design_effect"]
    out["ci_low"], out["ci_high"] = wilson_limits(
        out["share"] * out["effective_n"], out["effective_n"]
    )
    return out.reset_index()


def contrast(pairs: pd.DataFrame, keys: Sequence[str], family: Sequence[str] = ()) -> pd.DataFrame:
    """`right` minus `baseline_right`, corrected within each group of the `family` columns."""
    out = _clustered(pairs, keys, pairs["right"] - pairs["baseline_right"])
    groups = pairs.groupby(list(keys))
    out["models"] = groups["model"].nunique()
    out["correct"] = groups["right"].sum()
    out["baseline_correct"] = out["correct"] - out["total"]
    out["accuracy"] = out["correct"] / out["rows"]
    out["baseline_accuracy"] = out["baseline_correct"] / out["rows"]
    out["gained"] = (out["squares"] + out["total"]) // 2
    out["lost"] = out["squares"] - out["gained"]
    counts = (out[name] / out["design_effect"] for name in ("gained", "lost", "rows"))
    return corrected(out.assign(**paired_test(*counts)).reset_index(), family)


def paired_test(gained: pd.Series, lost: pd.Series, n: pd.Series) -> dict[str, np.ndarray]:
    """The columns `difference`, `ci_low`, `ci_high` and `p`."""
    low, high = tango_limits(gained, lost, n)
    p = mcnemar_p(gained, lost, n)
    return {"difference": ratio(gained - lost, n), "ci_low": low, "ci_high": high, "p": p}


def corrected(frame: pd.DataFrame, family: Sequence[str] = (), p: str = "p") -> pd.DataFrame:
    """The frame with `p_holm`. With no `family` columns, all its rows are one family."""
    adjusted = frame.groupby(list(family))[p].transform(holm) if family else holm(frame[p])
    return frame.assign(**{f"{p}_holm": adjusted})


def with_equivalence(frame: pd.DataFrame, margin: float | None) -> pd.DataFrame:
    """What paired counts can say of "as good as". The family is the condition."""
    if margin is not None and not 0 < margin < 1:
        raise UserError(f"The margin must lie between 0 and 1 (0.05 is 5 points), not {margin}.")
    counts = frame["gained"], frame["lost"], frame["n"]
    discordance = ratio(frame["gained"] + frame["lost"], frame["n"])
    frame = frame.assign(
        detectable=list(map(smallest_detectable, frame["n"], discordance)),
        p_equivalence=np.nan if margin is None else equivalence_p(*counts, margin),
    )
    p = corrected(frame, ["condition"], "p_equivalence")["p_equivalence_holm"]
    return frame.assign(equivalent=(p < ALPHA).astype("boolean").mask(p.isna()))


def _clustered(rows: pd.DataFrame, keys: Sequence[str], values: pd.Series) -> pd.DataFrame:
    """For each group: `n` questions, `rows`, the values' `total` and `squares`, `design_effect`."""
    cells = rows[[*keys, "question_id"]].assign(rows=1, total=values, squares=values**2)
    questions = cells.groupby([*keys, "question_id"], sort=False).sum()
    size, total = questions["rows"], questions["total"]
    questions = questions.assign(n=1, size2=size**2, cross=size * total, total2=total**2)
    out = questions.groupby(list(keys)).sum()

    n, count, mean = out["n"], out["rows"], out["total"] / out["rows"]
    clustered = ratio(n * (out["total2"] - 2 * mean * out["cross"] + mean**2 * out["size2"]), n - 1)
    independent = ratio(count * (out["squares"] - mean * out["total"]), count - 1)
    # Korn and Graubard (1998): a design effect estimated from few questions is inflated by t / z.
    estimate = ratio(clustered, independent) * (stdtrit(n - 1, 0.975) / Z95) ** 2
    # At worst a question's rows are copies. That is assumed where the data cannot tell, and it
    # keeps the weight of one question otherwise.
    worst = out["size2"] / count
    estimate = np.where(np.isnan(estimate), worst, ((n - 1) * estimate + worst) / n)
    out["design_effect"] = np.clip(estimate, 1, worst)
    return out[["n", "rows", "total", "squares", "design_effect"]]
