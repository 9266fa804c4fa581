import re
from pathlib import Path

import pandas as pd
import pytest
from tables import CONDITIONS, RESIDENTS, model_names, row, scored, study, table

from neuroboard_eval.errors import UserError
from neuroboard_eval.results import model
from neuroboard_eval.stats import analyse, frames, review
from neuroboard_eval.stats.analysis import ALWAYS
from neuroboard_eval.stats.columns import TABLES

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning", "error::FutureWarning")
SETTINGS = {
    "ensembles": {"vote": model_names(3)},
    "residents": RESIDENTS | {"Dentistry": 0.5},
    "margin": 0.1,
}


def everywhere(marks, models):
    facts = {"subspecialty": "Spine", "has_image": True, "human_accuracy": 1.0}
    return table(*(scored(m, marks, condition=c, **facts) for m in models for c in CONDITIONS))


def test_a_whole_study_fills_every_table_whatever_its_row_order():
    rows = study(questions=40, humans=True)
    first = analyse(rows, **SETTINGS)
    assert first.unsupported == {}
    second = analyse(rows.sample(frac=1, random_state=0).set_axis([0] * len(rows)), **SETTINGS)
    assert first.notes == second.notes
    for name in TABLES:
        pd.testing.assert_frame_equal(first.tables[name], second.tables[name], check_exact=True)


@pytest.mark.parametrize(
    "rows",
    [table(), everywhere([1], "a")],
    ids=["empty", "one answer"],
)
def test_thin_studies_give_a_table_or_a_reason(rows):
    """The report's tests put further thin studies through the analysis."""
    analysis = analyse(rows, residents={"Spine": 1}, margin=0.1)
    assert set(ALWAYS) <= set(analysis.tables)
    for name, columns in TABLES.items():
        out = analysis.tables.get(name, pd.DataFrame(columns=columns.split()))
        assert list(out.columns) == columns.split()
        assert out.empty == (name in analysis.unsupported)
        assert not out.isin([float("inf"), -float("inf")]).any(axis=None)


def test_notes_say_what_the_tables_would_hide():
    rows = table(
        scored("lab/whole", [1] * 9 + [None], subspecialty="Spine"),
        [row("lab/pilot", "q0000", "AAA", subspecialty="Spine")],
        [row("lab/lone", "q0000", "AA", condition="no_exam", stopped_early=True)],
    )
    notes = " ".join(analyse(rows, residents={"Dentistry": 0.5}).notes)
    for words in ("1 in all", "pilot (text)", "lone (no_exam)", "1 to 3", "In 1 of 3", "Dentistry"):
        assert words in notes


def test_a_question_cannot_count_twice():
    with pytest.raises(UserError, match="twice"):
        analyse(table(scored("m", [1]), scored("m", [1])))


def test_the_manual_lists_every_table_with_its_columns():
    manual = (Path(__file__).parents[2] / "docs" / "statistics.md").read_text(encoding="utf-8")
    listed = dict(re.findall(r"^\| `(\w+)` \|[^|\n]+\| ([\w, ]+) \|$", manual, re.MULTILINE))
    assert listed == {name: ", ".join(columns.split()) for name, columns in TABLES.items()}


def test_the_names_shared_with_the_results_table_agree():
    assert (frames.LABEL_PREFIX, review.HARMS) == (model.LABEL_PREFIX, model.HARMS)
