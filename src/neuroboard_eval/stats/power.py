"""What a number of questions can show. Plain Python, so that a dry run starts at once."""

from math import nan, sqrt
from statistics import NormalDist

ALPHA = 0.05


def smallest_detectable(
    n: int, discordance: float = 0.2, *, alpha: float = ALPHA, power: float = 0.8
) -> float:
    """The smallest difference in accuracy that McNemar's test finds with this power.

    It solves Connor's (1987) sample size formula for the difference. Not a number where `n`
    questions are too few to show any.

    Args:
        n: The questions that both sides answer.
        discordance: The share of them that exactly one side gets right.
        alpha: The two-sided level of the test.
        power: How often the test should find the difference.
    """
    z_alpha, z_power = NormalDist().inv_cdf(1 - alpha / 2), NormalDist().inv_cdf(power)
    if n <= z_alpha**2:
        return nan
    root = sqrt(n + z_power**2 - z_alpha**2)
    factor = (z_alpha * sqrt(n) + z_power * root) / (n + z_power**2)
    # A difference cannot exceed the discordance, so a large one brings its own.
    return factor * sqrt(max(discordance, factor**2))
