import random
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from neuroboard_eval.answers import Ballot, Vote, vote
from neuroboard_eval.answers.vote import is_settled

CHOICES = st.lists(st.none() | st.integers(0, 3), min_size=1, max_size=6)


def ballots(*choices):
    """A number is an option, a word is an outcome, and None is unreadable."""
    return [
        Ballot("m", "answered", c) if isinstance(c, int) else Ballot("m", c or "unreadable")
        for c in choices
    ]


def test_the_most_chosen_option_wins_without_a_majority():
    assert vote(ballots(0, 0, 1, 2, 3)) == Vote("answered", 0, False, 0.4, False)


def test_a_tie_goes_to_the_earliest_voter():
    assert vote(ballots(None, 2, 1, 1, 2)) == Vote("answered", 2, True, 0.4, False)


def test_a_ballot_with_no_option_does_not_vote():
    assert vote(ballots("refused", "refused", 1)).choice == 1


def test_with_no_valid_ballot_the_commonest_reason_stands():
    assert vote(ballots("refused", "truncated", "truncated")) == Vote("truncated", unanimous=False)


@pytest.mark.parametrize("choices", [(), (1, 1, "missing")])
def test_no_vote_is_taken_while_a_ballot_is_missing(choices):
    assert vote(ballots(*choices)) == Vote("missing")


def test_only_several_ballots_can_be_unanimous():
    assert vote(ballots(1)).unanimous is None
    assert vote(ballots(1, 1)).unanimous is True


def test_a_random_guesser_with_three_repeats_scores_one_in_five():
    guess = random.Random(0)
    votes = [vote(ballots(*guess.choices(range(5), k=3))) for _ in range(5000)]
    assert sum(result.choice == 0 for result in votes) / 5000 == pytest.approx(0.2, abs=0.02)


@settings(derandomize=True, max_examples=100)
@given(CHOICES, st.integers(0, 2))
def test_a_vote_is_settled_just_when_no_further_ballots_could_change_it(choices, remaining):
    endings = product([None, *range(5)], repeat=remaining)
    votes = [vote(ballots(*choices, *ending)) for ending in endings]
    leader = vote(ballots(*choices)).choice
    stands = leader is not None and all(v.choice == leader and not v.tie for v in votes)
    assert is_settled(choices, remaining) == stands
