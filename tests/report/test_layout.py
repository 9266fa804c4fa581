"""No label overlaps another or is cut, measured on the text as matplotlib sets it."""

import numpy as np
import pytest
import tables
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.lines import Line2D
from matplotlib.text import Text

from neuroboard_eval.report.charts import lettering
from neuroboard_eval.report.charts.axes import Axis, Scale
from neuroboard_eval.report.charts.canvas import Canvas
from neuroboard_eval.report.charts.export import house_style
from neuroboard_eval.report.charts.scatter import Spot, scatter
from neuroboard_eval.report.charts.style import DOUBLE, SINGLE, Pen, pens
from neuroboard_eval.report.compose import compose
from neuroboard_eval.report.write import weigh


@pytest.fixture(scope="module")
def fonts():
    with house_style() as fonts:
        yield fonts


def faults(canvas, fonts):
    figure = canvas.figure(fonts)
    figure.set_dpi(300)
    renderer = RendererAgg(1, 1, 300)
    texts = [artist for artist in figure.artists if isinstance(artist, Text)]
    x0, y0, x1, y1 = np.array([text.get_window_extent(renderer).extents for text in texts]).T
    cut = (x0 < 0) | (y0 < 0) | (x1 > figure.bbox.width) | (y1 > figure.bbox.height)
    meet = (x0[:, None] < x1) & (x0 < x1[:, None]) & (y0[:, None] < y1) & (y0 < y1[:, None])
    return [f"cut: {texts[i].get_text()}" for i in np.flatnonzero(cut)] + [
        f"{texts[i].get_text()} / {texts[j].get_text()}" for i, j in np.argwhere(np.triu(meet, 1))
    ]


def long_names():
    table = tables.study(4, 27, humans=True)
    table["display"] += "-Maverick-17B-128E-Instruct-FP8 [max_tokens=2048, reasoning_effort=high]"
    table["subspecialty"] += " und Wirbelsäulenerkrankungenbehandlungsmöglichkeiten $x^2$ Ж"
    return tables.results(table, ensembles={"W" * 60: tuple(tables.model_names(3))})


STUDIES = {
    "one model": lambda: tables.results(
        tables.study(1, 27, tables.BOARD_CONDITIONS), residents=tables.RESIDENTS
    ),
    "thirty models": lambda: tables.results(
        tables.study(30, 18, tables.BOARD_CONDITIONS[:4]), residents=tables.RESIDENTS
    ),
    "long names": long_names,
}


@pytest.mark.parametrize("study", STUDIES)
def test_no_label_overlaps_or_is_cut(study, fonts):
    figures = compose(weigh(STUDIES[study]())).figures
    assert len(figures) > 12
    assert {f.name: found for f in figures if (found := faults(f.canvas, fonts))} == {}
    assert {figure.canvas.width for figure in figures} <= {SINGLE, DOUBLE}


def test_the_measure_finds_faults(fonts):
    canvas = Canvas(SINGLE)
    canvas.text(10, 10, "one label")
    canvas.text(30, 14, "another")
    canvas.text(SINGLE - 5, 30, "too far")
    assert faults(canvas, fonts) == ["cut: too far", "one label / another"]


def test_points_in_one_place_are_all_named(fonts):
    spots = [Spot(1, 0.5, Pen(), f"model number {i}", 0.4, 0.6) for i in range(30)]
    canvas = scatter({"": spots}, Axis("x", 1, log=True), Axis("y"))
    assert faults(canvas, fonts) == []
    words = [a.get_text() for a in canvas.figure(fonts).artists if isinstance(a, Text)]
    assert all(str(i + 1) in words and f"{i + 1}  model number {i}" in words for i in range(30))


def test_a_mark_stands_where_the_axis_says_and_in_its_models_colour(fonts):
    table = tables.table(
        tables.scored("a", [1] * 8 + [0] * 2), tables.scored("b", [1] * 4 + [0] * 6)
    )
    evidence = weigh(tables.results(table))
    artists = compose(evidence).figures[0].canvas.figure(fonts).artists
    places = {a.get_text(): a.get_position() for a in artists if isinstance(a, Text)}
    marks = {a.get_color(): a.get_xydata()[0] for a in artists if isinstance(a, Line2D)}
    for model, tick in (("a", "80"), ("b", "40")):
        x, y = marks[evidence.pens[model].colour]
        assert x == pytest.approx(places[tick][0])
        assert y == pytest.approx(places[model][1], abs=3)


@pytest.mark.parametrize("log", [False, True])
@pytest.mark.parametrize("values", [[], [0], [1], [0.5, 0.5], [1e-7, 3e4], [0.501, 0.502], [-1, 1]])
def test_a_scale_holds_its_values(values, log):
    scale = Scale(Axis("x", log=log), [*values, float("nan")], 10, 90)
    assert all(10 - 1e-6 <= scale(value) <= 90 + 1e-6 for value in values)
    assert len({scale.axis.label(tick) for tick in scale.ticks}) == len(scale.ticks) > 1


def test_wrapping_loses_nothing(fonts):
    text = "a-very/long_name " + "W" * 40 + " (n = 10–12)"
    lines = lettering.wrap(text, 50)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
    assert lettering.widest(lines) <= 50
    assert lines[-1].endswith("(n = 10–12)")


def test_thirty_models_have_thirty_colours():
    assert len({pen.colour for pen in pens([str(i) for i in range(30)], ["e"]).values()}) == 31
