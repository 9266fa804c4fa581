"""Models against residents."""

from collections.abc import Iterator

from neuroboard_eval.report import wording as w
from neuroboard_eval.report.charts.heatmap import Cell
from neuroboard_eval.report.charts.marks import Dot
from neuroboard_eval.report.charts.rows import Panel, Row, row_chart
from neuroboard_eval.report.charts.style import Pen
from neuroboard_eval.report.document import Figure, Finding, Part, Record, tabulate
from neuroboard_eval.report.evidence import Evidence, grouped
from neuroboard_eval.report.sections import shared as s
from neuroboard_eval.report.sections.categories import MOST_LEVELS, level_grid

_RESIDENTS = Pen(shape="^", hollow=True)
_GAP = s.difference_axis("Models minus residents")
_SOURCES = {
    "means": (
        "residents' means",
        "Residents' means are taken as fixed figures, so their own uncertainty is not counted. "
        "Overall, each is weighted by its number of questions.",
    ),
    "human_accuracy": (
        "residents' scores on the same questions",
        "Each answer is paired with the share of residents who got that question right.",
    ),
}


def residents(evidence: Evidence) -> Iterator[Part]:
    rows = [row for row in evidence.rows("residents") if row.n]
    for (source, condition), group in grouped(rows, lambda r: (r.source, r.condition)).items():
        against, method = _SOURCES[source]
        title = f"Models {w.under(condition)} against {against}"
        name = f"residents_{source}_{condition}"
        pooled = evidence.rows("residents_pooled", source=source, condition=condition)
        pooled = sorted(
            (r for r in pooled if r.n), key=lambda r: (r.category == "all", -r.difference)
        )
        totals = [row for row in group if row.category == "all"]
        levels = [row for row in group if row.category != "all"]
        if totals:
            widest = max(totals, key=lambda row: row.n)
            yield Finding(
                f"{w.capital(w.under(condition))}, against {against} "
                f"({w.percent(widest.resident_accuracy)}% over {w.count(widest.n, 'question')}), "
                "accuracy was "
                f"{s.tally(totals, s.model_of(evidence))}."
            )
        if 0 < len(pooled) <= MOST_LEVELS:
            yield _figure(name, title, method, pooled)
        if len(totals) > 1 and 1 < len({row.level for row in levels}) <= MOST_LEVELS:
            cells = [
                (r, Cell(r.difference, w.points(r.difference, 0) + w.stars(r.p_holm)))
                for r in levels
            ]
            caption = (
                f"The model's accuracy minus the residents', in percentage points. {method} "
                f"{w.STARS}, after Holm's correction over all cells."
            )
            chart = level_grid(evidence, cells, _GAP)
            yield Figure(f"{name}_by_model", f"{title}, by model", caption, chart)
        columns = {
            **s.counts(n="n"),
            "Accuracy, % (95% CI)": lambda r: w.estimate(
                r.accuracy, r.accuracy_ci_low, r.accuracy_ci_high
            ),
            **s.percents(resident_accuracy="Residents"),
            **s.tested(),
        }
        note = f"Differences are in percentage points. {method} Holm's correction is over"
        by_model = {"Model": s.model_of(evidence), **columns}
        yield tabulate(title, f"{note} the models.", "residents", totals, by_model)
        yield tabulate(
            f"{title}, by subspecialty",
            f"{note} the subspecialties. {s.POOLING}",
            "residents_pooled",
            pooled if levels else [],
            {"Subspecialty": s.level_of, **columns},
            supplementary=True,
        )
        yield tabulate(
            f"{title}, by subspecialty and model",
            f"{note} all rows.",
            "residents",
            levels,
            by_model,
            by=s.level_of,
            supplementary=True,
        )
    yield from _unmatched(evidence)


def _figure(name: str, title: str, method: str, rows: list[Record]) -> Figure:
    scores = {
        s.level_of(r): Row(
            [
                Dot(s.POOLED, r.accuracy, r.accuracy_ci_low, r.accuracy_ci_high, shift=-2),
                Dot(_RESIDENTS, r.resident_accuracy, shift=2),
            ],
            [w.percent(r.accuracy), w.percent(r.resident_accuracy)],
        )
        for r in rows
    }
    gaps = {s.level_of(row): s.difference_row(row, s.POOLED) for row in rows}
    panels = [
        Panel("Accuracy", s.ACCURACY, scores, ["Models", "Residents"]),
        s.difference_panel("Gap", _GAP, gaps),
    ]
    caption = (
        f"(a) Mean accuracy over models, and the residents'. (b) Their difference. {method} "
        f"{s.marks_note('the subspecialties')}"
    )
    legend = {"Mean of models": s.POOLED, "Residents": _RESIDENTS}
    return Figure(name, title, caption, row_chart(panels, legend))


def _unmatched(evidence: Evidence) -> Iterator[Part]:
    rows = evidence.rows("residents_unmatched")
    places = {"means": "the residents' table", "bank": "the bank"}
    yield tabulate(
        "Subspecialties that could not be compared with residents",
        "Spell a label the same way in the bank and in the residents' table to compare it.",
        "residents_unmatched",
        rows,
        {
            "Label": lambda row: str(row.label),
            "Found only in": lambda row: places[row.only_in],
            **s.percents(resident_accuracy="Residents"),
        },
        supplementary=True,
    )
