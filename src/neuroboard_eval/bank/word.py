"""A Word document as it reads on the page, with tracked changes accepted.

python-docx loads every picture into memory, and its text omits tracked insertions and symbols.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from neuroboard_eval.bank.draft import Pasted, clean
from neuroboard_eval.bank.files import check_shape
from neuroboard_eval.bank.grid import Row, Sheet, even_rows, fill_merged
from neuroboard_eval.bank.images import Framing, Picture, open_picture
from neuroboard_eval.bank.lines import Line, split_columns
from neuroboard_eval.bank.package import (
    attribute,
    name_of,
    open_package,
    read_xml,
    related,
    relations,
)
from neuroboard_eval.bank.scripts import scripted
from neuroboard_eval.bank.word_numbering import Numbering, setting
from neuroboard_eval.errors import UserError

_UNSEEN = ("del", "moveFrom", "Fallback", "pPr", "rPr", "sdtPr")
_PICTURE = "\ufffc"
"""Holds a picture's place in its paragraph, whose later lines may be an explanation."""
_CHARACTERS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# The Symbol font draws these at other characters' codes: read as text, 5 µg would be 5 mg.
_SYMBOL_FONT = str.maketrans(
    "abcdefghiklmnopqrstuwxyzDFGLPQSWY\xa3\xac\xad\xae\xaf\xb3\xb4\xb7\xb9\xbb",
    "αβχδεφγηικλμνοπθρστυωξψζΔΦΓΛΠΘΣΩΨ≤←↑→↓≥×•≠≈",
)
_WINGDINGS = {0xDF: "←", 0xE0: "→", 0xE1: "↑", 0xE2: "↓", 0xE8: "→", 0xFC: "✓"}


def read_word(
    path: Path, is_bank: Callable[[Sheet], bool], with_images: bool
) -> tuple[list[Line], list[Sheet], Pasted]:
    """The running text, the tables that are banks in themselves, and those tables' pictures."""
    with open_package(path) as package:
        document = _Document(package, path, is_bank, with_images)
        lines = [piece for line in document.lines(document.root) for piece in split_columns(line)]
    return lines, document.sheets, document.pasted


