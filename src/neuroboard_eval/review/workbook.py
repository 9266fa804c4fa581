"""Writing the workbook."""

from collections.abc import Mapping, Sequence
from io import BytesIO
from math import ceil
from typing import Any

from xlsxwriter import Workbook

from neuroboard_eval.answers import LETTERS
from neuroboard_eval.review.matters import Kind
from neuroboard_eval.review.sheets import DECISION, FORMS, ID, REASON, REVIEWER, WIDTHS

Rows = Sequence[Mapping[str, str]]

_SPARE_ROWS = 20  # for keys that a person adds by id
_CELL_BYTES = 64_000  # Excel holds 32,767 units of UTF-16.
_LINE, _TALLEST = 14, 409  # points
_FIRST = (
    "Private",
    "This workbook holds questions. Do not publish it, and share it only with your reviewers.",
)
_LAST = (
    "Filling in",
    "Use the yellow cells. Reason and Reviewer are optional, and are kept with the decision. An "
    "empty Decision changes nothing, and undo takes back an earlier one. You may sort, filter and "
    "delete rows, and leave some for later. Do not change Code or Options. Then save, and run: "
    "neuroboard review LOG_DIR --apply THIS_FILE",
)


def workbook_bytes(sheets: Mapping[Kind, Rows], most_options: int) -> bytes:
    """The workbook. Every cell is written as text, so that none becomes a formula or a link."""
    buffer = BytesIO()
    with Workbook(buffer, {"in_memory": True}) as book:
        _instructions(book, [_FIRST, *((FORMS[k].title, FORMS[k].help) for k in sheets), _LAST])
        for kind, rows in sheets.items():
            _sheet(book, kind, rows, "" if kind == "harm" else LETTERS[:most_options])
    return buffer.getvalue()


def _instructions(book: Workbook, paragraphs: list[tuple[str, str]]) -> None:
    sheet = book.add_worksheet("Read me")
    sheet.hide_gridlines(2)
    sheet.fit_to_pages(1, 0)
    sheet.set_column(0, 0, 12, book.add_format({"bold": True, "valign": "top"}))
    sheet.set_column(1, 1, 90, book.add_format({"text_wrap": True, "valign": "top"}))
    for number, (title, text) in enumerate(paragraphs):
        sheet.write_row(number, 0, (title, text))
        sheet.set_row(number, _LINE * (_lines(text, 90) + 1))


def _sheet(book: Workbook, kind: Kind, rows: Rows, letters: str) -> None:
    form = FORMS[kind]
    sheet = book.add_worksheet(form.title)
    text: dict[str, Any] = {"valign": "top", "num_format": "@", "border": 1}
    text["border_color"] = "#BFBFBF"
    heading = book.add_format(text | {"bold": True, "bg_color": "#E7E6E6"})
    yellow = book.add_format(text | {"text_wrap": True, "bg_color": "#FFF9DB"})
    # Older Excel shows a long cell of the Text format as ####.
    plain = book.add_format(text | {"text_wrap": True, "num_format": "General"})
    rows = [*rows, *[{}] * (_SPARE_ROWS if kind == "key" else 0)]
    for column, name in enumerate(form.columns):
        sheet.write_string(0, column, name, heading)
        sheet.set_column(column, column, WIDTHS[name])
    for number, row in enumerate(rows, 1):
        typed = (DECISION, REASON, REVIEWER, *([] if row else [ID]))
        for column, name in enumerate(form.columns):
            style = yellow if name in typed else plain
            if row.get(name):
                sheet.write_string(number, column, _fitted(row[name]), style)
            else:
                sheet.write_blank(number, column, None, style)
        lines = max(_lines(row.get(n, ""), WIDTHS[n]) for n in form.columns if n != "In full")
        sheet.set_row(number, min(_LINE * (lines + 1), _TALLEST))
    # One list for the whole column, since a sort moves the rows and leaves their lists behind.
    column, last = form.columns.index(DECISION), max(len(rows), 1)
    choices = {"validate": "list", "source": [*letters, *form.words]}
    sheet.data_validation(1, column, last, column, choices)
    sheet.autofilter(0, 0, last, len(form.columns) - 1)
    sheet.freeze_panes(1, 0)
    sheet.set_landscape()
    sheet.fit_to_pages(1, 0)
    sheet.repeat_rows(0)


def _lines(text: str, width: int) -> int:
    return sum(max(1, ceil(len(line) / width)) for line in text.split("\n"))


def _fitted(text: str) -> str:
    units = text.encode("utf-16-le", "replace")
    if len(units) <= _CELL_BYTES:
        return text
    start, end = units[: _CELL_BYTES // 4], units[-3 * _CELL_BYTES // 4 :]
    return " [... too long for a cell ...] ".join(
        part.decode("utf-16-le", "ignore") for part in (start, end)
    )
