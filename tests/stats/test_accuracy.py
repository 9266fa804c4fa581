import pytest
from tables import row, scored, table

from neuroboard_eval.stats import accuracy, models, ranking


def test_failed_requests_are_missing_and_not_wrong():
    (one,) = accuracy.accuracy(table(scored("m", [1, 1, None, None]))).itertuples()
    assert (one.n, one.correct, one.missing, one.accuracy, one.hallucination_rate) == (
        2,
        2,
        2,
        1,
        0,
    )


def test_repeats_are_voted_and_silence_is_wrong():
    rows = [row("m", i, cast) for i, cast in enumerate(["AABCD", "BAC??", "?!~_?", "AAAA-"])]
    (one,) = accuracy.accuracy(table(rows)).itertuples()
    assert (one.n, one.correct, one.answered, one.ties) == (3, 1, 2, 1)
    assert (one.accuracy_answered, one.single_ballot_accuracy) == pytest.approx((0.5, 3 / 15))


def test_after_an_early_stop_only_the_first_ballot_is_a_fair_sample():
    rows = [row("m", i, cast, stopped_early=True) for i, cast in enumerate(["AA", "BAA"])]
    assert accuracy.accuracy(table(rows))["single_ballot_accuracy"][0] == 0.5


def test_chance_follows_each_questions_options():
    rows = [row("m", n, "A", n_options=n) for n in (2, 10)]
    assert accuracy.accuracy(table(rows))["chance"][0] == pytest.approx(0.3)


def test_every_category_accounts_for_its_questions():
    rows = table(
        [
            row("m", 1, "A", subspecialty="Spine", has_image=True, modality="CT"),
            row("m", 2, "B", subspecialty="Spine", has_image=True, **{"label:Year": "2020"}),
            row("m", 3, "?"),
        ]
    )
    out = accuracy.accuracy_by_category(rows).set_index(["category", "level"])
    assert {level: (one.correct, one.n) for level, one in out.iterrows()} == {
        ("subspecialty", "Spine"): (1, 2),
        ("subspecialty", "unlabelled"): (0, 1),
        ("modality", "CT"): (1, 1),
        ("modality", "unlabelled"): (0, 1),
        ("image", "with image"): (1, 2),
        ("image", "without image"): (0, 1),
        ("Year", "2020"): (0, 1),
        ("Year", "unlabelled"): (1, 2),
    }
    errors = accuracy.errors_by_category(rows).query("category == 'subspecialty'")
    assert errors[["wrong_option", "no_answer", "share_of_errors"]].to_numpy().tolist() == [
        [1, 0, 0.5],
        [0, 1, 0.5],
    ]


def test_the_ranking_shares_questions_and_sets_a_pilot_apart():
    rows = table(
        scored("gaps", [1] * 17 + [None] * 3),
        scored("whole", [1] * 16 + [0] + [1] * 3),
        scored("weak", [0] * 20),
        scored("pilot", [1] * 4),
        scored("down", [None] * 20),
    )
    out = models.ranking(rows).set_index("model")
    assert list(out.index) == ["gaps", "whole", "weak", "down", "pilot"]
    assert list(out["n"]) == [17, 17, 17, 0, 4]
    assert list(out["set_apart"]) == [False, False, False, True, True]
    assert list(out["behind_best"][:3]) == [False, False, True]
    assert list(out["accuracy_if_missing_wrong"][:2]) == [0.85, 0.95]
    assert list(out["rank_if_missing_wrong"][:3]) == [2, 1, 3]
    flow = ranking.flow(rows).set_index("model")[["not_asked", "missing", "analysed", "ranked"]]
    assert flow.loc[["gaps", "pilot"]].to_numpy().tolist() == [[0, 3, 17, 17], [16, 0, 4, 0]]


def test_many_small_gaps_do_not_empty_the_ranking():
    gaps = [scored(f"m{m}", [None if q // 10 == m else 1 for q in range(100)]) for m in range(10)]
    ranked = models.ranking(table(*gaps, scored("whole", [1] * 100))).query("~set_apart")
    assert set(ranked["n"]) == {50}
    assert "whole" in set(ranked["model"])
