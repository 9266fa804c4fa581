"""Pictures anchored to a cell or to the page, in ODS."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from neuroboard_eval.bank.package import attribute, name_of, stream_xml
from neuroboard_eval.bank.pasted.placement import DRAWN_OVER, LINKED, Placement, home

_POINTS = {"pt": 1, "pc": 12, "in": 72, "cm": 72 / 2.54, "mm": 7.2 / 2.54, "px": 0.75}
_USUAL = {"row": 12.8, "column": 64.0}
_SHAPES = ("line", "custom-shape", "ellipse", "rect", "polyline", "polygon", "path", "connector")
_EDITED = (
    "The picture is cropped, flipped or turned, which can be followed in XLSX but not in ODS. "
    "Save the workbook as XLSX."
)


class _Drawn(NamedTuple):
    element: Element
    row: int
    column: int
    """The cell, from 0, that its `y` and `x` are measured from."""


class _Run(NamedTuple):
    """Rows of one height, or columns of one width."""

    first: int
    repeats: int
    size: float


def ods_placements(package: ZipFile) -> Iterator[Placement]:
    if not _has_pictures(package):
        return
    sizes: dict[str, float] = {}
    edited: set[str] = set()
    drawn: list[_Drawn] = []
    runs: dict[str, list[_Run]] = defaultdict(list)
    wanted = ("style", "shapes", "table-column", "table-row", "table")
    for element in stream_xml(package, "content.xml", *wanted):
        tag, name = name_of(element).removeprefix("table-"), attribute(element, "name")
        if tag == "style":
            settings = {k.rpartition("}")[2]: v for child in element for k, v in child.items()}
            sizes[name] = _length(settings.get("row-height") or settings.get("column-width", ""))
            if settings.get("mirror", "none") != "none" or re.search(
                "[1-9]", settings.get("clip", "")
            ):
                edited.add(name)
        elif tag == "shapes":
            drawn += _drawings(element, 0, 0)
        elif tag == "table":
            yield from _place(package, name, drawn, runs, edited)
            drawn, runs = [], defaultdict(list)
        else:
            first = runs[tag][-1].first + runs[tag][-1].repeats if runs[tag] else 0
            size = sizes.get(attribute(element, "style-name")) or _USUAL[tag]
            runs[tag].append(_Run(first, _repeats(element, tag), size))
            column = 0
            for cell in element:
                drawn += _drawings(cell, first, column)
                column += _repeats(cell, "column")


def _repeats(element: Element, axis: str) -> int:
    return int(attribute(element, f"number-{axis}s-repeated", "1"))


def _has_pictures(package: ZipFile) -> bool:
    with package.open("content.xml") as content:
        tail = b""
        while block := content.read(2**20):
            if b":image" in tail + block and re.search(rb"<\w+:image[\s>]", tail + block):
                return True
            tail = block[-20:]
    return False


def _drawings(parent: Element, row: int, column: int) -> list[_Drawn]:
    return [_Drawn(e, row, column) for e in parent.iter() if name_of(e) in ("frame", *_SHAPES)]


def _place(
    package: ZipFile, sheet: str, drawn: list[_Drawn], runs: dict[str, list[_Run]], edited: set[str]
) -> Iterator[Placement]:
    def row_of(drawing: _Drawn) -> int:
        return 1 + _along(runs["row"], drawing.row, drawing.element, "y", "height")

    marked = {row_of(d) for d in drawn if name_of(d.element) != "frame"}
    for drawing in drawn:
        frame, row = drawing.element, row_of(drawing)
        # A vector picture is followed by a bitmap of it.
        if not (images := frame.findall("{*}image")):
            continue
        member = attribute(images[-1], "href").removeprefix("./")
        if member.startswith("ObjectReplacements/"):  # a chart
            continue
        fault = None if member in package.NameToInfo else LINKED
        if attribute(frame, "style-name") in edited or "rotate" in attribute(frame, "transform"):
            fault = _EDITED
        column = _along(runs["column"], drawing.column, frame, "x", "width")
        order = (drawing.column, _length(attribute(frame, "x")))
        fault = DRAWN_OVER if row in marked else fault
        yield Placement(sheet, row, column, order, member, fault=fault)


def _along(runs: list[_Run], start: int, element: Element, axis: str, extent: str) -> int:
    """The row or column of a drawing whose position is measured from the one at `start`."""
    offset = max(0, _length(attribute(element, axis) or attribute(element, f"{axis}1")))
    for index in range(max(0, bisect_right(runs, start, key=lambda r: r.first) - 1), len(runs)):
        first, repeats, size = runs[index]
        ahead = (first + repeats - start) * size
        if offset < ahead or index == len(runs) - 1:
            further, offset = divmod(offset, size)
            return home(start + int(further), offset, _length(attribute(element, extent)), size)
        start, offset = first + repeats, offset - ahead
    return start


def _length(text: str) -> float:
    return float(text[:-2]) * _POINTS[text[-2:]] if text else 0