class _Document:
    def __init__(
        self, package: ZipFile, path: Path, is_bank: Callable[[Sheet], bool], with_images: bool
    ) -> None:
        main = related(package, "", "officeDocument")
        self.root = read_xml(package, main)
        self.members = relations(package, main)
        self.numbering = Numbering(
            *(read_xml(package, related(package, main, kind)) for kind in ("numbering", "styles"))
        )
        self.path, self.is_bank, self.with_images = path, is_bank, with_images
        self.sheets: list[Sheet] = []
        self.pasted: Pasted = defaultdict(list)
        self.paragraphs = 0
        self.is_spaced = False

    def lines(self, parent: Element) -> Iterator[Line]:
        for child in parent:
            if name_of(child) == "p":
                yield from self._paragraph(child)
            elif name_of(child) == "tbl":
                yield from self._table(child)
            elif name_of(child) not in _UNSEEN:
                yield from self.lines(child)

    def _paragraph(self, paragraph: Element) -> Iterator[Line]:
        pictures: list[Picture | str] = []
        text = self._text(paragraph, pictures)
        if not text.strip() and paragraph.find("{*}pPr/{*}rPr/{*}del") is not None:
            return
        typed = clean(f"{self.numbering.label(paragraph)} {text}".strip())
        if not typed:
            self.is_spaced = True
            return
        self.paragraphs += 1
        is_heading = self.numbering.inherited(paragraph, "pPr/outlineLvl") not in ("", "9")
        is_heading |= setting(paragraph, "pPr/pStyle") == "Title"
        runs = [run for run in paragraph.iterfind("{*}r") if run.findtext("{*}t", "").strip()]
        is_bold = bool(runs) and all(_is_set(run.find("{*}rPr"), "b") for run in runs)
        for index, piece in enumerate(filter(str.strip, typed.split("\n"))):
            yield Line(
                self.paragraphs,
                piece.replace(_PICTURE, "").strip(),
                is_heading and not index,
                self.is_spaced,
                may_wrap=bool(index),
                is_bold=is_bold,
                pictures=[pictures.pop(0) for _ in range(piece.count(_PICTURE))],
            )
            self.is_spaced = False

    def _text(self, parent: Element, pictures: list[Picture | str]) -> str:
        text = ""
        for child in parent:
            name = name_of(child)
            if name == "t":
                text += (child.text or "").replace(_PICTURE, "")
            elif name in _CHARACTERS:
                text += _CHARACTERS[name]
            elif name == "sym":
                text += _in_font(chr(int(attribute(child, "char"), 16)), attribute(child, "font"))
            elif name in ("pic", "imagedata", "chart") and self.with_images:
                pictures.append(self._picture(child))
                text += _PICTURE
            elif name == "r":
                text += self._run(child, pictures)
            elif name in ("sup", "sub"):  # in an equation
                text += scripted(
                    self._text(child, pictures), f"{name}erscript" if name == "sup" else name
                )
            elif name not in _UNSEEN:
                text += {"den": "/", "p": "\n"}.get(name, "") + self._text(child, pictures)
        return text

    def _run(self, run: Element, pictures: list[Picture | str]) -> str:
        style = run.find("{*}rPr")
        if style is None:
            return self._text(run, pictures)
        if any(_is_set(style, how) for how in ("vanish", "strike", "dstrike")):
            return ""
        text = _in_font(self._text(run, pictures), attribute(style.find("{*}rFonts"), "ascii"))
        raised = setting(style, "position", "0")  # by hand, in half points
        by_hand = "sub" if raised.startswith("-") else "super" * (raised != "0")
        return scripted(text, setting(style, "vertAlign").removeprefix("baseline") or by_hand)

    def _picture(self, element: Element) -> Picture | str:
        is_drawing = name_of(element) == "pic"
        link = (
            attribute(element.find(".//{*}blip"), "embed")
            if is_drawing
            else next((v for k, v in element.items() if k.endswith("}id")), "")
        )
        kind, member = self.members.get(link, ("", ""))
        if kind != "image" or not member:
            return "A figure is only a link or a chart. Paste it as a picture."
        try:
            return open_picture(self.path, member, Framing.of(element))
        except UserError as error:
            return error.message

    def _table(self, table: Element) -> Iterator[Line]:
        rows: list[dict[int, list[Line]]] = []  # each cell's lines, by its column
        merges = []
        for row in table.iterfind("{*}tr"):
            if row.find("{*}trPr/{*}del") is None:
                rows.append({})
                column = int(setting(row, "trPr/gridBefore", "0"))
                for cell in _cells(row):
                    check_shape(self.path, 1, column)
                    rows[-1][column] = list(self.lines(cell))
                    merged = cell.find("{*}tcPr/{*}vMerge")
                    if merged is not None and attribute(merged, "val") != "restart":
                        merges.append((len(rows) - 1, len(rows), column))
                    column += int(setting(cell, "tcPr/gridSpan", "1"))
        texts = even_rows((Row(n, _texts(row)) for n, row in enumerate(rows, 1)), self.path)
        sheet = Sheet(f"table {len(self.sheets) + 1}", fill_merged(texts, merges))
        if not self.is_bank(sheet):
            for cells in rows:
                yield from _read_across(list(cells.values()))
            return
        self.sheets.append(sheet)
        for number, cells in enumerate(rows, 1):
            for column, lines in cells.items():
                for picture in (picture for line in lines for picture in line.pictures):
                    self.pasted[sheet.name, number].append((column, picture))


def _is_set(style: Element | None, how: str) -> bool:
    found = None if style is None else style.find("{*}" + how)
    return found is not None and attribute(found, "val") not in ("0", "false")


def _cells(row: Element) -> Iterator[Element]:
    """A cell may be wrapped in a content control, such as a drop-down list of keys."""
    for child in row:
        yield from [child] if name_of(child) == "tc" else child.iterfind("{*}sdtContent/{*}tc")


def _texts(row: dict[int, list[Line]]) -> list[str]:
    cells = (row.get(column, []) for column in range(max(row, default=0) + 1))
    return ["\n".join(line.text for line in cell).strip() for cell in cells]


def _read_across(row: list[list[Line]]) -> Iterator[Line]:
    """A row that only lays out text, as "Sodium  128" or "A.  Meningioma"."""
    if lines := [line for cell in row for line in cell]:
        across = lines if all(len(cell) < 2 for cell in row) else lines[: 1 + (len(row[0]) == 1)]
        pictures = [picture for line in across for picture in line.pictures]
        yield Line(lines[0].at, "\t".join(line.text for line in across).strip(), pictures=pictures)
        yield from lines[len(across) :]


def _in_font(text: str, font: str) -> str:
    if font == "Symbol":
        return "".join(
            chr(ord(c) & 0xFF) if "\uf000" <= c <= "\uf0ff" else c for c in text
        ).translate(_SYMBOL_FONT)
    if font == "Wingdings":
        return "".join(_WINGDINGS.get(ord(char) & 0xFF, char) for char in text)
    return text
