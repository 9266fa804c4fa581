import os
import subprocess
import sys

import pytest
from exams import MODEL, metrics, question, run, write_bank
from inspect_ai import score
from inspect_ai.log import ProvenanceData, edit_score, read_eval_log, write_eval_log
from inspect_ai.scorer import ScoreEdit

from neuroboard_eval import text_baseline, voted_choice
from neuroboard_eval.answers import Reading, read_answer
from neuroboard_eval.evals import reading


def test_nothing_is_rewritten_if_nothing_changes(desk):
    desk.review("--withdraw", "q3")
    files = desk.files()
    assert "Rewrote no logs" in desk.review("--rescore")
    assert desk.files() == files


def test_a_better_reader_leaves_decisions_standing(desk, monkeypatch):
    desk.fill("Replies", 0, "refused")
    desk.apply()

    def better(reply, options, **flags):
        found = read_answer(reply, options, **flags)
        return found if found.choice is not None else Reading(int("=" in reply), "answered", "", "")

    monkeypatch.setattr(reading, "read_answer", better)
    assert "Outcomes changed: 1" in desk.review("--rescore")
    assert desk.right() == {"xerus-3": 4, "yak-2": 2, "zebra-1": 2}
    desk.fill("Replies", 1, "C")
    desk.apply()
    assert desk.right()["xerus-3"] == 3


def test_an_edit_made_with_inspect_alone_is_kept(desk):
    log = read_eval_log(desk.log("yak"))
    edit = ScoreEdit(value="C", provenance=ProvenanceData(author="R3", reason="Plainly A"))
    edit_score(log, "q0", "voted_choice", edit)
    write_eval_log(log)
    desk.review("--rescore")
    assert desk.right()["yak-2"] == 3
    sample = read_eval_log(desk.log("yak")).samples[0]
    assert sample.metadata["decisions"]["signed"]["vote"]["by"] == "R3"


def test_a_corrected_bank_needs_no_request_and_no_key(empty_desk, server, monkeypatch):
    desk = empty_desk
    log = run(text_baseline(bank=str(write_bank(desk.folder, 3)), repeats=1), desk.logs)
    for name in server.env:
        monkeypatch.delenv(name)
    server.requests.clear()
    edited = question(2, answer="A", options=["Other", "Options"])
    corrected = [question(0), question(1, answer="A", subspecialty="Pain"), edited]
    said = desk.review("--rescore", "--bank", write_bank(desk.folder, corrected, name="new.jsonl"))
    assert "left as they were: q2" in said and "q1: key B is now A" in said
    assert desk.table()["correct"].tolist() == [True, True, False]
    assert desk.table().loc[(MODEL, "q1"), "subspecialty"] == "Pain"
    after = read_eval_log(log.location)
    assert (after.samples[1].target, metrics(after)["correct"]) == ("A", 2)
    assert not server.requests

    other = write_bank(desk.folder, [question(7)], name="other.jsonl")
    assert "No question of other.jsonl" in desk.review("--rescore", "--bank", other, fails=True)


def overwrite_by_command(location, server):
    keyless = {name: value for name, value in os.environ.items() if name not in server.env}
    command = [sys.executable, "-m", "inspect_ai._cli.main", "score", location, "--overwrite"]
    flags = ["--model", "none/none", "--action", "overwrite"]
    subprocess.run([*command, *flags], check=True, env=keyless)


def append_from_python(location, _):
    write_eval_log(score(read_eval_log(location), voted_choice(), action="append"), location)


@pytest.mark.parametrize("score_again", [overwrite_by_command, append_from_python])
def test_inspect_score_keeps_decisions(empty_desk, server, score_again):
    desk = empty_desk
    server.behaviour = lambda request: "Hmm"
    log = run(text_baseline(bank=str(write_bank(desk.folder, 3)), repeats=1), desk.logs)
    desk.write()
    desk.fill("Replies", 0, "A", Reviewer="R1")
    desk.apply("--withdraw", "q2")
    score_again(log.location, server)

    after = read_eval_log(log.location)
    counted = after.results.scores[-1].metrics
    assert (counted["correct"].value, counted["n"].value) == (1, 2)
    assert not list(after.samples[0].scores.values())[-1].history
    assert after.samples[0].metadata["decisions"]["signed"]["reply 1"]["by"] == "R1"
    assert desk.table()["correct"].tolist() == [True, False]
    desk.fill("Replies", 1, "B")
    desk.apply()
    assert desk.right() == {MODEL: 2}
    assert metrics(read_eval_log(log.location))["correct"] == 2
