"""The counting rules, in a log's own metrics."""

import random

import pytest
from exams import MODEL, in_turn, metrics, number_of, right, run, write_bank, wrong
from inspect_ai import Task, eval_set
from inspect_ai.dataset import Sample
from inspect_ai.scorer import SampleScore, Score
from inspect_ai.solver import multiple_choice
from standin import Answer, Status
from statsmodels.stats.proportion import proportion_confint

from neuroboard_eval import ask_voters, text_baseline, voted_choice
from neuroboard_eval.answers import Ballot
from neuroboard_eval.evals.marks import Mark
from neuroboard_eval.evals.metrics import exam_metrics


def test_repeats_are_voted_and_do_not_add_to_n(server, tmp_path):
    split = in_turn(right, wrong, right)
    server.behaviour = lambda request: split(request) if number_of(request) < 3 else wrong(request)
    found = metrics(run(text_baseline(write_bank(tmp_path)), tmp_path))
    assert len(server.requests) == 15
    assert (found["n"], found["correct"], found["missing"]) == (5, 3, 0)
    assert (found["ci_low"], found["ci_high"]) == pytest.approx(
        proportion_confint(3, 5, method="wilson")
    )
    assert found["consistency"] == 0.4
    assert found["ballot_accuracy"] == pytest.approx(0.4)


def test_epochs_vote_on_the_option(server, tmp_path):
    server.behaviour = in_turn(right, right, "B", "C", "D")
    found = metrics(run(text_baseline(write_bank(tmp_path, 1), repeats=1), tmp_path, epochs=5))
    assert (found["n"], found["accuracy"], len(server.requests)) == (1, 1, 5)


def test_kinds_of_non_answer_are_told_apart_and_wrong(server, tmp_path):
    replies = [
        "Lorem ipsum.",
        Answer("", stop="content_filter"),
        Answer("Let us first consider the", stop="length"),
        "I don't know",
        "E",
    ]
    server.behaviour = lambda request: replies[number_of(request)]
    found = metrics(run(text_baseline(write_bank(tmp_path), repeats=1), tmp_path, max_tokens=9))
    assert [found[k] for k in ("unreadable", "refused", "truncated", "abstained")] == [0.2] * 4
    assert (found["accuracy"], found["answered_accuracy"]) == (0.2, 1)


def test_failed_requests_are_missing_and_eval_set_asks_them_again(server, tmp_path):
    flaky = in_turn(right, Status(400, "No."), right)
    server.behaviour = lambda request: flaky(request) if number_of(request) < 2 else right(request)
    bank, logs = write_bank(tmp_path, 4), str(tmp_path / "logs")
    done, [log] = eval_set(text_baseline(bank), logs, model=MODEL, retry_attempts=0)
    found = metrics(log)
    assert (found["correct"], found["n"], found["missing"], done) == (2, 2, 2, False)

    server.behaviour = right
    server.requests.clear()
    done, [log] = eval_set(text_baseline(bank), logs, model=MODEL)
    assert (done, metrics(log)["n"]) == (True, 4)
    assert {number_of(request) for request in server.requests} == {0, 1}


def test_a_guesser_scores_chance():
    guess = random.Random(0)
    scores = []
    for number in range(4000):
        mark = Mark(0, tuple(Ballot("m", "answered", guess.randrange(5)) for _ in range(3)))
        score = Score(value=mark.value, metadata=mark.as_metadata())
        scores.append(SampleScore(score=score, sample_id=number))
    assert exam_metrics()(scores)["accuracy"] == pytest.approx(0.2, abs=0.02)


@pytest.mark.parametrize("solver", [ask_voters, multiple_choice])
def test_another_dataset(server, tmp_path, solver):
    server.behaviour = lambda request: "ANSWER: B"
    dataset = [
        Sample("Which is a metal?", ["Wood", "Iron"], target="B"),
        Sample("Which is a gas?", ["Neon", "Lead", "Salt"], target="Neon"),
    ]
    found = metrics(run(Task(dataset, solver=solver(), scorer=voted_choice()), tmp_path))
    assert (found["n"], found["correct"]) == (2, 1)


def test_a_blank_target_is_refused(server, tmp_path):
    task = Task([Sample("Which?", ["Wood", "Iron"])], solver=ask_voters(), scorer=voted_choice())
    log = run(task, tmp_path)
    assert log.status == "error"
    assert "letter of one choice" in log.error.message


def test_stopping_early_gives_the_same_answers_for_fewer_requests(server, tmp_path):
    split = in_turn(wrong, right, right)
    server.behaviour = lambda request: split(request) if number_of(request) == 0 else right(request)
    log = run(text_baseline(write_bank(tmp_path), stop_early=True), tmp_path)
    assert (metrics(log)["correct"], len(server.requests)) == (5, 3 + 4 * 2)
