"""Workbooks and documents that are zipped XML."""

import io
import posixpath
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError, iterparse, parse
from zipfile import BadZipFile, ZipFile

from neuroboard_eval.bank import files
from neuroboard_eval.errors import UserError

MAX_ELEMENTS = 5_000_000
_XML = (".xml", ".rels")
_DAMAGE = (
    *(OSError, EOFError, BadZipFile, zlib.error, ParseError),
    *(LookupError, ValueError, RuntimeError),  # a missing part, a mangled number, a password
)


@contextmanager
def open_package(path: Path) -> Iterator[ZipFile]:
    """Opens the file, unless it is past a limit. Damage met while reading becomes a UserError."""
    try:
        files.check_size(path, path.stat().st_size, files.MAX_PACKAGE_BYTES)
        with ZipFile(
            io.BytesIO(files.read_bytes(path)) if files.is_gzipped(path) else path
        ) as zipped:
            members = zipped.infolist()
            text = sum(m.file_size for m in members if m.filename.endswith(_XML))
            files.check_size(path, text, note=" of unpacked text")
            total = sum(member.file_size for member in members)
            files.check_size(path, total, files.MAX_PACKAGE_BYTES, " unpacked")
            if _count_elements(zipped) > MAX_ELEMENTS:
                raise files.too_large(path, f"{MAX_ELEMENTS:,} XML elements")
            yield zipped
    except UserError:
        raise
    except _DAMAGE as error:
        raise files.unreadable(path, error) from error


def _count_elements(package: ZipFile) -> int:
    """Memory goes by elements, not bytes. Counting stops once the limit is passed."""
    count = 0
    for member in (name for name in package.namelist() if name.endswith(_XML)):
        with package.open(member) as stream:
            while count <= MAX_ELEMENTS and (chunk := stream.read(files.MEGABYTE)):
                count += chunk.count(b"<") - chunk.count(b"</")
    return count


def name_of(element: Element) -> str:
    """The tag without its namespace, which differs between strict and transitional files."""
    return element.tag.rpartition("}")[2]


def attribute(element: Element | None, name: str, default: str = "") -> str:
    """An attribute by its name without the namespace."""
    for key, value in element.items() if element is not None else ():
        if key.rpartition("}")[2] == name:
            return value
    return default


def read_xml(package: ZipFile, member: str) -> Element:
    """A small part as a tree, which is empty if the file has no such part."""
    if member not in package.namelist():
        return Element("absent")
    with package.open(member) as stream:
        return parse(stream).getroot()


def stream_xml(package: ZipFile, member: str, *names: str) -> Iterator[Element]:
    """A large part's elements of these names, each emptied after use so that memory stays flat."""
    endings = tuple("}" + name for name in names)
    with package.open(member) as stream:
        for _, element in iterparse(stream):
            if element.tag.endswith(endings):
                yield element
                element.clear()


def relations(package: ZipFile, member: str) -> dict[str, tuple[str, str]]:
    """What a part refers to, by id: the kind, and the member, which is empty for a link."""
    folder, name = posixpath.split(member)
    found = {}
    for relation in read_xml(package, posixpath.join(folder, "_rels", f"{name}.rels")):
        target = posixpath.normpath(posixpath.join(folder, relation.get("Target", ""))).lstrip("/")
        kind = posixpath.basename(relation.get("Type", ""))
        found[relation.get("Id", "")] = (
            kind,
            "" if relation.get("TargetMode") == "External" else target,
        )
    return found


def related(package: ZipFile, member: str, kind: str) -> str:
    """The part of that kind which `member` refers to, or an empty name."""
    return dict(relations(package, member).values()).get(kind, "")
