import numpy as np
import pytest
from tables import cast, row, scored, table

from neuroboard_eval.stats.operations import operations, prompt_styles, tradeoffs


def test_non_answers_are_told_apart_and_failures_are_no_replies():
    rows = [row("m", i, c) for i, c in enumerate(["AAA", "A??", "!~_", "AA-", ""])]
    (one,) = operations(table(rows)).itertuples()
    assert (one.replies, one.failed, one.unreadable) == (11, 1, 2)
    assert (one.refused, one.truncated, one.abstained) == (1, 1, 1)
    assert (one.no_answer_share, one.consistency) == pytest.approx((5 / 11, 1 / 3))
    assert np.isnan([one.latency_median, one.cost]).all()


def test_latency_leaves_out_what_was_not_timed():
    seconds = [0.5, 1, 2, 9]
    rows = [row("m", i, cast("A", latency=s, output_tokens=5)) for i, s in enumerate(seconds)]
    (one,) = operations(table(rows, [row("m", "cached", "A")])).itertuples()
    assert (one.timed, one.output_tokens) == (4, 20)
    assert (one.latency_median, one.latency_p90) == pytest.approx(np.percentile(seconds, [50, 90]))
    assert np.isnan(one.consistency)


def test_consistency_after_an_early_stop_says_so():
    out = operations(table([row("a", 1, "AA", stopped_early=True), row("b", 1, "AAA")]))
    assert "settled" in out["consistency_basis"][0]
    assert out["consistency_basis"][1] == "all repeats"


def test_a_partly_priced_run_has_no_total():
    rows = table(scored("a", [1, 1], cost=0.5), [row("b", 1, "A", cost=0.5), row("b", 2, "A")])
    assert list(operations(rows)["cost"]) == pytest.approx([1, np.nan], nan_ok=True)


def test_the_frontier_holds_the_models_that_nothing_beats():
    models = {"best": ("AAA", 9), "fast": ("ABB", 1), "beaten": ("ABB", 2)}
    rows = table(
        row(model, i, cast(letter, latency=seconds))
        for model, (letters, seconds) in models.items()
        for i, letter in enumerate(letters)
    )
    out = tradeoffs(rows).set_index("model")
    assert out["latency_frontier"].to_dict() == {"best": True, "fast": True, "beaten": False}
    assert out["cost_frontier"].isna().all()


def test_a_pilot_is_compared_with_the_same_questions_of_the_baseline():
    pilot = scored("m", [1, 0], condition="chain_of_thought")
    out = prompt_styles(table(scored("m", [1, 1, 0, 0]), pilot, scored("other", [1])))
    assert out[["condition", "n", "accuracy"]].to_numpy().tolist() == [
        ["chain_of_thought", 2, 0.5],
        ["text", 2, 1],
    ]
