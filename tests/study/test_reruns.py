"""Nothing is asked twice. The worker runs in this process, which spares each run its start-up."""

import gc
import socket
from collections import Counter

import pytest
from exams import MODEL, in_turn, number_of, question, right, run, write_bank, wrong
from inspect_ai.log import edit_score, list_eval_logs, read_eval_log, write_eval_log
from inspect_ai.scorer import ScoreEdit
from standin import Answer, Status, no_images

from neuroboard_eval import load_results, results_table, text_baseline
from neuroboard_eval.study import desk, shift
from neuroboard_eval.study.file import read_study
from neuroboard_eval.study.ledger import Ledger
from neuroboard_eval.study.shift import work
from neuroboard_eval.study.workspace import claim

OTHER = "openai-api/standin/beta"


@pytest.fixture
def study(server, tmp_path):
    """Runs a study, and returns how many requests it made for each question."""
    server.behaviour = right
    write_bank(tmp_path, 4, images=2)

    def run_it(**fields):
        defaults = {"bank": str(tmp_path / "bank.jsonl"), "models": [MODEL]}
        described = read_study(None, defaults | {"log_dir": str(tmp_path / "logs")} | fields)
        server.requests.clear()
        with claim(described.log_dir, ["all"]) as scratch:
            Ledger(scratch, len(described.models), create=True).close()
            work(described, range(len(described.models)), scratch, lambda **news: None)
        assert gc.isenabled()
        return dict(Counter(map(number_of, server.requests)))

    return run_it


def test_only_what_is_new_is_asked(study, server, tmp_path):
    assert study(repeats=1) == dict.fromkeys(range(4), 1)
    assert study(repeats=1) == {}
    assert len(list_eval_logs(str(tmp_path / "logs"))) == 1
    assert study(repeats=3) == dict.fromkeys(range(4), 2)
    assert study(experiments="text,multimodal") == {0: 3, 1: 3}
    assert study(models=[MODEL, OTHER]) == dict.fromkeys(range(4), 3)
    assert {request.model for request in server.requests} == {"beta"}
    table = results_table(tmp_path / "logs")
    assert len(table) == 10
    assert table["correct"].all()
    assert {len(ballots) for ballots in table["ballots"]} == {3}


def test_an_edit_is_asked_again_and_a_key_or_label_is_only_scored(study, tmp_path, monkeypatch):
    study()
    rows = [question(0, answer="B"), question(1, subspecialty="Pain"), question(2), question(3)]
    write_bank(tmp_path, rows, images=2)
    with monkeypatch.context() as patch:
        patch.delenv("STANDIN_API_KEY")
        assert study() == {}
    table = results_table(tmp_path / "logs")
    assert list(table["correct"]) == [False, True, True, True]
    assert table["subspecialty"][1] == "Pain"
    assert all(ballot.latency for ballot in table["ballots"][0])

    rows[2]["question"] += " Choose one."
    write_bank(tmp_path, [question(9), *rows[:3]])
    assert study() == {2: 3, 9: 3}
    assert list(results_table(tmp_path / "logs")["question_id"]) == ["q9", "q0", "q1", "q2"]


def test_an_edit_in_the_middle_of_an_unfinished_run(study, server, tmp_path):
    server.behaviour = lambda r: Status(400, "No.") if number_of(r) == 3 else wrong(r)
    study()
    rows = [question(number) for number in range(4)]
    rows[0]["question"] += " Choose one."
    write_bank(tmp_path, rows, images=2)
    server.behaviour = right
    assert study() == {0: 3, 3: 3}
    assert list(results_table(tmp_path / "logs")["correct"]) == [True, False, False, True]


def test_one_failed_repeat_is_all_that_is_asked_again(study, server, tmp_path):
    flaky = in_turn(right, Status(400, "No."), right, right)
    server.behaviour = lambda r: flaky(r) if number_of(r) == 2 else right(r)
    study()
    assert list(results_table(tmp_path / "logs")["missing"]) == [False, False, True, False]
    assert study() == {2: 1}
    assert not results_table(tmp_path / "logs")["missing"].any()
    assert not list((tmp_path / "logs" / ".neuroboard").glob("*.jsonl"))


def test_long_replies_of_inspect_eval_and_of_a_pilot_are_reused(study, server, tmp_path):
    server.behaviour = lambda request: "I have thought. " * 900 + f"\nAnswer: {right(request)}"
    run(text_baseline(tmp_path / "bank.jsonl"), tmp_path / "logs", limit=1)
    asked = Counter(study(pilot=2)) + Counter(study())
    assert asked == {1: 3, 2: 3, 3: 3}
    assert results_table(tmp_path / "logs")["correct"].all()


def test_an_ensemble_follows_its_members_newest_settings(study, tmp_path):
    fields = {"models": [MODEL, OTHER], "repeats": 1, "ensembles": {"pair": ["alpha", OTHER]}}
    study(**fields)
    assert study(**fields, settings={"temperature": 1}) == dict.fromkeys(range(4), 2)
    members = load_results(tmp_path / "logs").ensembles["pair"]
    assert members == (f"{MODEL} [temperature=1.0]", f"{OTHER} [temperature=1.0]")
    assert study(**fields) == {}
    assert load_results(tmp_path / "logs").ensembles["pair"] == (MODEL, OTHER)


