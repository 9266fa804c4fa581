"""Any condition against its baseline, paired by question within a model."""

import pandas as pd

from neuroboard_eval.bank.model import PARTS
from neuroboard_eval.stats.classical import paired_t_p, welch_p
from neuroboard_eval.stats.columns import shaped
from neuroboard_eval.stats.estimates import contrast, with_equivalence
from neuroboard_eval.stats.frames import LEVEL, RUN, by_level, scored, single_models, under
from neuroboard_eval.stats.inference import wilson_limits

_PART_OF = {f"{change}_{part}": part for change in ("no", "wrong") for part in PARTS}


def paired(table: pd.DataFrame, against: str | None = None) -> pd.DataFrame:
    """The rows whose model also has the question under the baseline, or else under `against`.

    They gain `right`, `baseline_right` and whether the answer `changed`.
    """
    rows = scored(single_models(table))
    rows = rows.assign(choice=rows["choice"].fillna(-1), baseline=against or rows["baseline"])
    names = {"condition": "baseline", "right": "baseline_right", "choice": "baseline_choice"}
    baselines = rows[["model", "question_id", *names]].rename(columns=names)
    rows = rows[rows["baseline"].notna() & (rows["baseline"] != rows["condition"])]
    pairs = rows.astype({"baseline": object}).merge(
        baselines.astype({"baseline": object}), on=["model", "question_id", "baseline"]
    )
    return pairs.assign(changed=(pairs["choice"] != pairs["baseline_choice"]).astype(int))


def conditions(table: pd.DataFrame, margin: float | None = None) -> pd.DataFrame:
    """Each model's change from the baseline. The family is the models of one condition."""
    pairs = paired(table)
    out = contrast(pairs, [*RUN, "baseline"], ["condition"])
    out = out.join(pairs.groupby(RUN)["changed"].sum(), on=RUN)
    out = out.join(table.groupby(RUN)["missing"].sum(), on=RUN)
    out["changed_ci_low"], out["changed_ci_high"] = wilson_limits(out["changed"], out["n"])
    out = out.assign(
        changed=out["changed"] / out["n"],
        whole_bank_difference=_over_whole_bank(out, table),
        p_paired_t=paired_t_p(out["gained"], out["lost"], out["n"]),
        p_welch=welch_p(out["correct"], out["baseline_correct"], out["n"]),
    )
    return shaped("conditions", with_equivalence(out, margin))


def conditions_pooled(table: pd.DataFrame) -> pd.DataFrame:
    """The change over all models, clustered by question."""
    pairs, keys = paired(table), ["condition", "baseline"]
    out = contrast(pairs, keys).join(pairs.groupby(keys)["changed"].mean(), on=keys)
    out["whole_bank_difference"] = _over_whole_bank(out, table)
    return shaped("conditions_pooled", out)


def images_by_category(table: pd.DataFrame) -> pd.DataFrame:
    """What the image adds for each model, by modality and by subspecialty."""
    out = contrast(_image_pairs(table), ["model", *LEVEL], ["category"])
    out["p_paired_t"] = paired_t_p(out["gained"], out["lost"], out["n"])
    return shaped("images_by_category", out)


def images_pooled(table: pd.DataFrame) -> pd.DataFrame:
    """What the image adds over all models, by modality and by subspecialty."""
    return shaped("images_pooled", contrast(_image_pairs(table), LEVEL, ["category"]))


def _image_pairs(table: pd.DataFrame) -> pd.DataFrame:
    pairs = paired(under(table, "text", "multimodal"))
    keep = ["model", "question_id", "right", "baseline_right"]
    return by_level(under(pairs, "multimodal"), keep, ["modality", "subspecialty"])


def _over_whole_bank(out: pd.DataFrame, table: pd.DataFrame) -> pd.Series:
    """A question without the part cannot change, so the difference shrinks by their share."""
    labelled = under(table, "text").drop_duplicates("question_id")["parts"]
    shares = {part: pd.Series([part in its for its in labelled]).mean() for part in PARTS}
    return out["difference"] * out["condition"].map(_PART_OF).map(shares).astype(float)
