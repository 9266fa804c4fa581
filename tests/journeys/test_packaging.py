"""The product as it is installed outside a checkout."""

import os
import shutil
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PLANTED = (
    "bank.xlsx private.csv logs/run.eval datasets/bank.jsonl datasets/template.xlsx tasks/bank.csv "
    "datasets/sample/mine.jsonl datasets/sample/images/patient.png tests/bank.csv docs/bank.md "
    "src/neuroboard_eval/bank.jsonl tasks/logs/run.eval studies/questions.docx report/report.html"
).split()
pytestmark = pytest.mark.skipif(not (ROOT / ".git").exists(), reason="needs a git checkout")


def run(*arguments, **options):
    done = subprocess.run([*map(str, arguments)], capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture
def clone(tmp_path):
    folder = tmp_path / "clone"
    for name in run("git", "ls-files", cwd=ROOT).splitlines():
        if (ROOT / name).exists():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    return folder


def test_no_private_file_ships(clone):
    for name in PLANTED:
        (clone / name).parent.mkdir(parents=True, exist_ok=True)
        (clone / name).write_text("PLANTED" + "-SECRET")
    run(sys.executable, "-m", "hatchling", "build", cwd=clone)
    with zipfile.ZipFile(*clone.glob("dist/*.whl")) as wheel:
        contents = [wheel.read(name) for name in wheel.namelist()]
        assert "neuroboard_eval/datasets/sample/images/mri-01.png" in wheel.namelist()
    with tarfile.open(*clone.glob("dist/*.tar.gz")) as sdist:
        contents += [sdist.extractfile(member).read() for member in sdist if member.isfile()]
    assert not [content for content in contents if b"PLANTED" + b"-SECRET" in content]


def test_installed_from_git_it_runs_a_task_and_a_report(clone, server, tmp_path):
    author = ("-c", "user.name=Test", "-c", "user.email=test@example.org")
    for step in (("init",), ("add", "."), (*author, "commit", "-m", "Test")):
        run("git", *step, cwd=clone)
    site = tmp_path / "site-packages"  # Inspect names a task after its package only from here
    offline = ("--no-deps", "--no-index", "--no-build-isolation")
    run(sys.executable, "-m", "pip", "install", *offline, "--target", site, f"git+{clone.as_uri()}")
    script = """
import neuroboard_eval, inspect_ai
from neuroboard_eval.cli import main
inspect_ai.eval("neuroboard_eval/multimodal", model="openai/gpt-4o", limit=2, log_dir="logs")
neuroboard_eval.write_report("logs", "report")
main(["check", "--template", "blank.xlsx"], standalone_mode=False)
main(["check", "sample", "--preview", "preview.html"], standalone_mode=False)
print(neuroboard_eval.__file__)
"""
    said = run(
        sys.executable, "-c", script, cwd=tmp_path, env=os.environ | {"PYTHONPATH": str(site)}
    )
    assert str(site) in said
    assert "openai/gpt-4o,multimodal,2," in (tmp_path / "report/tables/accuracy.csv").read_text(
        "utf-8-sig"
    )
