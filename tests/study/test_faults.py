"""`neuroboard run` against providers that misbehave, and users who interrupt it."""

import json
import os
import signal
import subprocess
import sys
from collections import Counter

import psutil
import pytest
from commands import call, command, wait_until
from exams import MODEL, number_of, right, write_bank
from standin import (
    Answer,
    Hang,
    Reset,
    Status,
    bad_key,
    no_images,
    no_quota,
    rate_limit,
    unknown_model,
)

from neuroboard_eval import results_table

posix = pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")


def write_study(folder, models, **fields):
    study = {"bank": "bank.jsonl", "models": models, "repeats": 1} | fields
    (folder / "study.yaml").write_text(json.dumps(study))
    return "run", folder / "study.yaml", "--no-report"


def test_passing_faults_are_retried(server, tmp_path, monkeypatch):
    monkeypatch.delenv("STANDIN_API_KEY")
    (tmp_path / ".env").write_text("STANDIN_API_KEY=from-file")
    faults = {
        "limited": [rate_limit(2)] * 3,
        "gemini-2.5-pro": [rate_limit(2)],
        "mistral-large-latest": [rate_limit(2)],
        "broken": [Status(500, "Oops.")] * 4,
        "reset": [Reset()] * 4,
        "hung": [Hang()],
        "filtered": [Answer("", stop="content_filter")],
    }

    def behaviour(request):
        due = faults[request.model]
        return due.pop() if due and number_of(request) == 1 else right(request)

    server.behaviour = behaviour
    write_bank(tmp_path, 3)
    providers = {"gemini-2.5-pro": "google", "mistral-large-latest": "mistral"}
    models = [{"model": f"{providers.get(name, 'openai-api/standin')}/{name}"} for name in faults]
    models[5]["settings"] = {"attempt_timeout": 2}
    call("neuroboard", *write_study(tmp_path, models), cwd=tmp_path)
    table = results_table(tmp_path / "logs")
    assert table[~table["correct"]][["display", "outcome"]].values.tolist() == [
        ["filtered", "refused"]
    ]
    for name in ("limited", *providers):
        times = [r.time for r in server.requests if r.model == name and number_of(r) == 1]
        assert min(b - a for a, b in zip(times, times[1:], strict=False)) >= 2
    assert max(ballot.latency or 0 for ballots in table["ballots"] for ballot in ballots) < 2


def test_lasting_faults_stop_one_model_and_say_how_to_finish(server, tmp_path):
    faults = {"key": bad_key(), "name": unknown_model(), "quota": no_quota()}
    served = Counter()

    def behaviour(request):
        served[request.model] += 1
        if request.model == "quota" and served["quota"] <= 5:
            return right(request)
        if request.model == "blind" and request.images:
            return no_images()
        return faults.get(request.model) or right(request)

    server.behaviour = behaviour
    write_bank(tmp_path, 12, images=4)
    models = [f"openai-api/standin/{name}" for name in (*faults, "blind", "fine")]
    arguments = write_study(
        tmp_path, [*models, "openai-api/keyless/x"], experiments=["text", "multimodal"]
    )
    said = call("neuroboard", *arguments, status=1)
    ending = said[said.index("The study is not complete") :]
    for words in (
        "key is missing 12 of 12 text questions, 4 of 4 multimodal questions. The key was refused",
        "does not know this model",
        "quota or credit is used up",
        "blind is missing 4 of 4 multimodal questions. It takes no images",
        "KEYLESS_API_KEY",
    ):
        assert words in ending
    assert "fine is" not in ending
    assert ending.rstrip().endswith("It asks only what is missing.")
    assert max(served["key"], served["name"]) <= 2
    assert (served["blind"], served["fine"]) == (13, 16)

    server.behaviour = right
    server.requests.clear()
    call("neuroboard", *write_study(tmp_path, models, experiments=["text", "multimodal"]))
    asked = Counter(request.model for request in server.requests)
    assert asked == {"key": 16, "name": 16, "quota": 11, "blind": 4}
    table = results_table(tmp_path / "logs")
    assert (len(table), table["correct"].sum()) == (80, 80)


@posix
@pytest.mark.parametrize("how", ["ctrl-c", "kill the parent", "kill all"])
def test_an_interruption_loses_only_requests_in_flight(server, tmp_path, monkeypatch, how):
    elsewhere = tmp_path / "elsewhere"
    elsewhere.mkdir()
    for name in ("TMPDIR", "XDG_DATA_HOME", "XDG_CACHE_HOME", "NEUROBOARD_CACHE"):
        monkeypatch.setenv(name, str(elsewhere))
    server.behaviour = lambda request: right(request) if number_of(request) < 7 else Hang()
    write_bank(tmp_path, 10)
    arguments = write_study(tmp_path, [MODEL], repeats=3)
    process = subprocess.Popen(
        command("neuroboard", *arguments),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        start_new_session=True,
    )

    def journalled():
        journals = (tmp_path / "logs" / ".neuroboard").glob("*.jsonl")
        return sum(journal.read_text().count("\n") for journal in journals)

    try:
        wait_until(lambda: len(server.requests) == 30 and journalled() == 21)
        workers = psutil.Process(process.pid).children()
        assert "Another run is already asking" in call("neuroboard", *arguments, status=1)
        if how == "ctrl-c":
            os.killpg(process.pid, signal.SIGINT)
        else:
            for victim in [*(workers if how == "kill all" else ()), process]:
                victim.kill()
        said, _ = process.communicate(timeout=60)
    finally:
        process.kill()
    wait_until(lambda: not any(w.is_running() and w.status() != "zombie" for w in workers), 5)
    assert workers
    if how == "ctrl-c":
        assert process.returncode == 130
        assert "missing 3 of 10 text questions" in said
        assert results_table(tmp_path / "logs")["missing"].sum() == 3
    strays = [path for path in elsewhere.rglob("*") if path.is_file()]
    assert not [path for path in strays if b"Chordoma" in path.read_bytes()]

    server.behaviour = right
    server.requests.clear()
    call("neuroboard", *arguments)
    assert Counter(map(number_of, server.requests)) == {7: 3, 8: 3, 9: 3}
    assert results_table(tmp_path / "logs")["correct"].sum() == 10


@pytest.mark.slow
@pytest.mark.parametrize(
    "model",
    [
        "openai/gpt-5",
        "anthropic/claude-opus-4-1",
        "google/gemini-2.5-pro",
        "mistral/mistral-large-latest",
    ],
)
def test_each_provider_runs_in_a_worker_of_its_own(server, tmp_path, model):
    server.behaviour = right
    write_bank(tmp_path, 2, images=1)
    experiments = ["text", "multimodal", "schema"]
    call("neuroboard", *write_study(tmp_path, [model], experiments=experiments))
    assert results_table(tmp_path / "logs")["correct"].sum() == 5
