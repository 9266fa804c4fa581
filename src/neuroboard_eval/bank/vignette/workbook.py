"""A labelled bank as a workbook to correct, which is itself a bank."""

import io
import math
from dataclasses import replace
from pathlib import Path
from string import ascii_uppercase
from tempfile import TemporaryDirectory

import xlsxwriter

from neuroboard_eval.bank.columns import meaning
from neuroboard_eval.bank.load import load_bank
from neuroboard_eval.bank.model import PARTS, Question
from neuroboard_eval.bank.parts import parts_stamp
from neuroboard_eval.bank.vignette.drawing import placeholder, write_with_pictures
from neuroboard_eval.bank.vignette.excerpts import excerpt_cells
from neuroboard_eval.errors import UserError

_WIDTHS = {"id": 10, "question": 60, "history": 45, "exam": 45, "labs": 35, "answer": 8}
_WIDTH = 24
_LINE, _PICTURE_LINES, _TALLEST = 15, 7, 409
_TINTS = {"history": "#FFF6DD", "exam": "#E4F1FB", "labs": "#E6F4E4"}
_LONGEST_CELL = 32_767


def check_output(out: Path) -> None:
    """Refuse, before any work is done, to write where that could lose something."""
    if out.suffix.lower() != ".xlsx":
        raise UserError(f"{out.name} must end in .xlsx, as in -o labelled.xlsx.")
    if out.exists():
        raise UserError(f"{out} exists and may hold corrections. Give another name, or delete it.")


def write_labelled(questions: list[Question], out: Path) -> None:
    """Write the workbook, which appears only once it has been read back as the same bank."""
    folder = out.absolute().parent
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=folder) as scratch:
            draft = Path(scratch, out.name)
            try:
                _write(questions, draft, folder)
                _check_same(questions, draft, folder)
            except UserError:
                # A column that --columns set aside, such as an old "Key", was taken up again.
                _write([_with_inert_labels(question) for question in questions], draft, folder)
                _check_same(questions, draft, folder)
            check_output(out)
            draft.rename(out)
    except OSError as error:
        raise UserError(f"{out} cannot be written ({error.strerror}). Choose another.") from error


def _write(questions: list[Question], path: Path, folder: Path) -> None:
    rows = [_cells(question, folder) for question in questions]
    pasted = [[picture for picture in q.images if picture.member] for q in questions]
    letters = ascii_uppercase[: max(len(question.options) for question in questions)]
    first = ["id", "question", *PARTS, *letters, "answer"]
    used = (name for row in rows for name, cell in row.items() if cell)
    names = list(dict.fromkeys([*first, *used, *(["image"] if any(pasted) else [])]))
    names = [*(name for name in names if name != "auto_labels"), "auto_labels"]

    plain = io.BytesIO()
    with xlsxwriter.Workbook(plain, {"in_memory": True}) as book:
        sheet = book.add_worksheet("questions")
        sheet.freeze_panes(1, 1)
        for column, name in enumerate(names):
            # The text format keeps Excel from making a date or a formula of a correction.
            style = {"text_wrap": True, "valign": "top", "num_format": "@"}
            style |= {"bg_color": _TINTS[name], "bottom": 4} if name in _TINTS else {}
            sheet.set_column(column, column, _WIDTHS.get(name, _WIDTH), book.add_format(style))
            sheet.write_string(0, column, name, book.add_format({**style, "bold": True}))
        for number, (row, pictures) in enumerate(zip(rows, pasted, strict=True), 1):
            lines = max(_lines(row[name], _WIDTHS[name]) for name in ("question", *PARTS))
            sheet.set_row(
                number, min(_TALLEST, _LINE * max(lines, _PICTURE_LINES * bool(pictures)))
            )
            for column, name in enumerate(names):
                if len(cell := row.get(name, "")) > _LONGEST_CELL:
                    raise UserError(
                        f"Question {row['id']} has more text in {name} than a cell can hold "
                        f"({_LONGEST_CELL:,} characters). Shorten it."
                    )
                if cell:
                    sheet.write_string(number, column, cell)
        if any(pasted):
            sheet.insert_image(0, 0, "placeholder.png", {"image_data": placeholder()})
    if any(pasted):
        write_with_pictures(plain, path, pasted, names.index("image"))
    else:
        path.write_bytes(plain.getvalue())


def _cells(question: Question, folder: Path) -> dict[str, str]:
    excerpts = excerpt_cells(question)
    files = [picture.path.resolve() for picture in question.images if not picture.member]
    folder = folder.resolve()
    accuracy = question.human_accuracy
    ours = {
        "id": question.id,
        "question": question.question,
        **dict(zip(PARTS, excerpts, strict=True)),
        **dict(zip(ascii_uppercase, question.options, strict=False)),
        "answer": ascii_uppercase[question.answer],
        "subspecialty": question.subspecialty or "",
        # A relative path survives moving the folder; only a full one reaches outside it.
        "image": "\n".join(
            file.relative_to(folder).as_posix() if file.is_relative_to(folder) else str(file)
            for file in files
        ),
        "modality": question.modality or "",
        **{f"wrong_{part}": text for part, text in question.wrong_parts.items()},
        "explanation": question.explanation or "",
        "human_accuracy": "" if accuracy is None else repr(accuracy),
        "auto_labels": parts_stamp(*excerpts) if question.automatic_parts else "",
    }
    labels = question.labels.items()
    return ours | {f"original {name}" if name in ours else name: text for name, text in labels}


def _with_inert_labels(question: Question) -> Question:
    labels = question.labels.items()
    return replace(question, labels={f"original {n}" if meaning(n) else n: t for n, t in labels})


def _lines(text: str, width: int) -> int:
    return sum(math.ceil(len(line) / width) or 1 for line in text.split("\n")) + 1


def _check_same(questions: list[Question], draft: Path, folder: Path) -> None:
    def content(q: Question) -> object:
        parts = {
            p: "".join("".join(q.question[a:b].split()) for a, b in s) for p, s in q.parts.items()
        }
        return q.id, q.version, q.answer, q.subspecialty, q.modality, q.human_accuracy, parts

    read = {q.id: q for q in load_bank(draft, images=folder, skip_bad=True).items}
    if changed := [
        q.id for q in questions if q.id not in read or content(q) != content(read[q.id])
    ]:
        raise UserError(
            f"A workbook would not hold these questions exactly: {', '.join(changed[:10])}. "
            "Nothing was written. Look for unusual characters or numbering in them."
        )
