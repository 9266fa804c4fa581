"""Cells of the older binary Excel format, as displayed."""

import io
from itertools import pairwise
from pathlib import Path

import xlrd

from neuroboard_eval.bank.files import read_bytes, unreadable
from neuroboard_eval.bank.grid import Row, Sheet, even_rows, fill_merged
from neuroboard_eval.bank.number_formats import displayed
from neuroboard_eval.bank.scripts import scripted


def xls_sheets(path: Path) -> list[Sheet]:
    content = read_bytes(path)
    try:
        book = xlrd.open_workbook(
            file_contents=content, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
        )
    except Exception as error:  # xlrd meets damage with errors of many unrelated types
        raise unreadable(path, error) from error
    sheets = []
    for sheet in book.sheets():
        rows = (
            Row(row + 1, [_text(book, sheet, row, column) for column in range(sheet.row_len(row))])
            for row in range(sheet.nrows)
        )
        merges = [(top + 1, bottom, left) for top, bottom, left, _ in sheet.merged_cells]
        filled = fill_merged(even_rows(rows, path), merges)
        sheets.append(Sheet(sheet.name, filled, bool(sheet.visibility)))
    return sheets


def _text(book: xlrd.Book, sheet: xlrd.sheet.Sheet, row: int, column: int) -> str:
    cell = sheet.cell(row, column)
    if cell.ctype in (xlrd.XL_CELL_NUMBER, xlrd.XL_CELL_DATE):
        code = book.format_map[book.xf_list[cell.xf_index].format_key].format_str
        return displayed(float(cell.value), code or "", bool(book.datemode))
    if cell.ctype == xlrd.XL_CELL_BOOLEAN:
        return "TRUE" if cell.value else "FALSE"
    if cell.ctype == xlrd.XL_CELL_ERROR:
        return str(xlrd.error_text_from_code.get(int(cell.value), "#VALUE!"))
    text = str(cell.value)
    if runs := sheet.rich_text_runlist_map.get((row, column)):
        text = text[: runs[0][0]] + "".join(
            scripted(
                text[start:end], {1: "super", 2: "sub"}.get(book.font_list[font].escapement, "")
            )
            for (start, font), (end, _) in pairwise([*runs, (len(text), 0)])
        )
    return text.strip()
