import shutil
import subprocess
import zipfile

import openpyxl
import pandas as pd
import pytest
from exams import question, write_bank

from neuroboard_eval import load_bank
from neuroboard_eval.report import write_report
from neuroboard_eval.results.record import record
from neuroboard_eval.review.blinding import Blind


def test_it_lists_what_needs_a_person_once(desk):
    replies = sorted(row["Reply"] for row in desk.rows("Replies"))
    assert replies == ["=1+1, says [name] by [name]", "Hmm pus"]
    assert sorted(row["Why listed"] for row in desk.rows("Votes")) == ["repeats disagree", "tie"]
    assert [row["Question id"] for row in desk.rows("Keys")] == ["q4"]
    for sheet in openpyxl.load_workbook(desk.book).worksheets[1:]:
        (choices,) = sheet.data_validations.dataValidation
        assert choices.formula1.startswith('"A,B,C,D,E,')
        assert all(cell.data_type != "f" for row in sheet.rows for cell in row)


def test_it_is_the_same_whatever_the_keys_and_the_models(desk, tmp_path):
    def parts():
        with zipfile.ZipFile(desk.book) as book:
            return {name: book.read(name) for name in book.namelist()}

    first = parts()
    assert not any(name in b"".join(first.values()).lower() for name in (b"zebra", b"xerus"))
    answers = tmp_path / "answers.csv"
    header, *rows = answers.read_text().replace("zebra", "ant").splitlines()
    answers.write_text("\n".join([header, *reversed(rows)]))
    keyed = [question(n, answer=key) for n, key in enumerate("CECDB")]
    shutil.rmtree(desk.logs)
    record(answers, load_bank(write_bank(tmp_path, keyed)), desk.logs)
    desk.write()
    differing = {name for name, content in parts().items() if content != first[name]}
    assert differing <= {"docProps/core.xml"}  # the time


def test_a_name_that_the_question_uses_stays():
    reply = "As Claude 3.5 Sonnet, not GPT-4o, I say Claude syndrome."
    assert Blind([])(reply, "A. Weber") == "As [name], not [name], I say [name] syndrome."
    assert Blind([])(reply, "A. Claude syndrome").endswith("not [name], I say Claude syndrome.")


def test_a_long_reply_keeps_its_end(empty_desk):
    empty_desk.record(f"id,model,reply\nq0,zebra,Start {'hmm 😀 ' * 9000}the end").write()
    (row,) = empty_desk.rows("Replies")
    for text, limit in ((row["Reply"], 2000), (row["In full"], 32767)):
        assert text.startswith("Start") and text.endswith("the end")
        assert len(text.encode("utf-16-le")) // 2 <= limit


def test_work_is_never_overwritten(desk):
    desk.review("-o", desk.book)
    desk.fill("Replies", 0, None, Reason="ask a colleague")
    other = desk.folder / "bank.xlsx"
    openpyxl.Workbook().save(other)
    for path in (desk.book, other):
        before = path.read_bytes()
        assert "is kept" in desk.review("-o", path, fails=True)
        assert path.read_bytes() == before


@pytest.fixture(scope="module")
def office_profile(tmp_path_factory):
    return f"-env:UserInstallation={tmp_path_factory.mktemp('profile').as_uri()}"


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
@pytest.mark.parametrize("kind", ["xlsx", "ods"])
def test_sorted_filtered_and_saved_again_through_to_the_report(desk, office_profile, kind):
    desk.fill("Replies", 0, "A", Reason="zqsecret", Reviewer="zqsecret")
    desk.fill("Votes", 1, "B")
    desk.fill("Keys", 4, "A")
    desk.fill("Keys", None, "withdraw", Question_id="q3")
    book = openpyxl.load_workbook(desk.book)
    for sheet in book.worksheets[1:]:
        for number, row in enumerate(reversed(list(sheet.values)[1:]), 2):
            for column, value in enumerate(row, 1):
                sheet.cell(number, column).value = value and value.lstrip("=")
        sheet.row_dimensions[2].hidden = True
    book.save(desk.book)
    convert = ["--headless", "--convert-to", kind, "--outdir", desk.folder / "saved", desk.book]
    subprocess.run(
        [shutil.which("soffice"), office_profile, *convert], check=True, capture_output=True
    )

    assert "Outcomes changed: 6" in desk.review("--apply", desk.folder / f"saved/review.{kind}")
    assert desk.right()["zebra-1"] == 4
    if kind == "ods":
        return  # The logs are now as the other format left them.
    write_report(desk.logs, desk.folder / "report")
    tables = desk.folder / "report" / "tables"
    for path in (*tables.iterdir(), tables.with_name("report.html")):
        assert b"zqsecret" not in path.read_bytes()
    accuracy = pd.read_csv(tables / "accuracy.csv").set_index("model")
    assert accuracy.loc["zebra-1", ["n", "correct"]].tolist() == [4, 4]
    review = pd.read_csv(tables / "review.csv").set_index("model")
    figures = review.loc["zebra-1", ["changed", "accuracy_before", "accuracy_after"]]
    assert figures.tolist() == [3, 0.4, 1]
