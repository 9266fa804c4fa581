"""What a number of questions can show. Plain Python, so that a dry run starts at once."""

from math import nan, sqrt
from statistics import NormalDist

ALPHA = 0.05


def smallest_detectable(n: int, discordance: float = 0.2) -> float:
    """The smallest difference in accuracy that McNemar's test finds 80% of the time.

    It solves Connor's (1987) sample size formula for the difference. Not a number where `n`
    questions are too few to show any.

    Args:
        n: The questions that both sides answer.
        discordance: The share of them that exactly one side gets right.
    """
    z_alpha, z_power = NormalDist().inv_cdf(1 - ALPHA / 2), NormalDist().inv_cdf(0.8)
    if n <= z_alpha**2:
        return nan
    root = sqrt(n + z_power**2 - z_alpha**2)
    factor = (z_alpha * sqrt(n) + z_power * root) / (n + z_power**2)
    # A difference cannot exceed the discordance, so a large one brings its own.
    return factor * sqrt(max(discordance, factor**2))
