"""What a figure shows means what a reader would take it to mean."""

import pytest
from matplotlib.collections import PolyCollection
from matplotlib.lines import Line2D
from matplotlib.text import Text
from tables import results, scored, study, table

from neuroboard_eval.report.charts.export import house_style
from neuroboard_eval.report.compose import compose
from neuroboard_eval.report.write import weigh


@pytest.fixture(scope="module")
def draw():
    with house_style() as fonts:

        def artists(rows, name, kind):
            figure = next(f for f in compose(weigh(results(rows))).figures if f.name == name)
            return [a for a in figure.canvas.figure(fonts).artists if isinstance(a, kind)]

        yield artists


def test_questions_in_one_place_make_a_larger_mark(draw):
    marks = {"a": [1] * 10, "b": [1] * 10, "c": [1] * 9 + [0], "d": [0] * 10}
    rows = table(*(scored(name, [*its, 1]) for name, its in marks.items()))
    small, large = sorted(a.get_markersize() for a in draw(rows, "item_analysis", Line2D))
    assert (large / small) ** 2 == pytest.approx(9)


def test_equal_error_rates_have_one_shade_whatever_the_count(draw):
    rows = table(*(scored(name, [1, 0] * 12) for name in "ab"))
    rows["subspecialty"] = (["Spine"] * 20 + ["Pain"] * 4) * 2
    (boxes,) = draw(rows, "errors_by_category", PolyCollection)
    assert len({tuple(fill) for fill in boxes.get_facecolor()[:4]}) == 1
    words = [a.get_text() for a in draw(rows, "errors_by_category", Text)]
    assert words[2:8] == ["Spine (n = 20)", "10", "10", "Pain (n = 4)", "2", "2"]


@pytest.mark.parametrize("name", ["ablation", "ablation_ranking"])
def test_a_drop_is_negative_in_both_ablation_figures(draw, name):
    counts = {"text": 14, "no_history": 11, "no_exam": 15}
    rows = table(*(scored("m", [1] * n + [0] * (20 - n), condition=c) for c, n in counts.items()))
    assert {"−15.0", "+5.0"} <= {a.get_text().rstrip("*") for a in draw(rows, name, Text)}


@pytest.mark.parametrize(("models", "what"), [(3, "cost"), (30, "latency")])
def test_filled_and_hollow_marks_have_a_key(draw, models, what):
    texts = draw(study(models, 9, ["text"]), f"accuracy_vs_{what}", Text)
    assert [a.get_text().split()[0] for a in texts[-2:]] == ["Best", "Another"]
