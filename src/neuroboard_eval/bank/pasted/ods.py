"""Pictures anchored to a cell or to the page, in ODS."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from neuroboard_eval.bank.package import attribute, name_of, stream_xml
from neuroboard_eval.bank.pasted.placement import DRAWN_OVER, LINKED, Placement, home_row

_POINTS = {"pt": 1, "pc": 12, "in": 72, "cm": 72 / 2.54, "mm": 7.2 / 2.54, "px": 0.75}
_ROW_HEIGHT = 12.8
_SHAPES = ("line", "custom-shape", "ellipse", "rect", "polyline", "polygon", "path", "connector")
_EDITED = (
    "The picture is cropped, flipped or turned, which can be followed in XLSX but not in ODS. "
    "Save the workbook as XLSX."
)


class _Drawn(NamedTuple):
    element: Element
    row: int
    """The row that its `y` is measured from."""
    column: int


class _Rows(NamedTuple):
    """A run of rows of one height."""

    first: int
    repeats: int
    height: float


def ods_placements(package: ZipFile) -> Iterator[Placement]:
    if not _has_pictures(package):
        return
    heights: dict[str, float] = {}
    edited: set[str] = set()
    drawn: list[_Drawn] = []
    runs: list[_Rows] = []
    for element in stream_xml(package, "content.xml", "style", "shapes", "table-row", "table"):
        tag, name = name_of(element), attribute(element, "name")
        if tag == "style":
            settings = {k.rpartition("}")[2]: v for child in element for k, v in child.items()}
            heights[name] = _length(settings.get("row-height", "")) or _ROW_HEIGHT
            if settings.get("mirror", "none") != "none" or re.search(
                "[1-9]", settings.get("clip", "")
            ):
                edited.add(name)
        elif tag == "shapes":
            drawn += _drawings(element, 1, 0)
        elif tag == "table-row":
            row = runs[-1].first + runs[-1].repeats if runs else 1
            height = heights.get(attribute(element, "style-name"), _ROW_HEIGHT)
            runs.append(_Rows(row, int(attribute(element, "number-rows-repeated", "1")), height))
            for column, cell in enumerate(element, 1):
                drawn += _drawings(cell, row, column)
        else:
            yield from _place(package, name, drawn, runs, edited)
            drawn, runs = [], []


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
    package: ZipFile, sheet: str, drawn: list[_Drawn], runs: list[_Rows], edited: set[str]
) -> Iterator[Placement]:
    marked = {_row(d, runs) for d in drawn if name_of(d.element) != "frame"}
    for drawing in drawn:
        frame, row = drawing.element, _row(drawing, runs)
        # A vector picture is followed by a bitmap of it.
        if not (images := frame.findall("{*}image")):
            continue
        member = attribute(images[-1], "href").removeprefix("./")
        if member.startswith("ObjectReplacements/"):  # a chart
            continue
        fault = None if member in package.NameToInfo else LINKED
        if attribute(frame, "style-name") in edited or "rotate" in attribute(frame, "transform"):
            fault = _EDITED
        order = (drawing.column, _length(attribute(frame, "x")))
        yield Placement(sheet, row, order, member, fault=DRAWN_OVER if row in marked else fault)


def _row(drawing: _Drawn, runs: list[_Rows]) -> int:
    element = drawing.element
    offset = max(0, _length(attribute(element, "y") or attribute(element, "y1")))
    for index in range(bisect_left(runs, drawing.row, key=lambda run: run.first), len(runs)):
        first, repeats, height = runs[index]
        if offset < repeats * height or index == len(runs) - 1:
            below, offset = divmod(offset, height)
            return home_row(
                first + int(below), offset, _length(attribute(element, "height")), height
            )
        offset -= repeats * height
    return drawing.row


def _length(text: str) -> float:
    return float(text[:-2]) * _POINTS[text[-2:]] if text else 0
