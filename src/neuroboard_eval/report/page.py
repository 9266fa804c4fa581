"""The report as one HTML page that needs no other file, no script and no network."""

from base64 import b64encode
from collections.abc import Mapping

from jinja2 import Environment, PackageLoader, StrictUndefined

from neuroboard_eval.report.charts.export import Files
from neuroboard_eval.report.document import Document, Figure, Table, Verbatim
from neuroboard_eval.report.word import WORD_FILE


def page_bytes(document: Document, pictures: Mapping[str, Files], tables: list[str]) -> bytes:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.tests |= {
        "figure": lambda block: isinstance(block, Figure),
        "table": lambda block: isinstance(block, Table),
        "verbatim": lambda block: isinstance(block, Verbatim),
    }
    page = environment.get_template("report.html").render(
        document=document,
        svg={name: b64encode(files.svg).decode() for name, files in pictures.items()},
        tables=tables,
        word_file=WORD_FILE,
    )
    return page.encode(errors="replace")
