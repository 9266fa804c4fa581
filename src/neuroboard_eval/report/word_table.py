"""A table in Word's own markup. Building it as one string is far faster than cell by cell."""

from collections.abc import Iterable
from xml.sax.saxutils import escape

from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.oxml.xmlchemy import BaseOxmlElement

from neuroboard_eval.report.charts import lettering
from neuroboard_eval.report.document import Table

CELL_STYLE, CELL_SIZE = "Table Text", 8
_PADDING = 150
_RULE = '<w:{} w:val="single" w:sz="{}" w:space="0" w:color="000000"/>'
_SHORT = 25
"""A table with no more rows than this is kept on one page."""


def table_element(table: Table, width: int) -> BaseOxmlElement:
    """A table with three rules and a heading row that repeats, `width` twips wide."""
    numeric = table.numeric
    rows = [row for group in table.groups.values() for row in group]
    header = [" ".join(name.split()) for name in table.header]
    widths = _widths(header, rows, numeric, width)

    def row(texts: list[str], head: bool = False) -> str:
        border = f"<w:tcBorders>{_RULE.format('bottom', 4)}</w:tcBorders>"
        extra = f'{border}<w:vAlign w:val="bottom"/>' if head else ""
        keep = head or len(rows) <= _SHORT
        cells = "".join(
            _cell(text, f'<w:tcW w:w="{size}" w:type="dxa"/>{extra}', right, head, keep)
            for text, size, right in zip(texts, widths, numeric, strict=True)
        )
        return f"<w:tr><w:trPr><w:cantSplit/>{'<w:tblHeader/>' * head}</w:trPr>{cells}</w:tr>"

    body = [row(header, head=True)]
    for heading, group in table.groups.items():
        if heading:
            across = f'<w:gridSpan w:val="{len(widths)}"/>'
            body.append(f"<w:tr>{_cell(heading, across, False, True, True)}</w:tr>")
        body += map(row, group)
    grid = "".join(f'<w:gridCol w:w="{size}"/>' for size in widths)
    return parse_xml(
        f'<w:tbl {nsdecls("w")}><w:tblPr><w:tblW w:w="{sum(widths)}" w:type="dxa"/>'
        f"<w:tblBorders>{_RULE.format('top', 8)}{_RULE.format('bottom', 8)}</w:tblBorders>"
        '<w:tblLayout w:type="fixed"/><w:tblCellMar><w:left w:w="60" w:type="dxa"/>'
        '<w:right w:w="60" w:type="dxa"/></w:tblCellMar></w:tblPr>'
        f"<w:tblGrid>{grid}</w:tblGrid>{''.join(body)}</w:tbl>"
    )


def _widths(header: list[str], rows: list[list[str]], numeric: list[bool], room: int) -> list[int]:
    """A number never breaks. Room that is left goes to text, so that less of it wraps."""

    def twips(texts: Iterable[str], bold: bool = False) -> float:
        return 20 * lettering.widest(list(set(texts)), CELL_SIZE, bold) + _PADDING

    least, full = [], []
    for name, column, number in zip(header, zip(*rows, strict=True), numeric, strict=True):
        words = (word for text in set(column) for word in lettering.words(text))
        cells = twips(column) if number else min(twips(words), room / 8)
        least.append(max(cells, twips(name.split(), bold=True)))
        full.append(max(least[-1], twips(column)) + _PADDING * 2)
    share = min(1, (room - sum(least)) / (sum(full) - sum(least)))
    return [int(low + (high - low) * max(share, 0)) for low, high in zip(least, full, strict=True)]


def _cell(text: str, properties: str, right: bool, bold: bool, keep_with_next: bool) -> str:
    style = f'<w:pStyle w:val="{CELL_STYLE.replace(" ", "")}"/>'
    layout = "<w:keepNext/>" * keep_with_next + '<w:jc w:val="right"/>' * right
    return (
        f"<w:tc><w:tcPr>{properties}</w:tcPr><w:p><w:pPr>{style}{layout}</w:pPr>"
        f"<w:r>{'<w:rPr><w:b/></w:rPr>' * bold}<w:t>{escape(text)}</w:t></w:r></w:p></w:tc>"
    )
