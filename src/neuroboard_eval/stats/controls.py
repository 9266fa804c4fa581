"""The controls that take away the stem, or swap the image."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from neuroboard_eval.stats.columns import shaped
from neuroboard_eval.stats.conditions import paired
from neuroboard_eval.stats.estimates import contrast, corrected, proportion
from neuroboard_eval.stats.frames import scored, single_models, under
from neuroboard_eval.stats.inference import excess_p, ratio
from neuroboard_eval.stats.power import ALPHA

FEWEST_QUESTIONS = 10


def verdicts(findings: Mapping[str, pd.Series], otherwise: str, n: pd.Series) -> np.ndarray:
    """The first finding that holds. On a handful of questions, finding none clears nobody."""
    cases = {**findings, "too few questions": n < FEWEST_QUESTIONS}
    return np.select([case.to_numpy(bool) for case in cases.values()], list(cases), otherwise)


def options_only(table: pd.DataFrame) -> pd.DataFrame:
    """Whether a model beats guessing without the stem."""
    rows = scored(single_models(under(table, "options_only"))).sort_values("question_id")
    # A model may well decline a question that it cannot see, which would hide its lucky streak.
    guess = (1 / rows["n_options"]).where(rows["choice"].notna())
    groups = rows.assign(chance=1 / rows["n_options"], guess=guess).groupby("model")
    out = proportion(rows, ["model"]).set_index("model")
    answered = groups["guess"].count()
    out = out.assign(
        accuracy=out["share"],
        chance=groups["chance"].mean(),
        answered=answered,
        accuracy_answered=ratio(out["total"], answered),
        commonest_key_share=rows.groupby(["model", "key"]).size().groupby("model").max() / out["n"],
        p=excess_p(out["total"], answered, groups["guess"].mean()),
    )
    out = corrected(out.reset_index())
    findings = {"above chance": out["p_holm"] < ALPHA}
    out["verdict"] = verdicts(findings, "not shown to be above chance", out["answered"])
    return shaped("options_only", out)


def image_use(table: pd.DataFrame) -> pd.DataFrame:
    """Whether a model reads the image, or gains as much from an unrelated one."""
    table, keys = under(table, "text", "multimodal", "wrong_image"), ["model", "question_id"]
    reading = under(paired(table, against="wrong_image"), "multimodal")
    any_image = under(paired(table, against="text"), "wrong_image").merge(reading[keys])
    without_text = reading[~reading["model"].isin(any_image["model"])]
    reading = pd.concat([reading.merge(any_image[keys]), without_text], ignore_index=True)

    out = contrast(reading, ["model"]).set_index("model")
    out = out.join(contrast(any_image, ["model"]).set_index("model").add_prefix("any_image_"))
    out = out.assign(
        text_accuracy=out["any_image_baseline_accuracy"],
        wrong_image_accuracy=out["baseline_accuracy"],
        multimodal_accuracy=out["accuracy"],
        changed=reading.groupby("model")["changed"].mean(),
    )
    findings = {
        verdict: (out[f"{prefix}difference"] > 0) & (out[f"{prefix}p_holm"] < ALPHA)
        for verdict, prefix in (("reads the image", ""), ("benefits from any image", "any_image_"))
    }
    out["verdict"] = verdicts(findings, "not shown to read the image", out["n"])
    return shaped("image_use", out.reset_index())
