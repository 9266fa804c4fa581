import pytest


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("NEUROBOARD_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "books").mkdir()
    return tmp_path / "books"


@pytest.fixture
def write_pdf():
    """Writes a page for each text. None makes a page that is one picture, as a scan is."""
    from matplotlib import rc_context
    from matplotlib.backends.backend_pdf import PdfPages
    from matplotlib.figure import Figure

    def write(path, pages):
        with rc_context({"pdf.fonttype": 42}), PdfPages(path) as pdf:
            for page in pages:
                figure = Figure(figsize=(8, 8))
                if page is None:
                    axes = figure.add_axes((0, 0, 1, 1))
                    axes.imshow([[0, 1], [1, 0]])
                    axes.set_axis_off()
                else:
                    figure.text(0.05, 0.95, page, va="top")
                pdf.savefig(figure, dpi=10)

    return write
