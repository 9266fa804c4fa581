"""Intervals and tests on counts. Each takes arrays, and counts need not be whole."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import betainc, ndtr

from neuroboard_eval.answers.wilson import Z95, wilson

Floats = NDArray[np.float64]


def floats(*arrays: Any) -> tuple[Floats, ...]:
    """The arguments as float arrays of one shape."""
    return tuple(np.broadcast_arrays(*(np.asarray(array, dtype=float) for array in arrays)))


def ratio(top: ArrayLike, bottom: ArrayLike) -> Floats:
    """The quotient, or not a number where `bottom` is 0."""
    top, bottom = floats(top, bottom)
    quotient = np.full(top.shape, np.nan)
    np.divide(top, bottom, out=quotient, where=bottom != 0)
    return quotient


def wilson_limits(hits: ArrayLike, n: ArrayLike) -> tuple[Floats, Floats]:
    """The same 95% interval that the logs show, for many proportions."""
    counts = zip(*(array.tolist() for array in floats(hits, n)), strict=True)
    limits = np.array([wilson(*pair) for pair in counts]).reshape(-1, 2)
    return limits[:, 0], limits[:, 1]


def excess_p(hits: ArrayLike, n: ArrayLike, chance: ArrayLike) -> Floats:
    """One-sided binomial mid-p: P(more hits) + P(as many) / 2."""
    hits, n, chance = floats(hits, n, chance)
    misses = n - hits
    as_many_or_more = np.where(hits > 0, betainc(hits, misses + 1, chance), 1)
    more = np.where(misses > 0, betainc(hits + 1, misses, chance), 0)
    return np.where(n > 0, (as_many_or_more + more) / 2, np.nan)


def binomial_p(hits: ArrayLike, n: ArrayLike, chance: ArrayLike) -> Floats:
    """Two-sided binomial mid-p: twice the smaller tail."""
    hits, n, chance = floats(hits, n, chance)
    smaller = np.minimum(excess_p(hits, n, chance), excess_p(n - hits, n, 1 - chance))
    return np.asarray(np.minimum(2 * smaller, 1))


def mcnemar_p(gained: ArrayLike, lost: ArrayLike, n: ArrayLike) -> Floats:
    """McNemar's mid-p test (Fagerland, Lydersen and Laake 2013). Equal counts give 1."""
    gained, lost, n = floats(gained, lost, n)
    p = np.where(gained == lost, 1, binomial_p(gained, gained + lost, 0.5))
    return np.where(n > 0, p, np.nan)


def tango_limits(gained: ArrayLike, lost: ArrayLike, n: ArrayLike) -> tuple[Floats, Floats]:
    """Tango's (1998) 95% score interval for the paired difference (gained - lost) / n."""
    gained, lost, n = floats(gained, lost, n)
    # The lower limit is the upper one of the mirrored table, so one bisection finds both.
    ahead, behind = np.stack([lost, gained]), np.stack([gained, lost])
    inside, outside = ratio(ahead - behind, n), np.ones(ahead.shape)
    for _ in range(45):
        middle = (inside + outside) / 2
        rejected = _tango_score(ahead, behind, n, middle) < -Z95
        inside, outside = np.where(rejected, inside, middle), np.where(rejected, middle, outside)
    limit = np.where(n > 0, outside, np.nan)
    return -limit[0], limit[1]


def equivalence_p(gained: ArrayLike, lost: ArrayLike, n: ArrayLike, margin: float) -> Floats:
    """Two one-sided score tests that the paired difference lies within the margin."""
    gained, lost, n, bound = floats(gained, lost, n, margin)
    scores = _tango_score(gained, lost, n, bound), _tango_score(lost, gained, n, bound)
    return np.asarray(ndtr(np.maximum(*scores)))


def holm(p: ArrayLike) -> Floats:
    """Holm's correction of one family. Tests that could not be made do not count."""
    (p,) = floats(p)
    order = np.argsort(p)[: np.count_nonzero(~np.isnan(p))]
    corrected = np.full(p.shape, np.nan)
    corrected[order] = np.maximum.accumulate(p[order] * np.arange(len(order), 0, -1)).clip(max=1)
    return corrected


def _tango_score(gained: Floats, lost: Floats, n: Floats, difference: Floats) -> Floats:
    slope = (2 * n - gained + lost) * difference - gained - lost
    spread = difference * (1 - difference)
    # The likeliest share of lost questions, were `difference` the truth.
    share_lost = ratio(np.sqrt(np.maximum(slope**2 + 8 * n * lost * spread, 0)) - slope, 4 * n)
    variance = np.maximum(n * (2 * share_lost + spread), 0)
    return ratio(gained - lost - n * difference, np.sqrt(variance))
