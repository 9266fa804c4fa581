"""A canvas as SVG, PDF and PNG."""

from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from typing import NamedTuple

import matplotlib.style
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.backends.backend_pdf import FigureCanvasPdf
from matplotlib.backends.backend_svg import FigureCanvasSVG
from PIL import Image

from neuroboard_eval.report.charts.canvas import Canvas

DPI = 300
_SETTINGS = {
    "svg.fonttype": "none",  # text stays text, so that an author can edit it
    "svg.hashsalt": "neuroboard",  # the same ids every time
    "pdf.fonttype": 42,  # publishers refuse Type 3 fonts
    "text.hinting": "no_hinting",  # the same widths in every format
}


class Files(NamedTuple):
    svg: bytes
    pdf: bytes
    png: bytes


@contextmanager
def house_style() -> Iterator[None]:
    """Draw and export inside this. The caller's settings neither apply nor change."""
    with matplotlib.style.context(["default", _SETTINGS]):
        yield


def export(canvas: Canvas) -> Files:
    figure = canvas.figure()
    svg, pdf, png = BytesIO(), BytesIO(), BytesIO()
    FigureCanvasSVG(figure).print_svg(svg, metadata={"Date": None})
    FigureCanvasPdf(figure).print_pdf(pdf, metadata={"CreationDate": None})
    figure.set_dpi(DPI)
    pixels, size = FigureCanvasAgg(figure).print_to_buffer()
    picture = Image.frombuffer("RGBA", size, pixels).convert("RGB")
    picture.save(png, "PNG", dpi=(DPI, DPI), compress_level=3)
    return Files(svg.getvalue(), pdf.getvalue(), png.getvalue())
