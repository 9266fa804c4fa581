import numpy as np
import pytest
from scipy.stats import binom
from tables import cast, row, scored, table

from neuroboard_eval.answers import Ballot
from neuroboard_eval.stats.controls import image_use, options_only
from neuroboard_eval.stats.positions import positions, shuffled
from neuroboard_eval.stats.retrieval import retrieval, retrieval_vs_ensemble


def verdicts(out):
    return dict(zip(out["model"], out["verdict"], strict=True))


def reordered(model, pick, n=60, movable=5, n_options=5):
    """`pick` takes the order shown and the key, and returns a position."""
    rng, rows = np.random.default_rng(0), []
    for q in range(n):
        drawn, key = rng.permutation(movable), int(rng.integers(movable))
        orders = [[*np.roll(drawn, turn), *range(movable, n_options)] for turn in range(3)]
        ballots = [Ballot(model, "answered", o[pick(o, key)], pick(o, key)) for o in orders]
        rows.append(row(model, q, ballots, key=key, condition="shuffled", n_options=n_options))
    return rows


def test_a_taste_for_a_position_is_exposed_and_a_reader_cleared():
    rows = table(
        reordered("fair", list.index),
        reordered("first", lambda order, key: 0),
        reordered("last", lambda order, key: 4),
        reordered("true_or_false", lambda order, key: 1, movable=2, n_options=2),
        reordered("pilot", list.index, n=3),
    )
    out = shuffled(rows).set_index("model")
    assert out["preferred_position"].dropna().to_dict() == {
        "first": "A",
        "last": "E",
        "true_or_false": "B",
    }
    assert list(out["verdict"][["fair", "first", "pilot"]]) == [
        "no position preference found",
        "prefers a position",
        "too few questions",
    ]
    assert list(out["right_every_order"][["fair", "first"]]) == [1, 0]
    first = positions(rows).query("model == 'first'")
    assert list(first["share"]) == [1, 0, 0, 0, 0]
    assert list(first["expected_share"]) == pytest.approx([0.2] * 5)


@pytest.mark.parametrize("movable", [2, 3, 4])
def test_closing_options_that_never_move_are_no_preference(movable):
    picks = {"fair": list.index, "closing": lambda order, key: movable, "first": lambda *_: 0}
    out = shuffled(table(*(reordered(m, pick, 300, movable) for m, pick in picks.items())))
    assert list(out.query("verdict == 'prefers a position'")["model"]) == ["first"]


def test_questions_left_in_order_are_counted_and_left_out():
    fixed = [row("m", f"fixed{i}", "AAA", condition="shuffled", unshuffled=True) for i in range(99)]
    text = [row("m", one["question_id"], "A", key=0) for one in reordered("m", list.index) + fixed]
    (one,) = shuffled(table(reordered("m", list.index), fixed, text)).itertuples()
    assert (one.n, one.unshuffled, one.difference) == (60, 99, 0)
    assert one.verdict == "no position preference found"


def test_cues_in_the_options_are_exposed_and_a_guesser_cleared():
    blind = {"condition": "options_only"}
    rows = table(
        scored("cued", [1] * 40 + [0] * 60, **blind),
        scored("guesser", [1] * 22 + [0] * 78, **blind),
        scored("two options", [1] * 52 + [0] * 48, n_options=2, **blind),
        [row("shy", i, "A" if i < 20 else "!", **blind) for i in range(100)],
    )
    out = options_only(rows)
    assert set(out.query("verdict == 'above chance'")["model"]) == {"cued", "shy"}
    assert out["p"][1] == pytest.approx(binom.sf(22, 100, 0.2) + binom.pmf(22, 100, 0.2) / 2)


def test_reading_an_image_is_told_from_having_one():
    marks = {"reader": (0, 0, 1), "placebo": (0, 1, 1), "blind": (0, 0, 0), "odd": (1, 1, 0)}
    rows = table(
        *(
            scored(model, [mark] * 12, condition=condition)
            for model in marks
            for condition, mark in zip(
                ("text", "wrong_image", "multimodal"), marks[model], strict=True
            )
        ),
        scored("no text", [1] * 12, condition="multimodal"),
        scored("no text", [0] * 12, condition="wrong_image"),
    )
    assert verdicts(image_use(rows)) == {
        "reader": "reads the image",
        "no text": "reads the image",
        "placebo": "benefits from any image",
        "blind": "not shown to read the image",
        "odd": "not shown to read the image",
    }


def test_retrieval_is_compared_and_its_citations_counted():
    cited = [(3, 2), (1, 1), (0, 0), (None, None)]
    casts = [cast("A", citations=n, valid_citations=valid) for n, valid in cited]
    rows = table(
        scored("m", [0, 0, 0, 1]),
        scored("vote", [1, 1, 0, 1], kind="ensemble"),
        [row("m", f"q{i:04}", c, condition="retrieval", held_back=i) for i, c in enumerate(casts)],
    )
    (one,) = retrieval(rows).itertuples()
    assert (one.difference, one.replies_citing, one.citations, one.valid_share) == (
        0.75,
        2,
        4,
        0.75,
    )
    assert (one.held_back, one.questions_held_back) == (6, 3)
    assert retrieval_vs_ensemble(rows)["difference"][0] == 0.25
