from itertools import product

import numpy as np
import pandas as pd
import pytest
from tables import cast, row, table

from neuroboard_eval.errors import UserError
from neuroboard_eval.stats.ensembles import with_ensembles
from neuroboard_eval.stats.members import ensemble_members, ensembles
from neuroboard_eval.stats.trios import best_trio, trios

MEMBERS = ("p/a", "p/b", "p/c")
CASTS = ["AAB", "BAA", "ABA", "BBB", "BAC", "???", "AAA"]


def panel(casts, models=MEMBERS, **columns):
    """For each question, one letter a model."""
    return [
        row(model, q, letter, **columns)
        for q, letters in enumerate(casts)
        for model, letter in zip(models, letters, strict=False)
    ]


def live(casts, **columns):
    ballots = [sum(map(cast, letters, MEMBERS), ()) for letters in casts]
    return [
        row("e", q, b, kind="ensemble", members=MEMBERS, **columns) for q, b in enumerate(ballots)
    ]


def voted(rows, members=MEMBERS):
    return with_ensembles(rows, {"e": members}).query("model == 'e'").reset_index(drop=True)


def test_members_vote_in_order_and_a_missing_one_leaves_no_vote():
    rows = table(panel(["BAC", "?CA", "AA-", "?!?", "AA"], cost=0.25))
    out = voted(rows, ["b", "p/a", "c"])
    assert list(out["outcome"]) == ["answered", "answered", "missing", "unreadable"]
    assert list(out["correct"]) == [True, False, pd.NA, False]
    assert (out["members"][0], out["cost"][0], out["tie"][0]) == (("p/b", "p/a", "p/c"), 0.75, True)
    assert out.dtypes.equals(rows.dtypes)


def test_a_member_has_one_vote_however_often_it_was_asked():
    asked = [cast(letters, latency=1, output_tokens=2) for letters in ("BBBBB", "AAB", "A")]
    (one,) = voted(table(map(row, MEMBERS, "qqq", asked))).itertuples()
    assert one.correct
    assert [(b.voter, b.latency, b.output_tokens) for b in one.ballots] == [
        ("p/a", None, 10),
        ("p/b", None, 6),
        ("p/c", None, 2),
    ]


@pytest.mark.parametrize(
    ("named", "message"),
    [
        ({"e": ["p/a", "P/B"]}, "Did you mean 'p/b'"),
        ({"e": ["p/a", "a"]}, "each named once"),
        ({"e": ["a"]}, "two members"),
        ({"c": ["a", "b"]}, "another name"),
    ],
)
def test_bad_ensembles_are_refused(named, message):
    with pytest.raises(UserError, match=message):
        with_ensembles(table(panel(CASTS)), named)


def test_live_and_computed_ensembles_get_the_same_diagnostics():
    computed = ensembles(with_ensembles(table(panel(CASTS)), {"e": MEMBERS}))
    pd.testing.assert_frame_equal(computed, ensembles(table(live(CASTS))))
    (one,) = computed.itertuples()
    assert (one.best_member, one.unanimous_wrong, one.ties) == ("p/b", 1, 1)
    assert (one.accuracy, one.gain, one.spread, one.ceiling) == pytest.approx(
        (4 / 7, 0, 1 / 7, 5 / 7)
    )
    wrong = np.array([[letter != "A" for letter in letters] for letters in CASTS])
    assert one.error_correlation == pytest.approx(
        np.corrcoef(wrong.T)[np.triu_indices(3, 1)].mean()
    )
    assert list(ensemble_members(table(live(CASTS)))["accuracy"] * 7) == pytest.approx([3, 4, 3])


def test_a_live_ensemble_and_a_computed_one_of_its_name_both_stand():
    for members in (MEMBERS, MEMBERS[:2]):
        both = with_ensembles(table(live(CASTS[:2]), panel(CASTS)), {"e": members})
        counts = both["model"].value_counts()
        assert (counts["e"], counts["e [from logs]"]) == (2, len(CASTS))
    assert len(voted(table(live(CASTS)))) == len(CASTS)


def test_a_member_that_only_broke_ties_is_not_scored():
    rows = table(live(["AA", "ABA"], stopped_early=True))
    (one,) = ensembles(rows).itertuples()
    assert one.accuracy == 1
    assert pd.isna([one.gain, one.p, one.ceiling]).all()
    assert ensemble_members(rows).empty


def test_the_trio_search_votes_as_an_ensemble_does():
    rows = table(panel(map("".join, product("ABC?", repeat=3))))
    (one,) = trios(rows).itertuples()
    assert one.apparent_accuracy == voted(rows, one.members.split(" + "))["correct"].mean()


def test_the_search_finds_members_that_err_apart():
    casts = ["BAABB", "ABAAA", "AABAA", "AAAAA"] * 15
    (one,) = best_trio(table(panel(casts, "abcde"))).itertuples()
    assert (one.trios, one.cv_accuracy) == (10, 1)
    assert {"b", "c"} < set(one.members.split(" + "))
    assert one.ci_low > 0


def test_cross_validation_removes_the_luck_of_thirty_guessers():
    casts = np.random.default_rng(0).choice(list("ABCDE"), (100, 30))
    (one,) = best_trio(table(panel(casts, [f"m{i}" for i in range(30)]))).itertuples()
    assert one.trios == 4060
    assert one.apparent_accuracy > 0.32 > one.cv_accuracy
    assert one.p > 0.05
