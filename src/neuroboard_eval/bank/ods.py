"""ODS cells, which the file stores as displayed."""

from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from neuroboard_eval.bank.files import check_shape
from neuroboard_eval.bank.grid import DateText, Row, Sheet, even_rows, fill_merged
from neuroboard_eval.bank.package import attribute, name_of, stream_xml
from neuroboard_eval.bank.scripts import scripted

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
_LONGEST_GAP = 200


def ods_sheets(package: ZipFile, path: Path) -> list[Sheet]:
    sheets = []
    styles: dict[str, str] = {}  # a text style's raised or lowered position, or `hidden`
    rows: list[Row] = []
    merges: list[tuple[int, int, int]] = []
    number = 1
    for element in stream_xml(package, "content.xml", "style", "table-row", "table"):
        if name_of(element) == "style":
            styles[attribute(element, "name")] = _style(element)
        elif name_of(element) == "table":
            hidden = styles.get(element.get(_TABLE + "style-name", "")) == "hidden"
            filled = fill_merged(even_rows(rows, path), merges)
            sheets.append(Sheet(element.get(_TABLE + "name", ""), filled, hidden))
            rows, merges, number = [], [], 1
        else:
            repeats = int(element.get(_TABLE + "number-rows-repeated", 1))
            cells: list[str] = []
            for column, text, height in _cells(element, styles, path):
                cells += [""] * (column - len(cells)) + [text]
                if height > 1:
                    merges.append((number, number + height - 1, column))
            if cells:
                check_shape(path, len(rows) + repeats, len(cells))
                rows += [Row(number + copy, cells.copy()) for copy in range(repeats)]
            number += repeats
    return sheets


def _style(style: Element) -> str:
    if attribute(style.find("{*}table-properties"), "display") == "false":
        return "hidden"
    position = attribute(style.find("{*}text-properties"), "text-position", "0")
    return "sub" if position.startswith(("sub", "-")) else "" if position[0] == "0" else "super"


def _cells(row: Element, styles: dict[str, str], path: Path) -> Iterator[tuple[int, str, int]]:
    """Each filled cell's column, text and height in rows."""
    column = 0
    for cell in row:
        repeats = int(cell.get(_TABLE + "number-columns-repeated", 1))
        lines = [_text(child, styles) for child in cell if child.tag.endswith("}p")]
        if text := "\n".join(lines).strip() or cell.get(_OFFICE + "value", ""):
            check_shape(path, 1, column + repeats)
            if cell.get(_OFFICE + "value-type") == "date":
                text = DateText(text)
            for copy in range(repeats):
                yield column + copy, text, int(cell.get(_TABLE + "number-rows-spanned", 1))
        column += repeats


def _text(element: Element, styles: dict[str, str]) -> str:
    text = element.text or ""
    for child in element:
        name = name_of(child)
        if name == "s":
            text += " " * min(int(attribute(child, "c", "1")), _LONGEST_GAP)
        elif name in ("span", "a"):
            position = styles.get(attribute(child, "style-name"), "")
            text += scripted(_text(child, styles), position)
        else:
            text += {"tab": "\t", "line-break": "\n"}.get(name, "")
        text += child.tail or ""
    return text
