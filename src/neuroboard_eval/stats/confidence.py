"""Whether a model knows when it is wrong, by what it says or by how its ballots agree."""

import numpy as np
import pandas as pd
from scipy.special import stdtrit

from neuroboard_eval.answers import Ballot
from neuroboard_eval.stats.columns import shaped
from neuroboard_eval.stats.estimates import proportion
from neuroboard_eval.stats.frames import RUN, scored
from neuroboard_eval.stats.inference import ratio, wilson_limits

BINS = 10
_KEYS = [*RUN, "signal"]


def calibration(table: pd.DataFrame) -> pd.DataFrame:
    """The Brier score, the calibration error and how well the signal tells right from wrong."""
    everything = _signals(table)
    rows = _binned(everything)
    ranks = rows.groupby(_KEYS)["value"].rank()
    rows = rows.assign(loss=(rows["value"] - rows["right"]) ** 2, ranks=ranks * rows["right"])
    out = rows.groupby(_KEYS).agg(
        n=("right", "size"),
        correct=("right", "sum"),
        mean_signal=("value", "mean"),
        brier=("loss", "mean"),
        error=("loss", "sem"),
        ranks=("ranks", "sum"),
        stopped_early=("stopped_early", "any"),
    )
    bins = rows.groupby([*_KEYS, "bin"])[["value", "right"]].sum()
    n, correct = out["n"], out["correct"]
    # Equal losses, as when every answer is sure and right, do not make the score certain.
    reach = stdtrit(n - 1, 0.975) * out["error"].where(out["error"] > 1e-12)
    out = out.assign(
        without_signal=everything.groupby(_KEYS).size() - n,
        accuracy=correct / n,
        overconfidence=out["mean_signal"] - correct / n,
        brier_ci_low=(out["brier"] - reach).clip(lower=0),
        brier_ci_high=(out["brier"] + reach).clip(upper=1),
        ece=(bins["value"] - bins["right"]).abs().groupby(_KEYS).sum() / n,
        auroc=ratio(out["ranks"] - correct * (correct + 1) / 2, correct * (n - correct)),
    )
    return shaped("calibration", out.reset_index())


def calibration_bins(table: pd.DataFrame) -> pd.DataFrame:
    """The points of the calibration plot."""
    rows, keys = _binned(_signals(table)), [*_KEYS, "bin"]
    out = proportion(rows, keys).join(rows.groupby(keys)["value"].mean(), on=keys)
    out = out.assign(bin_low=(out["bin"] - 1) / BINS, bin_high=out["bin"] / BINS)
    names = {"value": "mean_signal", "share": "accuracy"}
    return shaped("calibration_bins", out.rename(columns=names))


def coverage(table: pd.DataFrame) -> pd.DataFrame:
    """How accuracy rises as the least certain questions go to a person."""
    rows = _signals(table)
    rows = rows.assign(threshold=rows["value"].fillna(0), kept=1)
    rows = pd.concat([rows, rows.drop_duplicates(_KEYS).assign(threshold=0.0, kept=0, right=0)])
    steps = rows.groupby([*_KEYS, "threshold"])[["kept", "right"]].sum()
    out = steps.iloc[::-1].groupby(_KEYS).cumsum().iloc[::-1].reset_index()
    n = out.groupby(_KEYS)["kept"].transform("max")
    out["ci_low"], out["ci_high"] = wilson_limits(out["right"], out["kept"])
    out = out.assign(
        referred=n - out["kept"], coverage=out["kept"] / n, accuracy=out["right"] / out["kept"]
    )
    return shaped("coverage", out)


def _signals(table: pd.DataFrame) -> pd.DataFrame:
    """Each question's `value` for each `signal` that its run has, empty where it has none."""
    rows = scored(table).sort_values("question_id")
    stated = list(map(_stated, rows["ballots"], rows["choice"].fillna(-1)))
    values = {
        "confidence": pd.Series(stated, index=rows.index, dtype=float),
        "agreement": rows["agreement"].where(rows["unanimous"].notna()),
    }
    rows = rows[[*RUN, "question_id", "right", "stopped_early"]]
    out = pd.concat([rows.assign(signal=s, value=v) for s, v in values.items()], ignore_index=True)
    # The mean of 0.7 and 0.9 must share a bin and a threshold with a stated 0.8.
    out["value"] = out["value"].round(12)
    return out[out.groupby(_KEYS)["value"].transform("count") > 0]


def _stated(cast: tuple[Ballot, ...], choice: int) -> float:
    stated = [b.confidence for b in cast if b.confidence is not None and b.choice == choice]
    return sum(stated) / len(stated) if stated else np.nan


def _binned(signals: pd.DataFrame) -> pd.DataFrame:
    rows = signals.dropna(subset="value")
    return rows.assign(bin=np.ceil((rows["value"] * BINS).round(9)).clip(1, BINS))
