import numpy as np
import pytest
from scipy.stats import f_oneway
from statsmodels.stats.contingency_tables import cochrans_q
from statsmodels.stats.multitest import multipletests
from tables import scored, table

from neuroboard_eval.errors import UserError
from neuroboard_eval.stats import models

ENSEMBLE_STUDY = {"Mistral": 133, "Gemini": 138, "Claude": 142, "AtlasGPT": 145, "ensemble": 146}
PUBLISHED = {
    ("Gemini", "Mistral"): 0.3302601729,
    ("Claude", "Mistral"): 0.0604165219,  # The paper's 0.0628 drops one of Claude's rows.
    ("AtlasGPT", "Mistral"): 0.0077584909,
    ("Mistral", "ensemble"): 0.0031690629,
    ("Claude", "Gemini"): 0.3562079582,
    ("AtlasGPT", "Gemini"): 0.0809571913,
    ("Gemini", "ensemble"): 0.0399514968,
    ("AtlasGPT", "Claude"): 0.3966349897,
    ("Claude", "ensemble"): 0.2400133133,
    ("AtlasGPT", "ensemble"): 0.7360656439,
}


def ensemble_study():
    marks = {name: [1] * right + [0] * (150 - right) for name, right in ENSEMBLE_STUDY.items()}
    return table(*(scored(name, marks[name], kind="recorded") for name in marks))


def assert_published_anova(out):
    (one,) = out.itertuples()
    assert (one.df_between, one.df_within) == (4, 745)
    assert (one.ss_between, one.ss_within, one.anova_f, one.anova_p) == pytest.approx(
        (0.765333, 42.41333, 3.360814, 0.0097233), rel=1e-5
    )


def test_the_ensemble_studys_figures_are_reproduced():
    assert_published_anova(models.omnibus(ensemble_study()))
    assert models.omnibus_with_ensembles(ensemble_study()).empty
    pairs = models.pairwise(ensemble_study()).set_index(["model_a", "model_b"])
    assert pairs["p_t_test"].to_dict() == pytest.approx(PUBLISHED, abs=1e-10)
    assert list(pairs["p_t_bonferroni"]) == list(np.minimum(10 * pairs["p_t_test"], 1))


def test_a_real_ensemble_enters_only_the_labelled_anova():
    rows = ensemble_study()
    rows.loc[rows["model"] == "ensemble", "kind"] = "ensemble"
    assert models.omnibus(rows)["models"][0] == 4
    assert_published_anova(models.omnibus_with_ensembles(rows))


def test_eight_discordant_pairs_in_a_hundred():
    rows = table(scored("x", [1] * 78 + [0] * 22), scored("y", [1] * 70 + [0] * 30))
    (pair,) = models.pairwise(rows).itertuples()
    assert (pair.model_a, pair.only_a, pair.only_b) == ("x", 8, 0)
    assert (pair.difference, pair.p) == pytest.approx((0.08, 0.00390625))
    assert 0 < pair.ci_low < 0.08 < pair.ci_high


def test_a_pair_uses_only_the_questions_that_both_have():
    rows = table(scored("a", [1, None, 1, 0]), scored("b", [0, 1, 1]), scored("c", [None]))
    out = models.pairwise(rows)
    assert list(out["n"]) == [2, 0, 0]
    assert (out["difference"][0], out["accuracy_b"][0], out["p_holm"][0]) == (0.5, 0.5, 0.5)
    assert out.loc[1:, ["difference", "ci_low", "p", "p_holm"]].isna().all(axis=None)


def test_omnibus_and_holm_match_the_references():
    right = (np.random.default_rng(0).random((80, 4)) < [0.5, 0.6, 0.7, 0.8]).astype(int)
    rows = table(*(scored(f"m{i}", marks) for i, marks in enumerate(right.T)))
    (one,), q = models.omnibus(rows).itertuples(), cochrans_q(right)
    assert (one.cochran_q, one.p) == pytest.approx((q.statistic, q.pvalue))
    assert (one.anova_f, one.anova_p) == pytest.approx(tuple(f_oneway(*right.T)))
    pairs = models.pairwise(rows)
    assert list(pairs["p_holm"]) == pytest.approx(multipletests(pairs["p"], method="holm")[1])


@pytest.mark.parametrize(("n", "equivalent"), [(10, False), (200, True)])
def test_identical_models_are_equivalent_only_on_enough_questions(n, equivalent):
    rows = table(scored("a", [1] * n), scored("b", [1] * n))
    (pair,) = models.pairwise(rows, margin=0.05).itertuples()
    assert (pair.difference, pair.p, pair.equivalent) == (0, 1, equivalent)
    assert models.omnibus(rows)["p"][0] == 1
    assert models.pairwise(rows)["equivalent"].isna().all()


def test_a_margin_in_points_is_refused():
    with pytest.raises(UserError, match="0.05 is 5 points"):
        models.pairwise(ensemble_study(), margin=5)
