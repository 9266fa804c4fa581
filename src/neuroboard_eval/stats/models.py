"""Models against each other under one condition."""

import numpy as np
import pandas as pd
from scipy.special import chdtrc

from neuroboard_eval.stats.classical import anova, pooled_t_p
from neuroboard_eval.stats.columns import shaped
from neuroboard_eval.stats.estimates import corrected, paired_test, with_equivalence
from neuroboard_eval.stats.frames import RUN, matrix, single_models
from neuroboard_eval.stats.inference import Floats, ratio
from neuroboard_eval.stats.power import ALPHA
from neuroboard_eval.stats.ranking import shared, standings


def pairwise(table: pd.DataFrame, margin: float | None = None) -> pd.DataFrame:
    """Every two models, on the questions that both have."""
    if table.empty:
        return shaped("pairwise")
    groups = table.groupby("condition")
    out = pd.concat([_pairs(rows).assign(condition=c) for c, rows in groups], ignore_index=True)
    out = out.assign(
        **paired_test(out["gained"], out["lost"], out["n"]),
        accuracy_a=ratio(out["right_a"], out["n"]),
        accuracy_b=ratio(out["right_b"], out["n"]),
        only_a=out["gained"],
        only_b=out["lost"],
        p_t_test=pooled_t_p(out["right_a"], out["right_b"], out["n"]),
    )
    tests = out.groupby("condition")["p"].transform("count")
    out["p_t_bonferroni"] = np.minimum(out["p_t_test"] * tests, 1)
    return shaped("pairwise", with_equivalence(corrected(out, ["condition"]), margin))


def ranking(table: pd.DataFrame) -> pd.DataFrame:
    """The models in order, on the questions that all ranked models have."""
    out, pairs = standings(table), pairwise(table)
    clear = pairs.loc[pairs["p_holm"] < ALPHA, ["condition", "model_a", "model_b", "difference"]]
    beaten = {(c, a, b) if lead > 0 else (c, b, a) for c, a, b, lead in clear.to_numpy()}
    best = out.groupby("condition")["model"].first()
    out["behind_best"] = [(c, best[c], model) in beaten for c, model in out[RUN].to_numpy()]
    return shaped("ranking", out)


def omnibus(table: pd.DataFrame) -> pd.DataFrame:
    """Whether the models differ at all: Cochran's Q, and the studies' one-way ANOVA."""
    rows = []
    for condition, group in single_models(table).groupby("condition"):
        right = shared(matrix(group)).to_numpy()
        if right.shape[1] > 1:
            rows.append({"condition": condition, **_cochran(right), **anova(right)})
    return shaped("omnibus", rows)


def omnibus_with_ensembles(table: pd.DataFrame) -> pd.DataFrame:
    """The ensemble study's ANOVA, which counts an ensemble as a group beside its members."""
    ensembles, rows = table.loc[table["kind"] == "ensemble", "model"].unique(), []
    for condition, group in table.groupby("condition"):
        right = shared(matrix(group))
        if right.shape[1] > 1 and right.columns.isin(ensembles).any():
            rows.append({"condition": condition, **anova(right.to_numpy())})
    return shaped("omnibus_with_ensembles", rows)


def _pairs(rows: pd.DataFrame) -> pd.DataFrame:
    marks = matrix(rows)
    has, right = marks.notna().to_numpy(float), marks.fillna(0).to_numpy()
    a, b = np.triu_indices(marks.shape[1], 1)
    n, right_of, both = (
        (x.T @ y).astype(int) for x, y in ((has, has), (right, has), (right, right))
    )
    return pd.DataFrame(
        {
            "model_a": marks.columns[a],
            "model_b": marks.columns[b],
            "n": n[a, b],
            "right_a": right_of[a, b],
            "right_b": right_of[b, a],
            "gained": right_of[a, b] - both[a, b],
            "lost": right_of[b, a] - both[a, b],
        }
    )


def _cochran(right: Floats) -> dict[str, float]:
    n, models = right.shape
    by_model, by_question = right.sum(axis=0), right.sum(axis=1)
    disagreement = (by_question * (models - by_question)).sum()
    spread = models * (by_model**2).sum() - by_model.sum() ** 2
    # Models that never disagree give no evidence of a difference, as in McNemar's test.
    q = (models - 1) * spread / disagreement if disagreement else 0.0 if n else np.nan
    return {"cochran_q": q, "p": chdtrc(models - 1, q)}
