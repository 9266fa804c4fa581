import os

import pytest
from click.testing import CliRunner
from exams import MODEL, in_turn, metrics, run, write_bank
from inspect_ai.log import read_eval_log, write_eval_log

from neuroboard_eval import ensemble_vote, multimodal, text_baseline
from neuroboard_eval.cli import main
from neuroboard_eval.results import load_results

BEFORE = {"xerus-3": 3, "yak-2": 2, "zebra-1": 2}


def test_a_decision_reaches_every_identical_reply_and_is_signed(desk):
    assert desk.right() == BEFORE
    desk.fill("Replies", 0, " a. ", Reason="Pus is an abscess", Reviewer="R1")
    assert "zebra-1, text: 2 of 5 before, 3 of 5 after" in desk.apply()
    assert desk.right() == {"xerus-3": 3, "yak-2": 3, "zebra-1": 3}
    log = read_eval_log(desk.log("zebra"))
    original, edit = log.samples[0].scores["voted_choice"].history
    assert (original.value, edit.value) == ("I", "C")
    assert (edit.provenance.author, edit.provenance.reason) == ("R1", "Pus is an abscess")
    assert metrics(log)["correct"] == 3

    files = desk.files()
    assert "0 new or changed, 1 already applied" in desk.apply()
    assert desk.files() == files


def test_decisions_can_be_changed_and_taken_back(desk):
    for reply, vote, right in (("A", "B", 4), ("abstained", "no answer", 2), ("A", "keep", 3)):
        desk.fill("Replies", 0, reply)
        desk.fill("Votes", 1, vote)
        desk.apply()
        assert desk.right()["zebra-1"] == right
    assert "1 on Replies, 1 on Votes" in desk.write()
    assert "2 on Replies, 2 on Votes" in desk.write("--all")
    assert "earlier decision stands: 2" in desk.apply()
    desk.fill("Replies", 0, "undo")
    desk.fill("Votes", 1, "undo")
    desk.apply()
    assert desk.right() == BEFORE
    assert not desk.table()["reviewed"].any()


@pytest.mark.parametrize(
    ("sheet", "case", "decision", "cells", "message"),
    [
        ("Votes", 1, "F", {}, "'F' is not a choice"),
        ("Replies", 1, "withdraw", {}, "not a choice"),
        ("Votes", 1, "B", {"Code": "x000000-0"}, "no longer hold"),
        ("Votes", 1, "B", {"Code": None}, "no code"),
        ("Votes", 1, "B", {"Options": "A. Abscess 2"}, "another row's question"),
        ("Keys", None, "B", {"Question_id": "q9"}, "'q9'"),
        ("Keys", None, "B", {"Question_id": "q4"}, "otherwise"),
    ],
)
def test_one_bad_row_changes_nothing(desk, sheet, case, decision, cells, message):
    files = desk.files()
    desk.fill("Replies", 0, "A")
    desk.fill("Keys", 4, "A")
    desk.fill(sheet, case, decision, **cells)
    said = desk.apply(fails=True)
    assert message in said and f"sheet {sheet}, row" in said
    assert desk.files() == files


def test_recording_again_keeps_decisions_only_on_the_same_replies(desk):
    desk.fill("Replies", 0, "A")
    desk.fill("Votes", 1, "B")
    desk.apply()
    desk.record((desk.folder / "answers.csv").read_text().replace("zebra-1,2,B", "zebra-1,2,C"))
    assert desk.right()["zebra-1"] == 3
    assert "no longer hold" in desk.apply(fails=True)


def test_keys_are_corrected_and_questions_withdrawn_for_all(desk):
    said = desk.review("--key", "q4=a", "--withdraw", "q3", "--reason", "é" * 2000, "--by", "R2")
    assert "q4: key E is now A" in said and "q3: withdrawn" in said
    results = load_results(desk.logs)
    assert results.corrected_keys == ("q4",) and set(results.withdrawn["question_id"]) == {"q3"}
    counted = metrics(read_eval_log(desk.log("xerus")))
    assert (counted["correct"], counted["n"]) == (3, 4)

    desk.record("id,late\nq3,D\nq4,A")
    counted = metrics(read_eval_log(desk.log("late")))
    assert (counted["correct"], counted["n"], desk.right()["late"]) == (1, 1, 1)
    desk.write("--all")
    assert [row["So far"] for row in desk.rows("Keys")].count("decided") == 1
    desk.review("--key", "q4=keep", "--key", "q3=keep")
    assert desk.right() == BEFORE | {"late": 1}


