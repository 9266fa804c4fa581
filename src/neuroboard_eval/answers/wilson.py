"""The Wilson score interval, in plain Python so that a log's metrics need no SciPy."""

from math import nan, sqrt
from statistics import NormalDist

Z95 = NormalDist().inv_cdf(0.975)


def wilson(correct: float, n: float) -> tuple[float, float]:
    """The 95% interval of a proportion (Wilson 1927). Not a number where n is 0."""
    if n == 0:
        return nan, nan
    centre = (correct + Z95**2 / 2) / (n + Z95**2)
    half = Z95 * sqrt(correct * (n - correct) / n + Z95**2 / 4) / (n + Z95**2)
    return (0.0 if correct == 0 else centre - half), (1.0 if correct == n else centre + half)
