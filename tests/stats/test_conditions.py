import pytest
from scipy import stats
from tables import row, scored, table

from neuroboard_eval.stats import ablation, conditions


def test_an_ablation_is_compared_on_its_own_questions():
    before, after = [1] * 8 + [0, 0], [0] * 5 + [1, 1, 1, 1, 0]
    rows = table(scored("m", before + [0] * 10), scored("m", after, condition="no_labs"))
    rows["parts"] = [("labs",) * (int(id[1:]) < 10) for id in rows["question_id"]]
    (one,) = conditions.conditions(rows).itertuples()
    assert (one.n, one.gained, one.lost, one.baseline) == (10, 1, 5, "text")
    assert (one.baseline_accuracy, one.accuracy, one.difference) == pytest.approx((0.8, 0.4, -0.4))
    assert (one.whole_bank_difference, one.changed) == pytest.approx((-0.2, 0.6))
    assert one.p_paired_t == pytest.approx(stats.ttest_rel(before, after).pvalue)
    assert one.p_welch == pytest.approx(stats.ttest_ind(before, after, equal_var=False).pvalue)


def test_a_partial_ablation_does_not_shrink_the_whole_bank_drop():
    rows = table(
        *(scored(model, [1] * 20) for model in "ab"),
        scored("a", [0] * 4, condition="no_exam"),
        scored("b", [0, 0, None], condition="no_exam"),
    )
    rows["parts"] = [("exam",) * (int(id[1:]) < 10) for id in rows["question_id"]]
    assert list(conditions.conditions(rows)["whole_bank_difference"]) == [-0.5, -0.5]


def test_one_wrong_answer_for_another_is_a_change():
    casts = {"text": "BB?A", "wrong_history": "CB??"}
    rows = [row("m", i, c, condition=name) for name in casts for i, c in enumerate(casts[name])]
    assert conditions.conditions(table(rows))["changed"][0] == 0.5


def test_any_condition_meets_its_own_baseline_and_holm_stays_within_it():
    rows = table(
        *(scored(model, [1] * 6) for model in "ab"),
        *(scored(model, [0] * 6, condition="spanish") for model in "abc"),
        scored("a", [1] * 6, condition="terse", baseline="spanish"),
    )
    out = conditions.conditions(rows)
    assert out[["model", "condition", "difference"]].to_numpy().tolist() == [
        ["a", "spanish", -1],
        ["b", "spanish", -1],
        ["a", "terse", 1],
    ]
    assert list(out["p_holm"]) == pytest.approx([2 / 64, 2 / 64, 1 / 64])
    assert out["whole_bank_difference"].isna().all()
    pooled = conditions.conditions_pooled(rows).iloc[0]
    assert (pooled["models"], pooled["n"], pooled["p"]) == pytest.approx((2, 6, 1 / 64))


def test_images_help_in_one_modality_and_hurt_in_another():
    rows = table(
        row(model, f"{modality}{i}", cast, condition=condition, modality=modality, has_image=True)
        for modality, casts in {"CT": "BA", "MRI": "AB"}.items()
        for condition, cast in zip(("text", "multimodal"), casts, strict=True)
        for model in "ab"
        for i in range(8)
    )
    out = conditions.images_pooled(rows)
    assert out[["level", "n", "difference"]].to_numpy().tolist() == [["CT", 8, 1], ["MRI", 8, -1]]
    assert list(conditions.images_by_category(rows)["p_holm"]) == pytest.approx([4 / 256] * 4)


def test_parts_are_ranked_and_contrasted_on_shared_questions():
    rows = table(
        scored("m", [1] * 20),
        scored("m", [0] * 12 + [1] * 8, condition="no_history"),
        scored("m", [0] + [1] * 9, condition="no_labs"),
        scored("m", [0] * 20, condition="options_only"),
    )
    rows["parts"] = [("history", "labs")[: 1 + (int(id[1:]) < 10)] for id in rows["question_id"]]
    out = ablation.ablation_ranking(rows)
    assert list(out["part"]) == ["history", "labs"]
    assert [*out["drop"], *out["whole_bank_drop"]] == pytest.approx([0.6, 0.1, 0.6, 0.05])
    assert ((out["ci_low"] < out["drop"]) & (out["drop"] < out["ci_high"])).all()
    assert list(out["p_holm"]) == pytest.approx([2 / 2**12, 0.5])
    (one,) = ablation.ablation_contrasts(rows).itertuples()
    assert (one.part_a, one.part_b, one.n, one.difference) == ("history", "labs", 10, 0.9)