def test_harm_is_rated_once_for_an_option_and_lapses_with_it(desk):
    desk.write("--harm")
    rows = [
        (row["Question id"], row["Key"][0], row["Wrong answer"][0]) for row in desk.rows("Harm")
    ]
    assert rows == [("q1", "B", "A"), ("q2", "C", "D"), ("q4", "E", "A")]
    desk.fill("Harm", 4, "Severe")
    desk.fill("Harm", 1, "none")
    desk.apply()
    assert desk.table()["harm"].value_counts().to_dict() == {"severe": 3, "none": 1}
    assert "1 on Harm" in desk.write("--harm")
    desk.write()
    desk.fill("Votes", 1, "C")
    desk.apply()
    assert desk.table()["harm"].value_counts().to_dict() == {"severe": 3}
    assert "2 on Harm" in desk.write("--harm")


def test_a_crash_damages_no_log_and_applying_again_mends_it(desk, monkeypatch):
    desk.fill("Replies", 0, "A")
    files, replace, moves = desk.files(), os.replace, []

    def fail_the_second(source, target):
        moves.append(target)
        if len(moves) == 2:
            raise OSError(28, "No space left on device")
        replace(source, target)

    monkeypatch.setattr(os, "replace", fail_the_second)
    assert "No space left" in desk.apply(fails=True)
    assert sum(content != files[name] for name, content in desk.files().items()) == 1
    assert "Rewrote 1 log" in desk.apply()
    assert desk.right() == {"xerus-3": 3, "yak-2": 3, "zebra-1": 3}


def test_a_shuffled_reply_is_settled_in_its_own_letters(empty_desk):
    desk = empty_desk.record("id,condition,option_order,x\nq0,shuffled,EDCAB,Hmm\nq1,text,,B")
    desk.write()
    assert "D. Abscess 0" in desk.rows("Replies")[0]["Options"]
    desk.fill("Replies", 0, "D")
    desk.apply()
    assert desk.right() == {"x": 2}


@pytest.mark.parametrize("log_format", ["eval", "json"])
def test_epochs_and_images(empty_desk, server, log_format):
    desk, bank = empty_desk, str(write_bank(empty_desk.folder, 1, images=1))
    server.behaviour = in_turn("B", "Hmm", "C")
    task = multimodal(bank=bank, repeats=1)
    log = run(task, desk.logs, epochs=3, max_samples=1, log_format=log_format)
    assert "1 on Replies, 1 on Votes" in desk.write()
    desk.fill("Replies", 0, "C")
    desk.apply()
    assert desk.table()["choice"].tolist() == [2]
    desk.fill("Votes", 0, "A")
    desk.apply()
    after = read_eval_log(log.location, resolve_attachments=True)
    assert desk.right() == {MODEL: 1} and metrics(after)["correct"] == metrics(after)["n"] == 1
    assert after.samples[0].messages[0].content[0].image.startswith("data:image/png")


def test_only_the_ties_of_an_ensemble_are_listed(empty_desk, server):
    desk, bank = empty_desk, str(write_bank(empty_desk.folder, 2))
    said = {"0": {"ant": "B", "bee": "A", "cat": "C"}, "1": {"ant": "B", "bee": "B", "cat": "C"}}
    server.behaviour = lambda request: said[request.options[0][-1]][request.model]
    members = [f"openai-api/standin/{name}" for name in said["0"]]
    run(ensemble_vote(bank=bank, members=members), desk.logs, model=None)
    assert "1 on Votes" in desk.write()
    desk.fill("Votes", 0, "A")
    desk.apply()
    assert desk.right() == {"ensemble": 2}


def test_an_unfinished_log_stays_unfinished(empty_desk, server):
    desk = empty_desk
    log = run(text_baseline(bank=str(write_bank(desk.folder, 2)), repeats=1), desk.logs)
    write_eval_log(log.model_copy(update={"status": "error", "results": None}), log.location)
    desk.review("--key", "q1=A")
    assert desk.right() == {MODEL: 2}
    assert "did not finish" in load_results(desk.logs).left_out[0].reason


def test_a_study_that_grows_keeps_its_decisions(empty_desk, server):
    desk, server.behaviour = empty_desk, lambda request: "Hmm"
    run(text_baseline(bank=str(write_bank(desk.folder, 2))), desk.logs)
    desk.write()
    desk.fill("Replies", 0, "A")
    desk.apply("--withdraw", "q1")
    bank = str(write_bank(desk.folder, 3))
    flags = ["--bank", bank, "--model", MODEL, "--log-dir", str(desk.logs), "--no-report"]
    result = CliRunner().invoke(main, ["run", *flags], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    assert desk.table()["correct"].to_dict() == {(MODEL, "q0"): True, (MODEL, "q2"): False}
    assert "1 on Replies" in desk.write()
