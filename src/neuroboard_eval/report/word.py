"""The report as a Word file, in a manuscript's order: text, tables, figures, supplement."""

from collections.abc import Iterable, Mapping
from datetime import UTC, datetime
from io import BytesIO

import docx
from docx.document import Document as WordFile
from docx.enum.section import WD_ORIENT
from docx.enum.style import WD_STYLE_TYPE
from docx.shared import Emu, Mm, Pt, RGBColor

from neuroboard_eval.report.charts.export import Files
from neuroboard_eval.report.document import Document, Figure, Table, Verbatim
from neuroboard_eval.report.word_table import CELL_SIZE, CELL_STYLE, table_element

WORD_FILE = "manuscript.docx"
_SHORT_SIDE, _LONG_SIDE, _MARGIN = 210, 297, 20
_TALLEST_FIGURE = Mm(215)
_STYLES = {  # size, space before, space after
    "Normal": (10.5, 0, 7),
    "Title": (18, 0, 8),
    "Heading 1": (14, 18, 6),
    "Heading 2": (11, 12, 3),
    "Caption": (9.5, 14, 4),
    "Note": (8.5, 4, 14),
    "Prompt": (9, 0, 8),
    CELL_STYLE: (CELL_SIZE, 1.5, 1.5),
}


def word_bytes(document: Document, pictures: Mapping[str, Files]) -> bytes:
    word = _blank(document.title)
    word.add_heading(document.title, 0)
    word.add_paragraph(f"{document.summary} {document.scope}")
    _add_text(word, document)
    _add_tables(word, "Tables", [table for table in document.tables if not table.supplementary])
    _turn_page(word, "Figures", landscape=False)
    for figure in document.figures:
        _add_figure(word, figure, pictures[figure.name].png)
    _add_tables(word, "Supplementary tables", [t for t in document.tables if t.supplementary])
    content = BytesIO()
    word.save(content)
    return content.getvalue()


def _blank(title: str) -> WordFile:
    word = docx.Document()
    about = word.core_properties
    about.title, about.author, about.comments = title, "neuroboard-eval", ""
    about.created = about.modified = datetime.now(UTC)
    # The library's template comes with a picture of some other document as its thumbnail.
    links = word.part.package.rels
    for key in [key for key, link in links.items() if link.reltype.endswith("thumbnail")]:
        del links[key]
    for name, (size, before, after) in _STYLES.items():
        if name not in word.styles:
            word.styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
        style = word.styles[name]
        style.element.get_or_add_rPr().clear()
        style.font.name = "Courier New" if name == "Prompt" else "Arial"
        style.font.size, style.font.color.rgb = Pt(size), RGBColor(0, 0, 0)
        style.font.bold = name.startswith(("Title", "Heading", "Caption"))
        style.paragraph_format.space_before = Pt(before)
        style.paragraph_format.space_after = Pt(after)
        style.paragraph_format.line_spacing = 1.15 if name == "Normal" else 1
    page = word.sections[0]
    page.page_width, page.page_height = Mm(_SHORT_SIDE), Mm(_LONG_SIDE)
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Mm(_MARGIN)
    return word


def _add_text(word: WordFile, document: Document) -> None:
    word.add_heading("Methods", 1)
    for section in document.methods:
        word.add_heading(section.title, 2)
        for block in section.blocks:
            if isinstance(block, Verbatim):
                word.add_paragraph(block.text, "Prompt")
            elif isinstance(block, str):
                word.add_paragraph(block)
    word.add_heading("Results", 1)
    for section in document.results:
        word.add_heading(section.title, 2)
        labels = [block.label for block in section.blocks if isinstance(block, Table | Figure)]
        texts = [block for block in section.blocks if isinstance(block, str)]
        for text in (*texts, *section.findings, f"See {', '.join(labels)}."):
            word.add_paragraph(text)
    _add_list(word, "Read these with the results", [("", text) for text in document.cautions])
    _add_list(word, "For the author to supply", document.to_supply)
    _add_list(word, "Logs that were not used, or not wholly", document.left_out)
    absent = [(item.what, item.why) for item in document.absent]
    _add_list(word, "Analyses that these logs cannot support", absent)
    word.add_heading("References", 1)
    for reference in document.references:
        word.add_paragraph(reference, "List Number")


def _add_list(word: WordFile, title: str, items: list[tuple[str, str]]) -> None:
    if items:
        word.add_heading(title, 1)
    for topic, text in items:
        item = word.add_paragraph(style="List Bullet")
        item.add_run(f"{topic}. " if topic else "").bold = True
        item.add_run(text)


def _turn_page(word: WordFile, title: str, landscape: bool) -> None:
    page = word.add_section()
    sides = Mm(_SHORT_SIDE), Mm(_LONG_SIDE)
    page.orientation = WD_ORIENT.LANDSCAPE if landscape else WD_ORIENT.PORTRAIT
    page.page_width, page.page_height = reversed(sides) if landscape else sides
    word.add_heading(title, 1)


def _add_tables(word: WordFile, title: str, tables: Iterable[Table]) -> None:
    _turn_page(word, title, landscape=True)
    for table in tables:
        caption = word.add_paragraph(f"{table.label}. {table.title}", "Caption")
        caption.paragraph_format.keep_with_next = True
        files = ", ".join(f"tables/{name}.csv" for name in table.sources)
        word.add_paragraph(f"{table.note} Data: {files}." if files else table.note, "Note")
        if table.header:
            caption._p.addnext(table_element(table, Mm(_LONG_SIDE - 2 * _MARGIN).twips))


def _add_figure(word: WordFile, figure: Figure, png: bytes) -> None:
    holder = word.add_paragraph()
    holder.paragraph_format.keep_with_next = True
    picture = holder.add_run().add_picture(BytesIO(png))
    shrink = min(1, Mm(_SHORT_SIDE - 2 * _MARGIN) / picture.width, _TALLEST_FIGURE / picture.height)
    picture.width, picture.height = (
        Emu(int(picture.width * shrink)),
        Emu(int(picture.height * shrink)),
    )
    caption = word.add_paragraph(style="Note")
    caption.paragraph_format.keep_together = True
    caption.add_run(f"{figure.label}. {figure.title}. ").bold = True
    caption.add_run(figure.caption)
