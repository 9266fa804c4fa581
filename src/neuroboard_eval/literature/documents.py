"""The text of PDF, Word, Markdown and text files."""

import zipfile
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any, NamedTuple

import docx
import pypdfium2 as pdfium
from docx.oxml.ns import qn

from neuroboard_eval.decoding import decode

_BYTES_A_PAGE = 3_000
_WORD_XML_A_PAGE = 20_000
_FEW_LETTERS = 200
"""A scan often carries this much real text, as a running head or a download stamp."""
_ENCRYPTED = "encrypted: save a copy without the password"
_CORRUPT = "corrupt: it does not open as the kind of file that its name says"
_OLE = b"\xd0\xcf\x11\xe0"
_WORD_MARKS = {qn("w:tab"): " ", qn("w:br"): "\n", qn("w:cr"): "\n", qn("w:noBreakHyphen"): "-"}


class Document(NamedTuple):
    pages: list[tuple[int | None, str]]
    fault: str | None = None
    """Why some or all of the file could not be read."""


def read_document(path: Path) -> Document:
    reader = {".pdf": _pdf, ".docx": _word}.get(path.suffix.lower(), _plain)
    try:
        document = reader(path)
    except Exception as error:  # Parsers of damaged files raise errors of any kind.
        locked = isinstance(error, pdfium.PdfiumError) and error.err_code in (
            pdfium.raw.FPDF_ERR_PASSWORD,
            pdfium.raw.FPDF_ERR_SECURITY,
        )
        return Document([], _ENCRYPTED if locked else _CORRUPT)
    if document.fault or any(text.strip() for _, text in document.pages):
        return document
    return Document([], "empty: it holds no text")


def estimate_pages(path: Path) -> float:
    """Quick, so that too large a folder is refused before any reading."""
    try:
        if path.suffix.lower() == ".pdf":
            with closing(pdfium.PdfDocument(path)) as pdf:
                return len(pdf)
        if path.suffix.lower() == ".docx":
            with zipfile.ZipFile(path) as archive:
                parts = [part for part in archive.infolist() if part.filename.endswith(".xml")]
            return sum(part.file_size for part in parts) / _WORD_XML_A_PAGE
        return path.stat().st_size / _BYTES_A_PAGE
    except (OSError, pdfium.PdfiumError, zipfile.BadZipFile):
        return 0


def _pdf(path: Path) -> Document:
    pages: list[tuple[int | None, str]] = []
    lost = []
    with closing(pdfium.PdfDocument(path)) as pdf:
        total = len(pdf)
        for number in range(1, total + 1):
            text = _page_text(pdf, number)
            if text is None:
                lost.append(number)
            else:
                pages.append((number, text))
    if not lost:
        return Document(pages)
    if not any(text.strip() for _, text in pages):
        return Document([], "scanned: it has no readable text, so run OCR on it")
    some = ", ".join(map(str, lost[:8])) + (", ..." if len(lost) > 8 else "")
    fault = f"partly scanned: no readable text on {len(lost)} of {total} pages ({some})"
    return Document(pages, f"{fault}; the rest is searched")


def _page_text(pdf: Any, number: int) -> str | None:
    """None for a page that is a picture, is damaged, or has fonts that map to no letters."""
    try:
        with closing(pdf[number - 1]) as page, closing(page.get_textpage()) as layer:
            text: str = layer.get_text_range()
            start = "".join(text[:1000].split())
            letters = sum(map(str.isalnum, start))
            garbled = sum(map(str.isprintable, start.replace("\ufffd", "\0"))) < len(start) / 2
            return None if garbled or (letters < _FEW_LETTERS and _is_picture(page)) else text
    except pdfium.PdfiumError:
        return None


def _is_picture(page: Any) -> bool:
    images = page.get_objects(filter=[pdfium.raw.FPDF_PAGEOBJ_IMAGE])
    boxes = (image.get_bounds() for image in images)
    area = sum((right - left) * (top - bottom) for left, bottom, right, top in boxes)
    return bool(area > page.get_width() * page.get_height() / 2)


def _word(path: Path) -> Document:
    with path.open("rb") as file:
        if file.read(4) == _OLE:
            return Document([], f"{_ENCRYPTED}, as .docx")
        body = docx.Document(file).element.body
    text = "\n".join(_word_lines(body))
    if not text.strip() and body.xpath(".//w:drawing"):
        return Document([], "scanned: it holds pictures and no text, so run OCR on it")
    return Document([(None, text)])


def _word_lines(element: Any) -> Iterator[str]:
    """A line for each paragraph and table row, in content controls and tracked insertions too."""
    for child in element:
        if child.tag == qn("w:p"):
            runs = child.iter(qn("w:t"), *_WORD_MARKS)
            text = "".join(_WORD_MARKS.get(run.tag, run.text or "") for run in runs)
            yield f"# {text}" if (child.style or "").startswith("Heading") else text
        elif child.tag == qn("w:tr"):
            yield " | ".join(" ".join(_word_lines(cell)) for cell in child.iterchildren(qn("w:tc")))
        else:
            yield from _word_lines(child)


def _plain(path: Path) -> Document:
    text = decode(path.read_bytes())
    if "\0" in text:
        return Document([], "corrupt: it is not text, so save it again as UTF-8")
    return Document([(None, text)])
