import pytest
from scipy.stats import pearsonr
from tables import BOARD_CONDITIONS, row, study, table

from neuroboard_eval.stats import items


def answered(casts, **columns):
    """For each question, one letter a model."""
    return [row(f"m{m}", q, c, **columns) for q in casts for m, c in enumerate(casts[q])]


def test_seven_of_ten_is_hard_and_agreement_points_to_the_key():
    casts = {"six": "AAAABBBBBB", "seven": "AAABCDEBCD", "all": "BCDE?BCDE?", "key": "AACCCCCCCC"}
    rows = table(answered(casts), [row("vote", "six", "B", kind="ensemble")])
    assert set(items.items(rows).query("hard")["question_id"]) == {"seven", "all", "key"}
    (total,) = items.hard_items(rows).itertuples()
    assert (total.n, total.hard, total.missed_by_all, total.suspected_keys) == (4, 3, 1, 1)
    assert total.hard_by_guessing == pytest.approx(0.879, abs=1e-3)
    (one,) = items.suspected_keys(rows).itertuples()
    assert (one.question_id, one.agreeing, one.agreed_option) == ("key", 8, "C")
    assert items.hard_items(rows, hard_share=0.6)["hard"][0] == 4


def test_a_failed_request_is_no_miss():
    out = items.items(table(answered({"q": "A--B", "alone": "B---"})))
    assert out[["question_id", "models", "hard"]].to_numpy().tolist() == [["q", 2, False]]


def test_agreement_that_guessing_or_a_withheld_image_explains_is_not_suspected():
    assert items.suspected_keys(table(answered({"q": "BB"}))).empty
    assert items.suspected_keys(table(answered({"q": "BBB"}, n_options=2))).empty
    blind = answered({"q": "BBB"})
    assert len(items.suspected_keys(table(blind))) == 1
    assert items.suspected_keys(table(blind, answered({"q": "AAA"}, condition="multimodal"))).empty


def test_discrimination_is_the_correlation_with_the_other_questions():
    rows = study(8, 30, BOARD_CONDITIONS[:1], repeats=1).query("~missing")
    right = rows.pivot(index="question_id", columns="model", values="correct").astype(float)
    out = items.items(rows).set_index("question_id")["discrimination"].dropna()
    assert len(out) > 20
    for question, value in out.items():
        marks = right.loc[question].dropna()
        assert value == pytest.approx(pearsonr(marks, right.drop(question).mean()[marks.index])[0])
