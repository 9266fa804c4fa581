"""The two studies' own tests, from counts of right answers. Empty where nothing varies."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import fdtrc, stdtr

from neuroboard_eval.stats.inference import Floats, floats, ratio


def pooled_t_p(right_a: ArrayLike, right_b: ArrayLike, n: ArrayLike) -> Floats:
    """Student's unpaired test of two groups of `n`, as in the ensemble study."""
    a, b, n = floats(right_a, right_b, n)
    return _t_p(a - b, n * (_variance(a, n) + _variance(b, n)), 2 * n - 2)


def welch_p(right_a: ArrayLike, right_b: ArrayLike, n: ArrayLike) -> Floats:
    """Welch's unpaired test of two groups of `n`, as in the board study's ablation."""
    a, b, n = floats(right_a, right_b, n)
    first, second = _variance(a, n), _variance(b, n)
    df = (n - 1) * ratio((first + second) ** 2, first**2 + second**2)
    return _t_p(a - b, n * (first + second), df)


def paired_t_p(gained: ArrayLike, lost: ArrayLike, n: ArrayLike) -> Floats:
    """The paired t-test, as in the board study's comparison of images with text."""
    gained, lost, n = floats(gained, lost, n)
    return _t_p(gained - lost, ratio(n * (gained + lost) - (gained - lost) ** 2, n - 1), n - 1)


def anova(right: Floats) -> dict[str, float]:
    """One-way ANOVA of a questions-by-models matrix of 0 and 1."""
    n, models = right.shape
    totals = right.sum(axis=0)
    between = float(ratio(((totals - totals.mean()) ** 2).sum(), n))
    within = float(ratio((totals * (n - totals)).sum(), n))
    df_between, df_within = models - 1, models * max(n - 1, 0)
    f = float(ratio(between * df_within, within * df_between))
    return {
        "anova_f": f,
        "anova_p": float(fdtrc(df_between, df_within, f)),
        "models": models,
        "n": n,
        "df_between": df_between,
        "df_within": df_within,
        "ss_between": between,
        "ss_within": within,
    }


def _variance(right: Floats, n: Floats) -> Floats:
    return ratio(right * (n - right), n * (n - 1))


def _t_p(total: Floats, variance_of_total: Floats, df: Floats) -> Floats:
    return np.asarray(2 * stdtr(df, -np.abs(ratio(total, np.sqrt(variance_of_total)))))
