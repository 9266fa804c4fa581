from tables import cast, row, scored, table

from neuroboard_eval.stats.ensembles import with_ensembles
from neuroboard_eval.stats.review import harm, review


def test_before_review_includes_withdrawn_questions():
    rows = [
        row("m", 1, cast("A", rule="review"), reviewed=True, correct_before_review=False),
        row("m", 2, "A", key=1, reviewed=True, correct_before_review=True),
        row("m", 3, cast("B", rule="review"), reviewed=True),
        row("m", 4, "A"),
        row("m", 5, "-"),
    ]
    (one,) = review(table(rows), withdrawn=table([row("m", 6, "B")])).itertuples()
    assert (one.reviewed, one.ballots_settled, one.withdrawn) == (3, 2, 1)
    assert (one.changed, one.to_right, one.to_wrong) == (2, 1, 1)
    assert (one.n_before, one.accuracy_before, one.n_after, one.accuracy_after) == (5, 0.4, 4, 0.5)


def test_nothing_reviewed_gives_no_rows():
    rows = table(scored("m", [1, 0]))
    assert review(rows).empty
    assert harm(rows).empty


def test_harm_counts_rated_errors_beside_all_errors():
    rated = [("B", "severe"), ("B", "none"), ("B", None), ("A", "severe")]
    rows = [row("a", f"q{i:04}", c, harm=h, reviewed=True) for i, (c, h) in enumerate(rated)]
    rows = with_ensembles(table(rows, scored("b", [0] * 4)), {"e": "ab"})
    out = harm(rows)[["model", "errors", "rated", "none", "severe"]]
    assert out.to_numpy().tolist() == [["a", 3, 2, 1, 1], ["b", 4, 0, 0, 0]]
    assert list(review(rows)["model"]) == ["a", "b"]
