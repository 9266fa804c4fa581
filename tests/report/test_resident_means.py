import pytest
import xlsxwriter
from hypothesis import given, settings
from hypothesis import strategies as st

from neuroboard_eval.errors import UserError
from neuroboard_eval.results.residents import read_residents

MEANS = {"Spine": 0.62, "Tumor": 0.705}


def read(folder, text):
    (path := folder / "means.csv").write_text(text, encoding="utf-8")
    return read_residents(path)


@pytest.mark.parametrize(
    "text",
    [
        "subspecialty,mean\nSpine,0.62\nTumor,0.705\n",
        "Spine,62\nTumor,70.5\n",
        "Spine,62%\nTumor,.705\n",
        "Residents' scores\n\nTopic;Mittel\nSpine;62 %\n\nTumor;70,5 %\n",
        "Subspecialty,n,Mean score,SD\nPain,,,\nSpine,40,62,9\nTumor,38,70.5,8\n",
        "Score\tArea\n62\tSpine\n70.5\tTumor\n",
        "Subspecialty,2024\nSpine,62\nTumor,70.5\n",
    ],
)
def test_usual_layouts(tmp_path, text):
    assert read(tmp_path, text) == MEANS


def test_a_workbook_with_percent_cells(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "means.xlsx") as book:
        sheet, style = book.add_worksheet(), book.add_format({"num_format": "0.0%"})
        for number, (label, mean) in enumerate(MEANS.items(), 2):
            sheet.write(number, 1, label)
            sheet.write(number, 2, mean, style)
    assert read_residents(tmp_path / "means.xlsx") == MEANS


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Spine,62\nTumor,0.7\n", "row 2 looks like a proportion"),
        ("Spine,62\nTumor,170\n", "row 2: 170 is outside"),
        ("Spine,62\nTumor,high\n", "row 2: 'high' is not a score"),
        ("Spine,6o\nTumor,70\n", "row 1: '6o' is not a score"),
        ("Spine,62\nspine,64\n", "listed twice"),
        ("Subspecialty,PGY1,PGY2\nSpine,50,60\n", "cannot tell which columns"),
        ("Subspecialty,n\nSpine,50\n", "cannot tell which columns"),
        ("subspecialty,mean\n", "holds no scores"),
    ],
)
def test_doubt_is_a_message(tmp_path, text, message):
    with pytest.raises(UserError, match=message):
        read(tmp_path, text)


@settings(derandomize=True, max_examples=30, deadline=None)
@given(st.lists(st.integers(2, 100), min_size=1, max_size=5), st.sampled_from(["", "%"]))
def test_percentages_come_back_as_proportions(tmp_path_factory, scores, sign):
    text = "".join(f"Topic {'abcde'[i]},{score}{sign}\n" for i, score in enumerate(scores))
    assert list(read(tmp_path_factory.getbasetemp(), text).values()) == [s / 100 for s in scores]
