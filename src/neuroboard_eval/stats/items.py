"""What the models' answers say about the questions."""

import numpy as np
import pandas as pd
from scipy.special import bdtrc

from neuroboard_eval.answers import LETTERS
from neuroboard_eval.errors import UserError
from neuroboard_eval.stats.columns import shaped
from neuroboard_eval.stats.estimates import proportion
from neuroboard_eval.stats.frames import (
    ALL,
    LEVEL,
    MAIN_CONDITIONS,
    by_level,
    matrix,
    scored,
    single_models,
    under,
)
from neuroboard_eval.stats.inference import ratio
from neuroboard_eval.stats.power import ALPHA

HARD_SHARE = 0.7
_ITEM = ["condition", "question_id"]


def items(table: pd.DataFrame, hard_share: float = HARD_SHARE) -> pd.DataFrame:
    """Each question's difficulty and discrimination."""
    out = _judged(table, hard_share)
    if out.empty:
        return shaped("items")
    groups = single_models(under(table, *MAIN_CONDITIONS)).groupby("condition")
    discrimination = pd.concat({name: _discrimination(matrix(rows)) for name, rows in groups})
    return shaped("items", out.join(discrimination.rename("discrimination"), on=_ITEM))


def hard_items(table: pd.DataFrame, hard_share: float = HARD_SHARE) -> pd.DataFrame:
    """How many questions at least `hard_share` of the models missed."""
    counts = ["missed_by_all", "suspected_key", "hard_by_guessing"]
    categories, keys = [ALL, "modality", "subspecialty"], ["condition", *LEVEL]
    rows = by_level(_judged(table, hard_share), [*_ITEM, "hard", *counts], categories)
    out = proportion(rows, keys, "hard").join(rows.groupby(keys)[counts].sum(), on=keys)
    out["hard_by_guessing"] /= out["n"]
    names = {"total": "hard", "suspected_key": "suspected_keys"}
    return shaped("hard_items", out.rename(columns=names))


def suspected_keys(table: pd.DataFrame, hard_share: float = HARD_SHARE) -> pd.DataFrame:
    """The hard questions on which the models agree on one wrong option."""
    out = _judged(table, hard_share)
    out = out[out["suspected_key"]].sort_values("agreeing", ascending=False, kind="stable")
    return shaped("suspected_keys", out.assign(agreed_option=[LETTERS[i] for i in out["choice"]]))


def _judged(table: pd.DataFrame, hard_share: float) -> pd.DataFrame:
    if not 0 < hard_share <= 1:
        raise UserError(
            f"The share for hard items must be above 0 and at most 1, not {hard_share}."
        )
    rows = scored(single_models(under(table, *MAIN_CONDITIONS)))
    groups = rows.groupby(_ITEM)
    out = groups[["subspecialty", "modality", "has_image", "n_options"]].first()
    out = out.assign(models=groups.size(), correct=groups["right"].sum())
    wrong = rows[rows["right"] == 0].groupby([*_ITEM, "choice"]).size().reset_index(name="agreeing")
    commonest = wrong.sort_values("agreeing", kind="stable").drop_duplicates(_ITEM, keep="last")
    out = out[out["models"] > 1].reset_index().merge(commonest, how="left", on=_ITEM)

    models, missed, guess = out["models"], out["models"] - out["correct"], 1 / out["n_options"]
    agreeing = out["agreeing"].fillna(0).astype(int)
    enough = np.ceil((hard_share * models).round(9)).astype(int)
    agree_by_guessing = (out["n_options"] - 1) * bdtrc(agreeing - 1, models, guess)
    # A wrong answer without the image says nothing of the key, where the image was also shown.
    shown = out["question_id"].isin(under(out, "multimodal")["question_id"])
    blind = shown & (out["condition"] == "text")
    return out.assign(
        difficulty=missed / models,
        hard=missed >= enough,
        missed_by_all=missed == models,
        hard_by_guessing=bdtrc(enough - 1, models, 1 - guess),
        agreeing=agreeing,
        suspected_key=(agreeing >= enough) & (agree_by_guessing < ALPHA) & ~blind,
    )


def _discrimination(right: pd.DataFrame) -> pd.Series:
    """The correlation, over models, of a right answer with accuracy on the other questions."""
    rest = (right.sum() - right) / (right.count() - 1)
    right = right.where(rest.notna())
    x, y = (frame.sub(frame.mean(axis=1), axis=0).round(14) for frame in (right, rest))
    spread = ((x**2).sum(axis=1) * (y**2).sum(axis=1)) ** 0.5
    correlation = pd.Series(ratio((x * y).sum(axis=1), spread), index=right.index)
    return correlation.clip(-1, 1).where(right.count(axis=1) > 2)
