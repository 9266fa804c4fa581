import shutil
from pathlib import Path

import pytest
from commands import call

from neuroboard_eval import load_results, results_table
from neuroboard_eval.review import apply_review, read_rows, rescore

CORRECT = {
    ("First", "multimodal"): 1,
    ("First", "no_history"): 0,
    ("First", "text"): 2,
    ("Resident", "text"): 1,
    ("Second", "no_history"): 2,
    ("Second", "text"): 2,
}


@pytest.fixture
def stored(tmp_path):
    return shutil.copytree(Path(__file__).with_name("format-1"), tmp_path / "study")


def correct(logs):
    return results_table(logs).groupby(["display", "condition"])["correct"].sum().to_dict()


def test_the_logs_open_whole(stored):
    results = load_results(stored / "logs")
    assert correct(stored / "logs") == CORRECT
    assert (len(results.table), results.table["missing"].sum(), results.left_out) == (21, 1, [])
    assert results.corrected_keys == ("q3",)
    assert results.ensembles == {"pair": ("openai/gpt-4o", "openai/gpt-4o-mini")}
    assert results.residents == {"Spine": 0.7, "Tumor": 0.6}


def test_the_review_workbook_applies_and_survives_scoring_again(stored):
    apply_review(stored / "logs", read_rows(stored / "review.xlsx"), by="Reviewer")
    rescore(stored / "logs")
    assert correct(stored / "logs") == CORRECT | {("First", "no_history"): 1, ("First", "text"): 3}


def test_the_study_has_nothing_left_to_ask(stored, server):
    call("neuroboard", "run", stored / "study.yaml", "--no-report")
    assert not server.requests
    assert correct(stored / "logs") == CORRECT
