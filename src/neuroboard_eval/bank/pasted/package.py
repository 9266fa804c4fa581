"""What the XLSX and ODS picture readers share."""

import posixpath
from collections.abc import Iterator
from pathlib import Path
from typing import IO, NamedTuple
from urllib.parse import unquote
from xml.etree import ElementTree
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from neuroboard_eval.bank.files import MAX_TEXT_BYTES, MEGABYTE, too_large
from neuroboard_eval.bank.images.framing import AS_STORED, Framing

MAX_DRAWING_BYTES = 32 * MEGABYTE
LINKED = "The picture is only a link to a file or web address. Paste the picture itself."
DRAWN_OVER = (
    "A shape, such as an arrow, is drawn over the picture, and models would not see it. "
    "Paste a screenshot of both instead."
)


class Placement(NamedTuple):
    """One picture on a sheet."""

    sheet: str
    row: int
    order: tuple[float, ...]
    member: str = ""
    framing: Framing = AS_STORED
    fault: str | None = None


def open_part(package: ZipFile, name: str, limit: int = MAX_TEXT_BYTES) -> IO[bytes]:
    if package.getinfo(name).file_size > limit:
        raise too_large(Path(str(package.filename)), f"{limit // MEGABYTE} MB unpacked")
    return package.open(name)


def read_part(package: ZipFile, name: str) -> Element:
    with open_part(package, name, MAX_DRAWING_BYTES) as part:
        return ElementTree.parse(part).getroot()


def relations(package: ZipFile, name: str, kind: str = "") -> dict[str, str]:
    """The parts inside the package that a part points to, by id, of one kind if given."""
    folder, file = posixpath.split(name)
    listing = posixpath.join(folder, "_rels", f"{file}.rels")
    if listing not in package.NameToInfo:
        return {}
    return {
        link.attrib["Id"]: posixpath.normpath(
            posixpath.join(folder, unquote(link.attrib["Target"]))
        ).lstrip("/")
        for link in read_part(package, listing)
        if link.get("TargetMode") != "External" and link.attrib["Type"].endswith(kind)
    }


def rows_of(package: ZipFile, name: str, *tags: str) -> Iterator[Element]:
    """Each element with one of the tags, once complete. It is then emptied, to save memory."""
    with open_part(package, name) as part:
        for _, element in ElementTree.iterparse(part):
            if local(element.tag) in tags:
                yield element
                element.clear()


def local(name: str) -> str:
    return name.rpartition("}")[2]


def attribute(element: Element, name: str, default: str = "") -> str:
    """An attribute in whatever namespace, since those differ between editions of a format."""
    return next((value for key, value in element.items() if local(key) == name), default)


def home_row(row: int, offset: float, height: float, row_height: float) -> int:
    """The row of a picture whose top is `offset` below the top of `row`.

    A picture placed by hand often pokes into the row above its own.
    """
    inside = row_height - offset
    return row + 1 if inside < min(row_height, height) / 2 else row
