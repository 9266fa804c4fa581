from pathlib import Path

import openpyxl
import pytest
from bank_files import HEADER, ROWS, record, write_csv, write_jsonl, write_png
from click.testing import CliRunner

from neuroboard_eval.bank import load_bank
from neuroboard_eval.cli import main


@pytest.fixture(autouse=True)
def in_scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def check(*arguments):
    result = CliRunner().invoke(main, ["check", *map(str, arguments)], catch_exceptions=False)
    return result.exit_code, " ".join(result.output.split())


def test_it_says_what_was_read(tmp_path):
    status, said = check(
        write_csv(tmp_path, [[*HEADER, "Topic"], *([*row, "Spine"] for row in ROWS)])
    )
    assert status == 0
    for fact in (
        "3 questions",
        "subspecialty = Topic",
        "Spine 3",
        "A 1, B 1, C 1",
        "multimodal: no",
    ):
        assert fact in said


def test_errors_fail_unless_skipped_and_warnings_do_not(tmp_path):
    path = write_jsonl(tmp_path, [record(answer="\x1b[2J[red]Z"), record(question="See Figure 1.")])
    status, said = check(path)
    assert status == 1 and "row 1: The key" in said and "row 2: The question cites" in said
    assert "[red]Z" in said and "\x1b" not in said
    status, said = check(path, "--skip-bad")
    assert status == 0 and "leaving out 1" in said


def test_the_settings_reach_the_reader(tmp_path):
    path = write_csv(tmp_path, [["Ask", *HEADER[1:]], [*ROWS[0][:5], "2"]])
    status, said = check(path, "--columns", "question:Ask", "--keys", "from0")
    assert status == 0 and "Key balance C 1" in said


def test_the_template_is_a_bank_and_replaces_nothing(tmp_path):
    assert check("--template", "questions.xlsx")[0] == 0
    assert set(load_bank("questions.xlsx").items[0].parts) == {"history", "exam", "labs"}
    assert "template's examples" in check("questions.xlsx")[1]
    (tmp_path / "questions.xlsx").write_text("my work")
    assert check("--template", "questions.xlsx")[0] == 1
    assert (tmp_path / "questions.xlsx").read_text() == "my work"


def test_the_committed_template_is_the_one_that_is_written():
    def cells(path):
        return {
            sheet.title: [[(cell.value, cell.number_format) for cell in row] for row in sheet]
            for sheet in openpyxl.load_workbook(path)
        }

    check("--template", "new.xlsx")
    assert cells("new.xlsx") == cells(Path(__file__).parents[2] / "datasets" / "template.xlsx")


def test_the_preview_shows_conditions_as_text_and_stores_a_picture_once(tmp_path):
    write_png(tmp_path / "scan.png")
    stem = "He fell. <script>Which</script> nerve?"
    records = [
        record(question=stem, history="He fell.", image="scan.png"),
        record(image="scan.png"),
    ]
    assert check("--preview", write_jsonl(tmp_path, records))[0] == 0
    page = (tmp_path / "preview.html").read_text("utf-8")
    assert page.count("base64,") == 1 and page.count("<img") >= 2 and "<script" not in page
    withheld = page.split("<summary>no_history")[1].split("</details>")[0]
    assert "&lt;script&gt;Which" in withheld and "He fell" not in withheld


def test_the_preview_replaces_only_an_earlier_preview(tmp_path):
    path = write_jsonl(tmp_path, [record()])
    assert check(path, "--preview")[0] == check(path, "--preview")[0] == 0
    (tmp_path / "mine.html").write_text("my work")
    assert check(path, "--preview", "mine.html")[0] == check(path, "--preview", path)[0] == 1
    assert (tmp_path / "mine.html").read_text() == "my work"
