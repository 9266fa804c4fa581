"""The tasks through `inspect eval`, as the manual shows them."""

import subprocess
import sys
from pathlib import Path

from commands import call
from exams import MODEL, right, write_bank
from inspect_ai.log import list_eval_logs, read_eval_log
from PIL import Image

import neuroboard_eval
from neuroboard_eval import results_table

TASKS = Path(__file__).parents[2] / "tasks"


def test_by_package_name_and_from_a_file_with_an_awkward_relative_path(server, tmp_path):
    server.behaviour = right
    write_bank(tmp_path, 3, images=1, name="Smith, J.jsonl")
    shared = ("-T", "bank=Smith, J.jsonl", "-T", "repeats=1")
    tasks = ("neuroboard_eval/text_baseline", TASKS / "multimodal.py", TASKS / "ablation.py")
    call("inspect", "eval", *tasks, *shared, "--model", MODEL, cwd=tmp_path)
    members = f"members={MODEL},openai/gpt-4o"
    call("inspect", "eval", TASKS / "ensemble_vote.py", *shared, "-T", members, cwd=tmp_path)
    table = results_table(tmp_path / "logs")
    assert table.groupby(["model", "condition"])["correct"].sum().to_dict() == {
        ("ensemble", "text"): 3,
        (MODEL, "multimodal"): 1,
        (MODEL, "no_history"): 3,
        (MODEL, "text"): 3,
    }


def test_a_bad_bank_stops_before_any_request(server, tmp_path):
    (tmp_path / "bad.csv").write_text("question,A,B,answer\nWhy?,x,y,A\nHow?,x,y,F\n")
    task = ("eval", "neuroboard_eval/text_baseline", "-T", "bank=bad.csv", "--model", MODEL)
    assert "row 3" in call("inspect", *task, cwd=tmp_path, status=1)
    assert not server.requests


def test_in_another_suites_eval_set_a_log_stores_an_image_once(server, tmp_path):
    from inspect_ai import eval_set

    bank = write_bank(tmp_path, 1, images=1)
    Image.effect_noise((700, 700), 100).save(tmp_path / "scan0.png")
    tasks = [neuroboard_eval.multimodal(bank), neuroboard_eval.ablation(bank, withhold="exam")]
    done, _ = eval_set(tasks, str(tmp_path / "logs"), model="openai/gpt-4o")
    assert done
    logs = [read_eval_log(info) for info in list_eval_logs(str(tmp_path / "logs"))]
    size = max(len(log.model_dump_json()) for log in logs)
    encoded = (tmp_path / "scan0.png").stat().st_size * 4 / 3
    assert encoded < size < 1.5 * encoded


def test_every_task_has_its_file():
    from neuroboard_eval.evals import tasks

    source = Path(tasks.__file__).read_text(encoding="utf-8")
    names = {block.split("(")[0] for block in source.split("@task\ndef ")[1:]}
    assert len(names) > 4
    assert names == {path.stem for path in TASKS.glob("*.py")}
    assert names <= set(neuroboard_eval.__all__)


def test_loading_the_plugin_and_help_import_nothing_heavy():
    heavy = "{'pandas', 'scipy', 'matplotlib', 'torch', 'docx', 'openpyxl', 'bm25s'}"
    for code, also in (
        ("import neuroboard_eval._registry", "set()"),
        (
            "from neuroboard_eval.cli import main; main(['--help'], standalone_mode=False)",
            "{'inspect_ai'}",
        ),
    ):
        check = f"{code}; import sys; assert not ({heavy} | {also}) & set(sys.modules)"
        subprocess.run([sys.executable, "-c", check], check=True, capture_output=True)
