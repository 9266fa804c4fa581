import shutil
import subprocess
from datetime import date

import pytest
from bank_files import (
    EXPECTED,
    HEADER,
    ROWS,
    content,
    refusal,
    warnings,
    write_csv,
    write_png,
    write_xlsx,
)

from neuroboard_eval.bank import load_bank
from neuroboard_eval.bank.number_formats import displayed
from neuroboard_eval.bank.sheets import read_sheets

SHOWN = [
    (35, "General", "35"),
    (0.1 + 0.2, "General", "0.3"),
    (0.05, "0%", "5%"),
    (0.125, "0.0%", "12.5%"),
    (7, "000", "007"),
    (1.5, "0.00", "1.50"),
    (2.675, "0.00", "2.68"),
    (-2.5, "0.0", "-2.5"),
    (-3, "0;(0)", "(3)"),
    (1400, '#,##0 "mg"', "1,400 mg"),
    (0.75, "# ?/?", "3/4"),
    (1.5, "# ?/?", "1 1/2"),
    (12000, "0.00E+00", "1.20E+04"),
    (45355, "d-mmm", "4-Mar"),
    (45355, "m/d", "3/4"),
    (45355, "yyyy-mm-dd", "2024-03-04"),
    (70 / 1440, "h:mm", "1:10"),
    (1.5, "[h]:mm:ss", "36:00:00"),
]


@pytest.mark.parametrize(("value", "code", "text"), SHOWN)
def test_numbers_read_as_displayed(value, code, text):
    assert displayed(value, code) == text


@pytest.fixture
def awkward(tmp_path):
    def finish(book):
        sheet = book.get_worksheet_by_name("cells")
        sheet.write_rich_string(2, 0, "4 x 10", book.add_format({"font_script": 1}), "9", "/L")
        sheet.merge_range(2, 1, 3, 1, "Spine")
        sheet.write_row(3, 2, [True, "two\nlines", "two  spaces"])
        book.get_worksheet_by_name("old").hide()

    return write_xlsx(tmp_path, {"cells": [[cell[:2] for cell in SHOWN]], "old": [["x"]]}, finish)


def assert_awkward_cells(path):
    sheet, old = read_sheets(path)
    assert [row.number for row in sheet.rows] == [1, 3, 4]
    assert sheet.rows[0].cells == [text for *_, text in SHOWN]
    assert sheet.rows[1].cells[:2] == ["4 x 10⁹/L", "Spine"]
    assert sheet.rows[2].cells[:5] == ["", "Spine", "TRUE", "two\nlines", "two  spaces"]
    assert (sheet.hidden, old.hidden) == (False, True)


def test_xlsx_cells(awkward):
    assert_awkward_cells(awkward)


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
@pytest.mark.parametrize("kind", ["xls", "ods"])
def test_the_same_cells_as_libreoffice_saves_them(awkward, tmp_path, kind):
    profile = f"-env:UserInstallation={(tmp_path.parent / 'office').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", kind, awkward.name]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    assert_awkward_cells(awkward.with_suffix(f".{kind}"))


def test_an_option_turned_into_a_date_or_an_error_is_refused(tmp_path):
    rows = [
        HEADER,
        ["Which grade is it?", (date(2024, 3, 4), "d-mmm"), "5", "6", "7", "B"],
        ["Which shift is it?", "#NAME?", "5", "6", "7", "B"],
        ["Which share is it?", (date(2024, 3, 4), "m/d"), "5", "6", "7", "B"],
    ]
    path = write_xlsx(tmp_path, {"Sheet1": rows})
    assert "row 2: The spreadsheet turned option A into a date" in refusal(path)
    assert "row 3: A cell shows the spreadsheet error #NAME?" in refusal(path)
    assert load_bank(path, skip_bad=True).items[0].options[0] == "3/4"


def test_sheets_join_and_notes_are_left(tmp_path):
    numbered = [["#", *HEADER], *([1, *row] for row in ROWS)]
    sheets = {"Notes": [["Read me"]], "Spine": numbered[:2], "Brain tumor": numbered[::2]}
    bank = load_bank(write_xlsx(tmp_path, sheets))
    assert content(bank) == EXPECTED[:2]
    assert [(q.id, q.labels["sheet"]) for q in bank.items] == [
        ("Spine-1", "Spine"),
        ("Brain-tumor-1", "Brain tumor"),
    ]


def test_keys_on_a_sheet_of_their_own(tmp_path):
    questions = [["No", *HEADER[:5]], *([n, *row[:5]] for n, row in enumerate(ROWS, 1))]
    keys = [["Question", "Answer"], [3, "A"], [1, "B"], [2, "C"]]
    assert content(load_bank(write_xlsx(tmp_path, {"Paper": questions, "Key": keys}))) == EXPECTED


def test_questions_on_a_sheet_that_is_not_understood_are_errors(tmp_path):
    path = write_xlsx(tmp_path, {"One": [HEADER, *ROWS], "Two": [["Ask", *"WXYZ"], ROWS[0][:5]]})
    assert "sheet Two, row 2: The columns of this sheet" in refusal(path)


def test_a_hidden_sheet_is_named_and_not_read(tmp_path):
    sheets = {"New": [HEADER, *ROWS], "Old": [HEADER, *ROWS]}
    path = write_xlsx(tmp_path, sheets, lambda book: book.get_worksheet_by_name("Old").hide())
    assert content(load_bank(path)) == EXPECTED
    assert "sheet Old: It is hidden" in warnings(path)


def test_a_pasted_picture_joins_its_row_or_is_an_error(tmp_path):
    def pasted_at(row):
        picture = write_png(tmp_path / "scan.png")
        return write_xlsx(
            tmp_path,
            {"S": [HEADER, *ROWS]},
            lambda b: b.worksheets()[0].insert_image(row, 6, picture),
        )

    assert [len(item.images) for item in load_bank(pasted_at(2)).items] == [0, 1, 0]
    assert "row 10: " in refusal(pasted_at(9))


def test_text_with_a_workbooks_extension(tmp_path):
    assert content(load_bank(write_csv(tmp_path, [HEADER, *ROWS], "export.xls"))) == EXPECTED
