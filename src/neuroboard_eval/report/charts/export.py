"""A canvas as SVG, PDF and PNG."""

from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import matplotlib.style
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.backends.backend_pdf import FigureCanvasPdf
from matplotlib.backends.backend_svg import FigureCanvasSVG
from PIL import Image

from neuroboard_eval.report.charts.canvas import Canvas
from neuroboard_eval.report.charts.fonts import Fonts, slim_fonts

DPI = 300
_SETTINGS = {
    "svg.fonttype": "none",  # text stays text, so that an author can edit it
    "font.sans-serif": ["Arial", "Helvetica", "DejaVu Sans"],
    "svg.hashsalt": "neuroboard",  # the same ids every time
    "pdf.fonttype": 42,  # publishers refuse Type 3 fonts
    "text.hinting": "no_hinting",  # the same widths in every format
}


class Files(NamedTuple):
    svg: bytes
    pdf: bytes
    png: bytes


@contextmanager
def house_style() -> Iterator[Fonts]:
    """Draw and export inside this. The caller's settings neither apply nor change."""
    # Windows cannot delete a font that matplotlib still holds open.
    with (
        matplotlib.style.context(["default", _SETTINGS]),
        TemporaryDirectory(ignore_cleanup_errors=True) as folder,
    ):
        yield slim_fonts(Path(folder))


def export(canvas: Canvas, fonts: Fonts) -> Files:
    figure = canvas.figure(fonts)
    svg, pdf, png = BytesIO(), BytesIO(), BytesIO()
    FigureCanvasSVG(figure).print_svg(svg, metadata={"Date": None})
    FigureCanvasPdf(figure).print_pdf(pdf, metadata={"CreationDate": None})
    figure.set_dpi(DPI)
    size = round(figure.bbox.width), round(figure.bbox.height)
    renderer = RendererAgg(*size, DPI)
    figure.draw(renderer)
    picture = Image.frombuffer("RGBA", size, bytes(renderer.buffer_rgba())).convert("RGB")
    picture.save(png, "PNG", dpi=(DPI, DPI), compress_level=3)
    figure.clear()  # frees the pixels now, and not at the next garbage collection
    return Files(svg.getvalue(), pdf.getvalue(), png.getvalue())
