"""How long a bank takes to load and to check, in each format.

    python benchmarks/banks.py BANK [--sizes 5000 50000]

BANK is any bank of real questions. They are repeated, each copy with its own opening, up to each
size. Times are CPU seconds in a fresh process, imports included. The comparator is pandas merely
parsing the same file, with its import left out.
"""

import argparse
import csv
import json
import subprocess
import sys
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

import docx
import xlsxwriter

from neuroboard_eval.bank import load_bank

LETTERS = "ABCDEFGHIJ"
OURS = """
from neuroboard_eval.bank.load import BankOptions, check_bank
checked = check_bank(path, BankOptions())
assert len(checked.bank.items) == size, checked.errors[:3]
print(time.process_time() - start)
from neuroboard_eval.bank.doubts import doubts
doubts(checked)
print(time.process_time() - start)
"""
PANDAS = "import pandas; start = time.process_time(); {}; print(time.process_time() - start)"


def table(questions):
    width = max(len(options) for _, options, _ in questions)
    yield ["question", *LETTERS[:width], "answer"]
    for stem, options, key in questions:
        yield [stem, *options, *[""] * (width - len(options)), key]


def lines(questions):
    for number, (stem, options, key) in enumerate(questions, 1):
        yield f"{number}. {stem}"
        yield from (f"{LETTERS[index]}. {option}" for index, option in enumerate(options))
        yield f"Answer: {key}"


def write_jsonl(path, questions):
    records = (dict(zip(("question", "options", "answer"), q, strict=True)) for q in questions)
    path.write_text("\n".join(map(json.dumps, records)), encoding="utf-8")


def write_csv(path, questions):
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(table(questions))


def write_xlsx(path, questions):
    with xlsxwriter.Workbook(path, {"strings_to_formulas": False}) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(table(questions)):
            sheet.write_row(number, 0, row)


def write_text(path, questions):
    path.write_text("\n".join(lines(questions)), encoding="utf-8")


def write_docx(path, questions):
    document = docx.Document()
    end = document.add_paragraph()  # appending instead would search the whole body each time
    for line in lines(questions):
        end.insert_paragraph_before(line)
    document.save(path)


FORMATS = {
    "jsonl": (write_jsonl, "pandas.read_json(path, lines=True)"),
    "csv": (write_csv, "pandas.read_csv(path)"),
    "xlsx": (write_xlsx, "pandas.read_excel(path, engine='openpyxl')"),
    "txt": (write_text, None),
    "docx": (write_docx, None),
}


def timed(code, path, size):
    setup = f"import time; path, size = {str(path)!r}, {size}; start = time.process_time()\n"
    output = subprocess.check_output([sys.executable, "-c", setup + code], text=True)
    return [float(seconds) for seconds in output.split()]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("bank")
    parser.add_argument("--sizes", type=int, nargs="+", default=[5_000, 50_000])
    arguments = parser.parse_args()
    items = load_bank(arguments.bank, images="none", skip_bad=True).items
    print("| Format | Questions | Load (s) | With warnings (s) | Load / pandas parse |")
    print("|---|---:|---:|---:|---:|")
    for size in arguments.sizes:
        questions = [
            (
                f"In series {number}: {item.question}",
                [" ".join(o.split()) for o in item.options],
                LETTERS[item.answer],
            )
            for number, item in enumerate(islice(cycle(items), size))
        ]
        for kind, (write, parse) in FORMATS.items():
            with TemporaryDirectory() as folder:
                write(path := Path(folder, f"bank.{kind}"), questions)
                load, check = timed(OURS, path, size)
                ratio = f"{load / timed(PANDAS.format(parse), path, size)[0]:.1f}" if parse else ""
            print(f"| {kind} | {size:,} | {load:.2f} | {check:.2f} | {ratio} |", flush=True)


if __name__ == "__main__":
    main()
