"""Time indexing and search on generated PDFs, and count the copied questions that get through.

    python benchmarks/literature.py BANK [--pages 5000]

Even-numbered questions of the bank supply the words of a made-up textbook. Odd-numbered ones are
the queries. Half of the queries are also printed, lightly edited and with their answers, in a
review book. Times are CPU time.
"""

import argparse
import ctypes
import os
import random
import statistics
import tempfile
import textwrap
import time
from collections import defaultdict
from itertools import pairwise
from pathlib import Path

import pypdfium2 as pdfium

from neuroboard_eval.bank import load_bank
from neuroboard_eval.literature import open_library

LINES_A_PAGE = 48
PAGES_A_BOOK = 500


def write_pdf(path, lines):
    pdf = pdfium.PdfDocument.new()
    for top in range(0, len(lines), LINES_A_PAGE):
        page = pdf.new_page(612, 792)
        for row, line in enumerate([*lines[top : top + LINES_A_PAGE], f"{path.stem} {len(pdf)}"]):
            text = pdfium.raw.FPDFPageObj_NewTextObj(pdf, b"Helvetica", 10)
            letters = ctypes.create_string_buffer((line + "\0").encode("utf-16-le"))
            pdfium.raw.FPDFText_SetText(text, ctypes.cast(letters, pdfium.raw.FPDF_WIDESTRING))
            pdfium.raw.FPDFPageObj_Transform(text, 1, 0, 0, 1, 50, 750 - 14 * row)
            pdfium.raw.FPDFPage_InsertObject(page, text)
        page.gen_content()
        page.close()
    pdf.save(path)
    pdf.close()


def prose(questions, rng):
    """Endless lines in which each word follows one that it follows in the questions."""
    words = [word for q in questions for word in " ".join([q.question, *q.options]).split()]
    followers = defaultdict(list)
    for word, follower in pairwise([*words, words[0]]):
        followers[word].append(follower)
    word = words[0]
    while True:
        line = [word := rng.choice(followers[word]) for _ in range(14)]
        yield " ".join(line).replace("?", ".")


def review_book(questions, filler, rng, edits):
    lines = []
    for number, question in enumerate(questions, 1):
        stem = question.question.split()
        for at in rng.sample(range(len(stem) - 1), int(edits * len(stem))):
            stem[at] = rng.choice(["", "notably", f"{stem[at]} also"])
        lines += textwrap.wrap(f"{number}. {' '.join(stem)}", 95)
        options = rng.sample(question.options, len(question.options))
        for letter, option in zip("ABCDEFGHIJ", options, strict=False):
            lines += textwrap.wrap(f"{letter}. {option}", 95)
        lines += [next(filler) for _ in range(rng.randrange(4))]
        lines += textwrap.wrap(f"Answer key{number}x: {', not '.join(options)}.", 95)
    return lines


def timed(action, *args):
    start = time.process_time()
    return action(*args), time.process_time() - start


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bank", type=Path)
    parser.add_argument("--pages", type=int, default=5000)
    parser.add_argument("--edits", type=float, default=0.15, help="share of a stem's words edited")
    args = parser.parse_args()
    rng = random.Random(0)
    questions = load_bank(args.bank).items
    copied, absent = questions[1::4][:300], questions[3::4][:300]
    filler = prose(questions[::2], rng)
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["NEUROBOARD_CACHE"] = str(Path(scratch, "cache"))
        folder = Path(scratch, "literature")
        folder.mkdir()
        for first in range(0, args.pages, PAGES_A_BOOK):
            lines = min(PAGES_A_BOOK, args.pages - first) * LINES_A_PAGE
            write_pdf(folder / f"textbook-{first}.pdf", [next(filler) for _ in range(lines)])
        write_pdf(folder / "review.pdf", review_book(copied, filler, rng, args.edits))
        print(
            f"Index {args.pages:,} pages and a review book: {timed(open_library, folder)[1]:.1f} s"
        )
        library, seconds = timed(open_library, folder)
        print(f"Open again: {seconds:.2f} s")

    results = [timed(library.search, q.question, q.options, 5) for q in copied + absent]
    times = [seconds * 1000 for _, seconds in results]
    print(f"Query: median {statistics.median(times):.1f} ms, slowest {max(times):.1f} ms")
    found = [result for result, _ in results]
    caught = sum(result.held_back > 0 for result in found[: len(copied)])
    leaked = sum(
        any(f"key{number}x" in passage.text for passage in result.passages)
        for number, result in enumerate(found[: len(copied)], 1)
    )
    alarms = sum(result.held_back > 0 for result in found[len(copied) :])
    print(f"Of {len(copied)} copied questions, held back: {caught}; answer given away: {leaked}")
    print(f"Of {len(absent)} other questions, with a passage held back: {alarms}")


if __name__ == "__main__":
    main()
