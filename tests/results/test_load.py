"""Which answers count, in folders as people leave them."""

import pytest
from exams import MODEL, number_of, question, right, run, write_bank, wrong
from inspect_ai import Task, eval_retry
from inspect_ai.dataset import Sample
from inspect_ai.log import edit_score, read_eval_log, write_eval_log
from inspect_ai.scorer import ScoreEdit
from standin import Answer, Status

from neuroboard_eval import UserError, load_results, results_table, text_baseline

OTHER = "openai-api/standin/beta"


def outcomes(table, model=MODEL):
    rows = table[table["model"] == model]
    return ["-" if r.missing else "CI"[not r.correct] for r in rows.itertuples()]


def reasons(results):
    return " ".join(left.reason for left in results.left_out)


def test_a_rerun_supersedes_and_a_limit_does_not_shrink_n(server, tmp_path):
    bank = write_bank(tmp_path, 4)
    server.behaviour = wrong
    run(text_baseline(bank, 1), tmp_path)
    server.behaviour = right
    run(text_baseline(bank, 1), tmp_path, limit=1)
    results = load_results(tmp_path)
    assert outcomes(results.table) == list("CIII")
    assert "Superseded" in reasons(results)


def test_versions_of_a_question_are_never_mixed(server, tmp_path):
    server.behaviour = right
    run(text_baseline(write_bank(tmp_path, 4), 1), tmp_path)
    edited = [
        question(0),
        question(1, options=["Abscess 1", "Bleeding 1"]),
        question(2, answer="A"),
    ]
    run(text_baseline(write_bank(tmp_path, edited), 1), tmp_path, OTHER)
    results = load_results(tmp_path)
    assert outcomes(results.table) == list("C-I")
    assert outcomes(results.table, OTHER) == list("CCI")
    assert "2 of its questions have since been edited or removed" in reasons(results)


def test_a_retry_refuses_an_edited_bank(server, tmp_path):
    server.behaviour = lambda request: Status(400, "No.") if number_of(request) else right(request)
    log = run(text_baseline(str(write_bank(tmp_path, 2)), 1), tmp_path)
    write_bank(tmp_path, [question(0, options=["Dermoid 0", "Abscess 0"]), question(1)])
    server.requests.clear()
    [retried] = eval_retry(log, log_dir=str(tmp_path))
    assert "has changed" in retried.error.message
    assert not server.requests


def test_settings_and_prompts_are_never_pooled(server, tmp_path):
    bank = write_bank(tmp_path, 1)
    run(text_baseline(bank, 1), tmp_path)
    run(text_baseline(bank, 1), tmp_path, temperature=0.5, max_connections=2)
    run(text_baseline(bank, 1, template="SECRET {question}\n{options}"), tmp_path)
    plain, prompted, warm = sorted(results_table(tmp_path)["model"])
    assert (plain, warm) == (MODEL, f"{MODEL} [temperature=0.5]")
    assert prompted.startswith(f"{MODEL} [prompt=")
    assert "SECRET" not in prompted


def test_foreign_damaged_and_other_banks_logs_are_named(server, tmp_path):
    other = write_bank(tmp_path, [question(7)], name="other.jsonl")
    run(text_baseline(other, 1), tmp_path)
    run(text_baseline(write_bank(tmp_path, 2), 1), tmp_path)
    run(Task([Sample("Hello")]), tmp_path)
    (tmp_path / "2027-01-01T00-00-00_broken_x.eval").write_bytes(b"no zip")
    results = load_results(tmp_path)
    assert list(results.table["question_id"]) == ["q0", "q1"]
    for words in ("another bank", "not from a neuroboard-eval task", "damaged"):
        assert words in reasons(results)
    assert list(results_table(tmp_path, bank="other.jsonl")["question_id"]) == ["q7"]


def test_a_cancelled_log_yields_to_a_finished_one_and_alone_shows_what_is_missing(server, tmp_path):
    bank = write_bank(tmp_path, 3)
    server.behaviour = right
    finished = run(text_baseline(bank, 1), tmp_path / "finished")
    server.behaviour = wrong
    log = read_eval_log(run(text_baseline(bank, 1), tmp_path / "cancelled").location)
    log.status, log.samples = "cancelled", log.samples[:1]
    write_eval_log(log)
    assert finished.status == "success"
    assert outcomes(results_table(tmp_path / "cancelled")) == list("I--")
    results = load_results(tmp_path)
    assert outcomes(results.table) == list("CCC")
    assert "cancelled" in reasons(results)


def test_an_edit_made_with_inspect_counts(server, tmp_path):
    server.behaviour = wrong
    log = read_eval_log(run(text_baseline(write_bank(tmp_path, 2), 1), tmp_path).location)
    edit_score(log, "q1", "voted_choice", ScoreEdit(value="C"))
    write_eval_log(log)
    table = results_table(tmp_path)
    assert log.results.scores[0].metrics["accuracy"].value == 0.5
    assert outcomes(table) == list("IC")
    assert list(table["correct_before_review"]) == [False, False]


def test_cost_is_the_list_price_or_unknown(server, tmp_path):
    server.behaviour = lambda request: Answer("A", input_tokens=1000, output_tokens=100)
    bank = write_bank(tmp_path, 1)
    run(text_baseline(bank, 2), tmp_path, ["openai/gpt-4o", MODEL])
    cost = results_table(tmp_path).set_index("model")["cost"]
    assert cost["openai/gpt-4o"] == pytest.approx(2 * (1000 * 2.5 + 100 * 10) / 1e6)
    assert cost.isna()[MODEL]


def test_an_empty_folder_says_so(tmp_path):
    with pytest.raises(UserError, match="holds no neuroboard-eval logs"):
        load_results(tmp_path)