def test_a_settled_vote_lasts_until_other_ballots_join_it(study, server, tmp_path):
    server.behaviour = wrong
    study(repeats=1)
    log = read_eval_log(list_eval_logs(str(tmp_path / "logs"))[0])
    edit_score(log, "q0", "voted_choice", ScoreEdit(value="C"))
    write_eval_log(log)
    write_bank(tmp_path, 5, images=2)
    assert study(repeats=1) == {4: 1}
    assert results_table(tmp_path / "logs")["correct"].sum() == 1
    study(repeats=3)
    assert results_table(tmp_path / "logs")["correct"].sum() == 0


def test_stopping_early_then_asking_the_rest(study, tmp_path):
    assert study(stop_early=True) == dict.fromkeys(range(4), 2)
    assert study(stop_early=True) == {}
    assert results_table(tmp_path / "logs")["stopped_early"].all()
    assert study() == dict.fromkeys(range(4), 1)
    assert not results_table(tmp_path / "logs")["stopped_early"].any()


def test_a_budget_stops_the_run_ready_to_go_on(study, server, tmp_path):
    server.behaviour = lambda request: Answer(right(request), input_tokens=1, output_tokens=1)
    write_bank(tmp_path, 20)
    models = [{"model": MODEL, "price": {"input": 0, "output": 1e6}}]
    first = study(models=models, budget=25.5)
    assert sum(first.values()) == 25
    assert results_table(tmp_path / "logs")["missing"].any()
    assert sum(study(models=models).values()) == 35
    assert results_table(tmp_path / "logs")["cost"].sum() == 60


@pytest.mark.parametrize("model", ["openai/gpt-4o", "anthropic/claude-opus-4-1"])
def test_batches_have_no_latency_and_half_the_price(study, server, tmp_path, model):
    server.behaviour = lambda request: Answer(right(request), input_tokens=1, output_tokens=1)
    batch = {"send_delay": 0.2, "tick": 0.1}
    price = {"input": 0, "output": 1e6}
    study(models=[{"model": model, "settings": {"batch": batch}, "price": price}])
    assert [request.batch for request in server.requests] == [False] + [True] * 11
    table = results_table(tmp_path / "logs")
    assert table["correct"].all()
    assert table["cost"].sum() == 6.5
    assert {ballot.latency for ballots in table["ballots"] for ballot in ballots} == {None}


def test_a_pilot_keeps_the_journal_of_a_killed_run(study, tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(shift.Job, "finish", lambda job: None)
        study()
    [log] = (tmp_path / "logs").glob("*.eval")
    log.unlink()
    assert study(pilot=1, repeats=1) == {}
    assert study() == {}
    assert not list((tmp_path / "logs" / ".neuroboard").glob("*.jsonl"))


def test_stopping_early_after_a_failed_repeat_counts_what_it_will_ask(study, server, tmp_path):
    server.behaviour = in_turn(right, Status(400, "No."), right)
    write_bank(tmp_path, 1)
    study(settings={"max_connections": 1})
    server.behaviour = right
    assert study(stop_early=True) == {0: 1}
    assert server.requests[0].headers["authorization"] == "Bearer standin-key"


def test_a_damaged_log_stops_nothing(study, tmp_path):
    (tmp_path / "logs").mkdir()
    (tmp_path / "logs" / "2025-01-01T00-00-00+00-00_text_x.eval").write_bytes(b"PK")
    assert study(repeats=1) == dict.fromkeys(range(4), 1)
    assert study(repeats=1) == {}


def test_a_budget_holds_when_the_first_request_fails(study, server, tmp_path):
    paid = Answer("A", input_tokens=1, output_tokens=1, delay=0.02)
    server.behaviour = lambda request: paid if len(server.requests) > 1 else Status(400, "No.")
    asked = study(models=[{"model": MODEL, "price": {"input": 0, "output": 1e6}}], budget=3.5)
    assert sum(asked.values()) == 1 + 3


def test_a_condition_that_is_refused_stops_no_other(study, server, tmp_path, monkeypatch):
    monkeypatch.setattr(desk, "_HOPELESS", 1)
    server.behaviour = lambda r: Status(400, "No.") if "response_format" in r.body else right(r)
    study(experiments="schema,text,shuffled", repeats=1)
    assert results_table(tmp_path / "logs")["correct"].sum() == 8


def test_one_refused_image_does_not_stop_a_model_that_sees(study, server, tmp_path):
    server.behaviour = lambda r: no_images() if len(server.requests) == 2 else right(r)
    write_bank(tmp_path, 12, images=12)
    asked = study(experiments="multimodal", repeats=1, settings={"max_connections": 1})
    assert len(asked) == 12


def test_a_wrong_address_costs_one_question(study, tmp_path):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{closed.getsockname()[1]}"
        study(models=[{"model": MODEL, "base_url": url, "args": {"max_retries": 0}}], repeats=1)
    log = read_eval_log(list_eval_logs(str(tmp_path / "logs"))[0])
    assert sum("Not asked" in sample.error.message for sample in log.samples) == 3


def test_a_batch_keeps_the_retries_that_fetch_its_results(study, tmp_path):
    study(models=["openai/gpt-4o"], settings={"batch": {"send_delay": 0.05, "tick": 0.05}}, pilot=1)
    log = read_eval_log(list_eval_logs(str(tmp_path / "logs"))[0])
    configs = [event.config for event in log.samples[0].events if event.event == "model"]
    assert [config.max_retries for config in configs if config.batch] == [4, 4]
