"""Small banks in each format, for the tests of reading and checking."""

import csv
import json

import pytest
import xlsxwriter
from PIL import Image

from neuroboard_eval.bank import BankOptions, load_bank
from neuroboard_eval.bank.doubts import doubts
from neuroboard_eval.bank.load import check_bank, problem_lines
from neuroboard_eval.errors import UserError

HEADER = ["question", "A", "B", "C", "D", "answer"]
ROWS = [
    ["Which nerve supplies the deltoid muscle?", "Radial", "Axillary", "Ulnar", "Median", "B"],
    [
        "Which tumor has a dural tail, as a rule?",
        "Glioma",
        "Lymphoma",
        "Meningioma",
        "Chordoma",
        "C",
    ],
    ["Which drug is given at 50 µg for Ménière disease?", "None", "N/A", "NaN", "TRUE", "A"],
]
EXPECTED = [(row[0], row[1:5], "ABCD".index(row[5])) for row in ROWS]


def content(bank):
    return [(item.question, item.options, item.answer) for item in bank.items]


def write_csv(folder, rows, name="bank.csv", encoding="utf-8", **dialect):
    with (folder / name).open("w", newline="", encoding=encoding) as file:
        csv.writer(file, **dialect).writerows(rows)
    return folder / name


def write_text(folder, text, name="bank.txt"):
    (folder / name).write_text(text, encoding="utf-8")
    return folder / name


def write_jsonl(folder, records):
    return write_text(folder, "".join(json.dumps(r) + "\n" for r in records), "bank.jsonl")


def write_xlsx(folder, sheets, finish=lambda book: None):
    """`sheets` maps names to rows. A cell given as (value, number format) is formatted."""
    with xlsxwriter.Workbook(folder / "bank.xlsx", {"strings_to_formulas": False}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                for column, cell in enumerate(row):
                    value, code = cell if isinstance(cell, tuple) else (cell, "General")
                    sheet.write(number, column, value, book.add_format({"num_format": code}))
        finish(book)
    return folder / "bank.xlsx"


def write_png(path, shade=0):
    Image.new("RGB", (40, 12), (shade, 90, 90)).save(path)
    return path


def record(**changes):
    return {"question": ROWS[0][0], "options": ROWS[0][1:5], "answer": "B"} | changes


def one(folder, **changes):
    """The question that one record becomes."""
    (item,) = load_bank(write_jsonl(folder, [record(**changes)])).items
    return item


def refusal(path, **options):
    with pytest.raises(UserError) as raised:
        load_bank(path, **options)
    return raised.value.message


def warnings(path, **options):
    checked = check_bank(path, BankOptions.parse(**options))
    return "\n".join(problem_lines(checked.warnings + doubts(checked)))
