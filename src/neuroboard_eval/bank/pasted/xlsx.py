"""Floating pictures and pictures in cells, in XLSX."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from neuroboard_eval.bank.files import MAX_COLUMNS, MAX_ROWS
from neuroboard_eval.bank.images import Framing
from neuroboard_eval.bank.package import attribute, name_of, read_xml, relations, stream_xml
from neuroboard_eval.bank.pasted.placement import DRAWN_OVER, LINKED, Placement, home
from neuroboard_eval.bank.xlsx import cells_of, worksheets
from neuroboard_eval.errors import UserError

_POINT = 12_700
_CHARACTER = 5.25 * _POINT
"""The unit of a column's width, in the default font."""
Corner = tuple[int, int]
"""A row or column from 0, and an offset into it."""


@dataclass
class _Axis:
    """The heights of a sheet's rows, or the widths of its columns."""

    usual: float
    sizes: dict[int, float] = field(default_factory=dict)

    def size(self, index: int) -> float:
        return self.sizes.get(index, self.usual)

    def corner(self, index: int, offset: float) -> Corner:
        while offset >= self.size(index) and index < MAX_ROWS:
            offset -= self.size(index)
            index += 1
        return index, int(offset)

    def home(self, start: Corner, end: Corner) -> int:
        if end[0] <= start[0]:
            return start[0]
        room = self.size(start[0])
        extent = room + end[1] - start[1] if end[0] == start[0] + 1 else float("inf")
        return home(*start, extent, room)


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
    in_cells = _cell_pictures(package) if "xl/richData/rdrichvalue.xml" in names else {}
    for sheet, part in worksheets(package):
        name, drawings = sheet.attrib["name"], _members(package, part, "drawing")
        if not (drawings or in_cells):
            continue
        rows, columns, number = _Axis(15 * _POINT), _Axis(48 * _POINT), 0
        for element in stream_xml(package, part, "row", "col", "sheetFormatPr"):
            if name_of(element) == "sheetFormatPr":
                rows.usual = float(element.get("defaultRowHeight", 15)) * _POINT
            elif name_of(element) == "row":
                number = int(element.get("r", number + 1))
                if height := element.get("ht"):
                    rows.sizes[number - 1] = float(height) * _POINT
                for column, cell in cells_of(element):
                    if (member := in_cells.get(cell.get("vm", ""))) is not None:
                        fault = None if member else LINKED
                        yield Placement(name, number, column, (), member, fault=fault)
            elif width := element.get("width"):
                first, last = int(element.attrib["min"]), int(element.attrib["max"])
                span = range(first - 1, min(last, MAX_COLUMNS))
                columns.sizes |= dict.fromkeys(span, float(width) * _CHARACTER)
        for drawing in drawings.values():
            yield from _floating(package, drawing, name, rows, columns)


def _floating(
    package: ZipFile, drawing: str, sheet: str, rows: _Axis, columns: _Axis
) -> Iterator[Placement]:
    root, members = read_xml(package, drawing), _members(package, drawing, "image")
    anchors = [
        anchor
        for anchor in (*root, *root.iterfind("{*}AlternateContent/{*}Choice/*"))
        if name_of(anchor).endswith("Anchor")
    ]
    shapes = [
        _box(anchor, rows, columns)
        for anchor in anchors
        if any(name_of(child) in ("sp", "cxnSp", "contentPart") for child in anchor.iter())
    ]
    for anchor in anchors:
        for pic in anchor.iterfind(".//{*}pic"):
            if pic.find(".//{*}cNvPr[@hidden='1']") is not None:
                continue
            top, left, bottom, right = _box(anchor, rows, columns)
            # Excel for Mac lists a PDF first and the picture last.
            member = members.get(attribute(pic.findall(".//{*}blip")[-1], "embed"), "")
            covered = any(
                t < bottom and top < b and lf < right and left < r for t, lf, b, r in shapes
            )
            fault = DRAWN_OVER if covered else None if member else LINKED
            row, column = rows.home(top, bottom), columns.home(left, right)
            yield Placement(sheet, row + 1, column, (*left, *top), member, Framing.of(pic), fault)


def _box(anchor: Element, rows: _Axis, columns: _Axis) -> tuple[Corner, Corner, Corner, Corner]:
    """The top, left, bottom and right of a drawing."""

    def corner(name: str, axis: str) -> Corner:
        index, offset = (anchor.findtext(f"{{*}}{name}/{{*}}{axis}{s}", "0") for s in ("", "Off"))
        return int(index), int(offset)

    top, left = corner("from", "row"), corner("from", "col")
    if (position := anchor.find("{*}pos")) is not None:
        top = rows.corner(0, int(position.attrib["y"]))
        left = columns.corner(0, int(position.attrib["x"]))
    if (size := anchor.find("{*}ext")) is None:
        return top, left, corner("to", "row"), corner("to", "col")
    bottom = rows.corner(top[0], top[1] + int(size.attrib["cy"]))
    return top, left, bottom, columns.corner(left[0], left[1] + int(size.attrib["cx"]))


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
