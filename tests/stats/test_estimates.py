import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm

from neuroboard_eval.stats.estimates import contrast, proportion


def panel(after, before):
    questions, models = np.indices(after.shape)
    columns = {"question_id": questions, "model": models, "right": after, "baseline_right": before}
    return pd.DataFrame({name: v.ravel().astype(int) for name, v in columns.items()}).assign(one=1)


def test_copies_of_a_model_add_nothing():
    after, before = np.random.default_rng(0).random((2, 60, 1)) < 0.7
    alone, copied = panel(after, before), panel(after.repeat(8, axis=1), before.repeat(8, axis=1))
    for estimate, columns in ((proportion, ["share"]), (contrast, ["difference", "p"])):
        columns += ["n", "ci_low", "ci_high"]
        expected = estimate(alone, ["one"])[columns].to_numpy()
        assert estimate(copied, ["one"])[columns].to_numpy() == pytest.approx(expected)


def test_pooled_intervals_match_cluster_robust_regression_on_uneven_clusters():
    rng = np.random.default_rng(1)
    after, before = rng.normal(size=(2, 1500, 1)) + rng.normal(size=(2, 1500, 6)) < 0.5
    rows = panel(after, before).sample(frac=0.8, random_state=0)
    for estimate, y in ((proportion, rows.right), (contrast, rows.right - rows.baseline_right)):
        fit = sm.OLS(y, rows["one"]).fit(cov_type="cluster", cov_kwds={"groups": rows.question_id})
        limits = estimate(rows, ["one"])[["ci_low", "ci_high"]].to_numpy()
        assert limits == pytest.approx(fit.conf_int().to_numpy(), abs=3e-4)


def test_models_that_are_all_right_count_once_a_question():
    right = np.ones((5, 10))
    assert proportion(panel(right, right), ["one"])["ci_low"][0] == pytest.approx(0.5655, abs=1e-4)
