"""XLSX cells as Excel displays them.

The fast libraries give no number formats or superscripts, and allocate the whole range up to a
stray far cell. The others take several seconds over a large bank.
"""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from neuroboard_eval.bank.files import check_shape
from neuroboard_eval.bank.grid import Row, Sheet, even_rows, fill_merged
from neuroboard_eval.bank.number_formats import BUILT_IN, displayed
from neuroboard_eval.bank.package import (
    attribute,
    name_of,
    read_xml,
    related,
    relations,
    stream_xml,
)
from neuroboard_eval.bank.scripts import scripted

UNCALCULATED = "#UNCALCULATED!"
"""Stands for a formula that was saved without its result."""


def xlsx_sheets(package: ZipFile, path: Path) -> list[Sheet]:
    main = related(package, "", "officeDocument")
    book = read_xml(package, main)
    from_1904 = attribute(book.find("{*}workbookPr"), "date1904") in ("1", "true")
    cells = _Cells(package, main, from_1904)
    sheets = []
    for sheet, member in worksheets(package):
        merges: list[tuple[int, int, int]] = []
        rows = even_rows(_rows(package, member, cells, merges, path), path)
        hidden = sheet.get("state", "visible") != "visible"
        sheets.append(Sheet(sheet.get("name", ""), fill_merged(rows, merges), hidden))
    return sheets


def worksheets(package: ZipFile) -> Iterator[tuple[Element, str]]:
    """Each sheet's entry in the workbook, with the member that holds its cells."""
    main = related(package, "", "officeDocument")
    members = relations(package, main)
    for sheet in read_xml(package, main).iterfind("{*}sheets/{*}sheet"):
        yield sheet, members[attribute(sheet, "id")][1]


def cells_of(row: Element) -> Iterator[tuple[int, Element]]:
    """Each cell with its column, from 0."""
    column = -1
    for cell in row:
        reference = cell.get("r")
        column = _column(reference.rstrip("0123456789")) if reference else column + 1
        yield column, cell


class _Cells:
    """The workbook's shared texts and number formats."""

    def __init__(self, package: ZipFile, main: str, from_1904: bool) -> None:
        shared = related(package, main, "sharedStrings")
        self.texts = [_text(item) for item in stream_xml(package, shared, "si")] if shared else []
        styles = read_xml(package, related(package, main, "styles"))
        codes = BUILT_IN | {
            int(code.get("numFmtId", 0)): code.get("formatCode", "")
            for code in styles.iterfind("{*}numFmts/{*}numFmt")
        }
        self.formats = {
            str(index): codes.get(int(style.get("numFmtId", 0)), "General")
            for index, style in enumerate(styles.iterfind("{*}cellXfs/{*}xf"))
        }
        self.from_1904 = from_1904

    def text(self, cell: Element) -> str:
        namespace, kind = cell.tag[:-1], cell.get("t", "n")
        if kind == "inlineStr":
            return "".join(map(_text, cell))
        value = cell.findtext(namespace + "v")
        if not value:
            return UNCALCULATED if kind != "str" and cell.find(namespace + "f") is not None else ""
        if kind == "s":
            return self.texts[int(value)]
        if kind == "n":
            return displayed(float(value), self.formats.get(cell.get("s", "0"), ""), self.from_1904)
        if kind == "b":
            return "FALSE" if value == "0" else "TRUE"
        # A picture placed in a cell is stored as an error, and is read with the pasted pictures.
        return "" if kind == "e" and cell.get("vm") else value.strip()


def _text(item: Element) -> str:
    text = ""
    for child in item:
        if child.tag.endswith("}t"):
            text += child.text or ""
        elif child.tag.endswith("}r"):
            position = attribute(child.find("{*}rPr/{*}vertAlign"), "val")
            text += scripted(child.findtext("{*}t", ""), position)
    if "_x" in text:
        text = re.sub(r"_x([0-9A-Fa-f]{4})_", lambda code: chr(int(code[1], 16)), text)
    return text.replace("\r\n", "\n").strip()


def _rows(
    package: ZipFile, member: str, reader: _Cells, merges: list[tuple[int, int, int]], path: Path
) -> Iterator[Row]:
    number = 0
    for element in stream_xml(package, member, "row", "mergeCell"):
        if name_of(element) == "mergeCell":
            if found := re.fullmatch(r"([A-Z]+)(\d+):[A-Z]+(\d+)", element.get("ref", "")):
                merges.append((int(found[2]), int(found[3]), _column(found[1])))
            continue
        number = int(element.get("r", number + 1))
        cells: list[str] = []
        for column, cell in cells_of(element):
            if len(cell) and (text := reader.text(cell)):
                if column != len(cells):
                    check_shape(path, 1, column + 1)
                    cells.extend([""] * (column - len(cells)))
                cells.append(text)
        yield Row(number, cells)


@cache
def _column(letters: str) -> int:
    return (_column(letters[:-1]) + 1) * 26 + ord(letters[-1]) - ord("A") if letters else -1
