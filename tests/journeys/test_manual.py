"""Every command and Python example in the manual runs, in the order that its page gives."""

import csv
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import xlsxwriter
from commands import call
from exams import number_of, question, right, write_bank, wrong

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), ROOT / "datasets" / "README.md"]
STUDY_PAGE = ROOT / "docs" / "study.md"
# These pages begin where a study has been run.
NEED_LOGS = {"report.md", "review.md", "statistics.md"}


def blocks(page, languages="sh|python"):
    return re.findall(rf"(?ms)^```({languages})\n(.*?)^```", page.read_text(encoding="utf-8"))


def behaviour(request):
    if not re.search(r"\d", request.options[0]):
        return "A"
    turn = (number_of(request) + len(request.model)) % 7
    return "Hmm." if turn == 0 else wrong(request) if turn < 3 else right(request)


def furnish(folder):
    """The files that the manual's examples name."""
    rows = [question(number, labs=f"Serum sodium is {number}.") for number in range(8, 14)]
    rows.append(question(40))
    for row in rows:
        row["question"] = row["question"].replace("is seen.", "is a 50-year-old man.")
    write_bank(folder, rows, images=3)
    with xlsxwriter.Workbook(folder / "questions.xlsx") as book:
        sheet = book.add_worksheet()
        names = ["id", "question", "answer", "subspecialty", "history", "exam", "labs", "image"]
        sheet.write_row(0, 0, [*names, *"ABCDE"])
        for line, row in enumerate(rows, 1):
            sheet.write_row(line, 0, [*(row.get(name) for name in names), *row["options"]])
    with (folder / "answers.csv").open("w", newline="", encoding="utf-8") as file:
        table = csv.writer(file)
        table.writerow(["id", "Claude", "Gemini", "Mistral", "AtlasGPT"])
        table.writerows([row["id"], row["answer"], "A", "B", "C"] for row in rows)
    (folder / "literature").mkdir()
    (folder / "literature" / "notes.md").write_text("A chordoma is a cause of such symptoms.")
    (folder / "study.yaml").write_text(blocks(STUDY_PAGE, "yaml")[0][1], encoding="utf-8")


@pytest.fixture(scope="module")
def shared_logs(tmp_path_factory):
    return tmp_path_factory.mktemp("study") / "logs"


@pytest.mark.slow
@pytest.mark.parametrize("page", list(filter(blocks, PAGES)), ids=lambda page: page.name)
def test_a_pages_examples_run(page, server, tmp_path, shared_logs):
    server.behaviour = behaviour
    furnish(tmp_path)
    if page.name in NEED_LOGS:
        if not shared_logs.exists():
            models = "openai/gpt-5,anthropic/claude-opus-4-1,google/gemini-2.5-pro"
            flags = ("--model", models, "--log-dir", shared_logs, "--no-report")
            call("neuroboard", "run", "--bank", "questions.xlsx", *flags, cwd=tmp_path)
        shutil.copytree(shared_logs, tmp_path / "logs")
    for language, code in blocks(page):
        if language == "python":
            (tmp_path / "example.py").write_text(code, encoding="utf-8")
            subprocess.run([sys.executable, "example.py"], cwd=tmp_path, check=True)
        else:
            for line in code.splitlines():
                call(*shlex.split(line, comments=True), cwd=tmp_path)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", linked.read_text("utf-8").lower())
            assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings]
