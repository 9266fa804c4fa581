import subprocess
import sys
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import optimize, stats
from statsmodels.stats.contingency_tables import mcnemar
from statsmodels.stats.multitest import multipletests
from statsmodels.stats.proportion import proportion_confint

from neuroboard_eval.stats import classical, inference, smallest_detectable

quick = settings(derandomize=True, max_examples=40, deadline=None)
count = st.integers(0, 60)


@quick
@given(count, st.integers(1, 60))
def test_wilson_matches_statsmodels(right, wrong):
    expected = proportion_confint(right, right + wrong, method="wilson")
    assert np.ravel(inference.wilson_limits([right], [right + wrong])) == pytest.approx(expected)


@quick
@given(count, count)
def test_mid_p_is_the_exact_test_less_the_observed_table(gained, lost):
    exact = mcnemar([[5, gained], [lost, 5]], exact=True).pvalue
    expected = 1 if gained == lost else exact - stats.binom.pmf(gained, gained + lost, 0.5)
    assert inference.mcnemar_p(gained, lost, gained + lost + 10) == pytest.approx(expected, 1e-9)


@quick
@given(count, st.integers(1, 60), st.floats(0.05, 0.95))
def test_binomial_tail_matches_scipy(hits, misses, chance):
    binomial = stats.binom(hits + misses, chance)
    expected = binomial.sf(hits) + binomial.pmf(hits) / 2
    assert inference.excess_p(hits, hits + misses, chance) == pytest.approx(expected)


@pytest.mark.parametrize(("gained", "lost", "n"), [(8, 3, 100), (1, 7, 21), (40, 55, 476)])
def test_tango_limits_are_where_a_numerically_fitted_score_test_rejects(gained, lost, n):
    def score(difference):
        def deviance(share):
            cells = [share + difference, share, 1 - 2 * share - difference]
            return -np.dot([gained, lost, n - gained - lost], np.log(cells))

        bounds = max(0, -difference), (1 - difference) / 2
        share = optimize.minimize_scalar(deviance, bounds=bounds, options={"xatol": 1e-10}).x
        variance = 2 * share + difference - difference**2
        return (gained - lost - n * difference) / np.sqrt(n * variance)

    low, high = inference.tango_limits(gained, lost, n)
    assert [score(low), score(high)] == pytest.approx([1.959964, -1.959964], abs=1e-4)
    margin = max(-low, high)
    assert inference.equivalence_p(gained, lost, n, margin) == pytest.approx(0.025)


@quick
@given(count, count, count)
def test_tango_limits_hold_the_estimate_and_stay_in_range(gained, lost, agreed):
    n = gained + lost + agreed
    low, high = inference.tango_limits(gained, lost, n)
    if n == 0:
        assert np.isnan([low, high]).all()
    else:
        assert -1 <= low <= (gained - lost) / n <= high <= 1
        assert low < high


def test_no_discordant_pair_still_leaves_doubt():
    reach = 1.959964**2 / (50 + 1.959964**2)
    assert inference.tango_limits(0, 0, 50) == pytest.approx((-reach, reach))


@quick
@given(st.lists(st.floats(0, 1), min_size=1, max_size=12))
def test_holm_matches_statsmodels_and_skips_tests_never_made(p):
    # statsmodels collects garbage at each call, which takes most of a second in a whole suite.
    with np.errstate(divide="ignore"), patch("gc.collect"):
        expected = multipletests(p, method="holm")[1]
    assert inference.holm([np.nan, *p]) == pytest.approx([np.nan, *expected], nan_ok=True)


@quick
@given(*[st.integers(1, 40)] * 4)
def test_t_tests_match_scipy(both, gained, lost, neither):
    a, b = np.repeat([[1, 1], [1, 0], [0, 1], [0, 0]], [both, gained, lost, neither], axis=0).T
    totals = a.sum(), b.sum(), len(a)
    assert classical.pooled_t_p(*totals) == pytest.approx(stats.ttest_ind(a, b).pvalue)
    assert classical.welch_p(*totals) == pytest.approx(stats.ttest_ind(a, b, equal_var=False)[1])
    assert classical.paired_t_p(gained, lost, len(a)) == pytest.approx(stats.ttest_rel(a, b)[1])


@pytest.mark.parametrize(("n", "discordance"), [(476, 0.2), (150, 0.1), (40, 0.5)])
def test_the_smallest_detectable_difference_is_found_four_times_in_five(n, discordance):
    difference = smallest_detectable(n, discordance)
    gained, lost = np.indices((n // 2 + 15, n // 2 + 15))
    chance = stats.binom.pmf(gained + lost, n, discordance)
    chance *= stats.binom.pmf(gained, gained + lost, (1 + difference / discordance) / 2)
    power = chance[inference.mcnemar_p(gained, lost, n) < 0.05].sum()
    assert 0.78 < power < 0.85


def test_a_few_questions_detect_nothing_and_agreement_is_no_free_power():
    assert np.isnan([smallest_detectable(n) for n in (0, 1, 3)]).all()
    assert all(0 < smallest_detectable(n, 0) <= 1 for n in range(4, 30))
    assert smallest_detectable(100, 0) > 0.05


def test_planning_a_study_needs_no_heavy_library():
    code = "import sys; from neuroboard_eval.stats import smallest_detectable; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"numpy", "pandas", "scipy"} & set(loaded)
