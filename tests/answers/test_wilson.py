from math import isnan

import pytest
from statsmodels.stats.proportion import proportion_confint

from neuroboard_eval.answers.wilson import wilson


@pytest.mark.parametrize(("correct", "n"), [(0, 1), (1, 1), (2, 2), (3, 10), (0, 476), (401, 476)])
def test_the_interval_agrees_with_statsmodels(correct, n):
    expected = proportion_confint(correct, n, method="wilson")
    assert wilson(correct, n) == pytest.approx(expected, abs=1e-12)


def test_the_interval_reaches_the_ends_exactly():
    assert (wilson(0, 7)[0], wilson(7, 7)[1]) == (0, 1)


def test_no_questions_give_no_interval():
    assert all(map(isnan, wilson(0, 0)))
