import numpy as np
import pytest
from scipy import stats
from statsmodels.stats.proportion import proportion_confint
from tables import row, scored, table

from neuroboard_eval.errors import UserError
from neuroboard_eval.stats.residents import residents, residents_pooled, residents_unmatched

ROWS = table(
    scored("m", [1] * 12 + [0] * 8, subspecialty="Pédiatrie"),
    [row("m", "other", "A", subspecialty="Pain")],
)


def test_a_supplied_mean_is_a_fixed_figure():
    out = residents(ROWS, {" PE\u0301DIATRIE ": 0.8})
    assert list(out["level"]) == ["all", "Pédiatrie"]
    low, high = proportion_confint(12, 20, method="wilson")
    p = 2 * stats.binom.cdf(12, 20, 0.8) - stats.binom.pmf(12, 20, 0.8)
    for one in out.itertuples():
        expected = (20, -0.2, low - 0.8, high - 0.8, p)
        assert (one.n, one.difference, one.ci_low, one.ci_high, one.p) == pytest.approx(expected)


def test_the_overall_mean_is_weighted_by_the_banks_questions():
    out = residents_pooled(ROWS, {"Pédiatrie": 0.5, "Pain": 1})
    assert out["resident_accuracy"][0] == pytest.approx(11 / 21)


def test_labels_that_match_nothing_are_reported_from_both_sides():
    out = residents_unmatched(ROWS, {"pédiatrie": 0.8, "Spine": 0.7})
    assert out[["label", "only_in"]].to_numpy().tolist() == [["Spine", "means"], ["Pain", "bank"]]


def test_human_accuracy_is_paired_by_question():
    rng = np.random.default_rng(0)
    people = rng.beta(1.5, 1, 1000)
    right = rng.random(1000) < people + 0.03
    rows = [row("m", i, "BA"[int(right[i])], human_accuracy=people[i]) for i in range(1000)]
    (one,), test = residents(table(rows)).itertuples(), stats.ttest_rel(right * 1.0, people)
    assert (one.ci_low, one.ci_high) == pytest.approx(tuple(test.confidence_interval()), abs=1e-3)
    assert stats.norm.isf(one.p / 2) == pytest.approx(abs(test.statistic), abs=0.1)


def test_three_right_answers_prove_nothing():
    (one,) = residents(table(scored("m", [1] * 3, human_accuracy=0.7))).itertuples()
    assert one.ci_low < 0
    assert one.p == pytest.approx(0.7**3)


@pytest.mark.parametrize("means", [{"Pain": 74}, {"Pain": 0.7, "pain": 0.6}])
def test_percentages_and_contradictions_are_refused(means):
    with pytest.raises(UserError, match="(?i)pain"):
        residents(ROWS, means)
