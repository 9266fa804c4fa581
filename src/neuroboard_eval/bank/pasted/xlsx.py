"""Floating pictures and pictures in cells, in XLSX."""

import re
from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from neuroboard_eval.bank.images import Framing
from neuroboard_eval.bank.package import (
    attribute,
    name_of,
    read_xml,
    related,
    relations,
    stream_xml,
)
from neuroboard_eval.bank.pasted.placement import DRAWN_OVER, LINKED, Placement, home_row
from neuroboard_eval.errors import UserError

_POINT = 12_700
_ROW_HEIGHT = 15 * _POINT
_COLUMN_WIDTH = 48 * _POINT
_LAST_ROW = 1_048_576
Corner = tuple[int, int]
"""A row or column from 0, and an offset into it."""


def xlsx_placements(package: ZipFile) -> Iterator[Placement]:
    names = package.namelist()
    if not any(
        "media/" in name or "drawings/_rels" in name or "richData" in name for name in names
    ):
        return
    if len(read_xml(package, "xl/cellimages.xml")):
        raise UserError(
            f"{Path(str(package.filename)).name} has pictures embedded in cells by WPS Office. "
            "Convert them to floating pictures there, and save it again."
        )
    book = related(package, "", "officeDocument")
    parts = _members(package, book, "worksheet")
    in_cells = _cell_pictures(package) if "xl/richData/rdrichvalue.xml" in names else {}
    for sheet in read_xml(package, book).iterfind(".//{*}sheet"):
        name, part = sheet.attrib["name"], parts.get(attribute(sheet, "id"))
        drawings = _members(package, part, "drawing") if part else {}
        if not part or not (drawings or in_cells):
            continue
        heights, number = {}, 0
        for row in stream_xml(package, part, "row"):
            number = int(row.get("r", number + 1))
            if height := row.get("ht"):
                heights[number - 1] = float(height) * _POINT
            for position, cell in enumerate(row):
                if (member := in_cells.get(cell.get("vm", ""))) is not None:
                    order = (_column(cell.get("r", ""), position), 0)
                    yield Placement(name, number, order, member, fault=None if member else LINKED)
        for drawing in drawings.values():
            yield from _floating(package, drawing, name, heights)


def _floating(
    package: ZipFile, drawing: str, sheet: str, heights: dict[int, float]
) -> Iterator[Placement]:
    root, members = read_xml(package, drawing), _members(package, drawing, "image")
    anchors = [
        anchor
        for anchor in (*root, *root.iterfind("{*}AlternateContent/{*}Choice/*"))
        if name_of(anchor).endswith("Anchor")
    ]
    shapes = [
        _box(anchor, heights)
        for anchor in anchors
        if any(name_of(child) in ("sp", "cxnSp", "contentPart") for child in anchor.iter())
    ]
    for anchor in anchors:
        for pic in anchor.iterfind(".//{*}pic"):
            if pic.find(".//{*}cNvPr[@hidden='1']") is not None:
                continue
            top, left, bottom, right = _box(anchor, heights)
            row_height = heights.get(top[0], _ROW_HEIGHT)
            spilled = {0: 0, 1: row_height + bottom[1]}.get(bottom[0] - top[0], float("inf"))
            row = home_row(top[0], top[1], spilled - top[1], row_height) if spilled else top[0]
            # Excel for Mac lists a PDF first and the picture last.
            member = members.get(attribute(pic.findall(".//{*}blip")[-1], "embed"), "")
            covered = any(
                t < bottom and top < b and lf < right and left < r for t, lf, b, r in shapes
            )
            fault = DRAWN_OVER if covered else None if member else LINKED
            yield Placement(sheet, row + 1, (*left, *top), member, Framing.of(pic), fault)


def _box(anchor: Element, heights: dict[int, float]) -> tuple[Corner, Corner, Corner, Corner]:
    """The top, left, bottom and right of a drawing."""

    def corner(name: str, axis: str) -> Corner:
        index, offset = (anchor.findtext(f"{{*}}{name}/{{*}}{axis}{s}", "0") for s in ("", "Off"))
        return int(index), int(offset)

    def down(row: int, offset: float) -> Corner:
        while offset >= heights.get(row, _ROW_HEIGHT) and row < _LAST_ROW:
            offset -= heights.get(row, _ROW_HEIGHT)
            row += 1
        return row, int(offset)

    top, left = corner("from", "row"), corner("from", "col")
    if (position := anchor.find("{*}pos")) is not None:
        top, left = (
            down(0, int(position.attrib["y"])),
            divmod(int(position.attrib["x"]), _COLUMN_WIDTH),
        )
    if (size := anchor.find("{*}ext")) is None:
        return top, left, corner("to", "row"), corner("to", "col")
    columns, offset = divmod(left[1] + int(size.attrib["cx"]), _COLUMN_WIDTH)
    return top, left, down(top[0], top[1] + int(size.attrib["cy"])), (left[0] + columns, offset)


def _cell_pictures(package: ZipFile) -> dict[str, str]:
    """For a cell's `vm`, its picture ("Place in Cell"), or "" for one from the web."""
    listing = "xl/richData/richValueRel.xml"
    members = _members(package, listing, "image")
    links = [attribute(link, "id") for link in read_xml(package, listing)]
    structures = read_xml(package, "xl/richData/rdrichvaluestructure.xml")
    values = read_xml(package, "xl/richData/rdrichvalue.xml")
    metadata = read_xml(package, "xl/metadata.xml")
    blocks = metadata.findall("{*}futureMetadata[@name='XLRICHVALUE']//{*}rvb")
    pictures = {}
    for number, record in enumerate(metadata.iterfind("{*}valueMetadata/{*}bk/{*}rc"), 1):
        value = values[int(blocks[int(record.attrib["v"])].attrib["i"])]
        keys = [key.attrib["n"] for key in structures[int(value.attrib["s"])]]
        fields = dict(zip(keys, value.findall("{*}v"), strict=False))
        if (image := fields.get("_rvRel:LocalImageIdentifier")) is not None:
            pictures[str(number)] = members[links[int(image.text or 0)]]
        elif "WebImageIdentifier" in fields:
            pictures[str(number)] = ""
    return pictures


def _members(package: ZipFile, part: str, kind: str) -> dict[str, str]:
    return {id: member for id, (its, member) in relations(package, part).items() if its == kind}


def _column(reference: str, position: int) -> int:
    letters = re.sub(r"\d", "", reference)
    return (
        sum((ord(c) - 64) * 26**n for n, c in enumerate(letters[::-1])) - 1 if letters else position
    )
