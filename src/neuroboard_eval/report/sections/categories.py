"""Accuracy and errors by subspecialty and by the bank's other columns."""

import re
import unicodedata
from collections.abc import Iterator

from neuroboard_eval.report import wording as w
from neuroboard_eval.report.charts.axes import Axis
from neuroboard_eval.report.charts.canvas import Canvas
from neuroboard_eval.report.charts.heatmap import Cell, heatmap
from neuroboard_eval.report.charts.rows import Panel, row_chart
from neuroboard_eval.report.charts.style import Pen
from neuroboard_eval.report.document import Absent, Figure, Finding, Part, Record, Table, tabulate
from neuroboard_eval.report.evidence import Evidence, grouped
from neuroboard_eval.report.sections import shared as s

MOST_LEVELS = 40
"""A category with more does not fit a page as a figure."""
_FEW = 10


def categories(evidence: Evidence) -> Iterator[Part]:
    rows = [r for r in evidence.rows("accuracy_by_category", condition=evidence.main) if r.n]
    groups = grouped(rows, lambda row: (row.category, row.condition))
    first = ("subspecialty", "modality", "image")
    for category, condition in sorted(groups, key=lambda key: (*first, key[0]).index(key[0])):
        group = groups[category, condition]
        levels = len({row.level for row in group})
        if levels < 2:
            continue
        what = "presence of an image" if category == "image" else category
        title = f"Accuracy by {what}, {w.under(condition)}"
        if category == "subspecialty" and condition == evidence.main[0]:
            yield _finding(evidence, condition)
        if levels > MOST_LEVELS:
            yield Absent(f"A figure of accuracy by {what}", f"It would have {levels} rows.")
        elif category == "modality" and condition == "multimodal":
            yield _modalities(evidence, title)
        elif category == "subspecialty" or (
            category not in first and condition == evidence.main[0]
        ):
            name = f"{_file_stem(category)}_{_file_stem(condition)}"
            yield _figure(evidence, name, title, group)
        yield _table(evidence, title, group)
    yield from _errors(evidence)


def _file_stem(name: str) -> str:
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    return "_".join(re.findall(r"[a-z0-9]+", plain.lower()))[:40] or "label"


def level_grid(evidence: Evidence, cells: list[tuple[Record, Cell]], axis: Axis) -> Canvas:
    """Levels down the side with their n, the largest first, and models across."""
    levels = grouped((row for row, _ in cells), s.level_of)
    order = sorted(levels, key=lambda level: (-max(row.n for row in levels[level]), level))
    names = {level: f"{level} (n = {w.span(row.n for row in levels[level])})" for level in order}
    placed = {(names[s.level_of(row)], evidence.name(row.model)): cell for row, cell in cells}
    models = list(dict.fromkeys(evidence.name(row.model) for row, _ in cells))
    return heatmap(placed, list(names.values()), models, axis)


def _finding(evidence: Evidence, condition: str) -> Finding | None:
    rows = evidence.rows("accuracy_pooled", condition=condition, category="subspecialty")
    rows = sorted(
        (r for r in rows if r.n >= _FEW and r.level != "unlabelled"), key=lambda r: r.accuracy
    )
    if len(rows) < 2 or rows[0].accuracy == rows[-1].accuracy:
        return None
    low, high = (
        f"{w.percent(r.accuracy)}% in {r.level} (95% CI {w.interval(r.ci_low, r.ci_high)}; "
        f"{w.count(r.n, 'question')})"
        for r in (rows[0], rows[-1])
    )
    return Finding(
        f"Among subspecialties with at least {_FEW} questions, mean accuracy {w.under(condition)} "
        f"ranged from {low} to {high}. These differences were not tested."
    )


def _modalities(evidence: Evidence, title: str) -> Figure | None:
    rows = evidence.rows("accuracy_pooled", condition="multimodal", category="modality")
    if not (rows := [row for row in rows if row.n]):
        return None
    caption = f"Mean accuracy over models on n questions, with 95% intervals. {s.POOLING}"
    return Figure("modality_multimodal", title, caption, _level_rows(rows, s.POOLED))


def _figure(evidence: Evidence, name: str, title: str, rows: list[Record]) -> Figure:
    if len({row.model for row in rows}) == 1:
        caption = f"The accuracy of {evidence.name(rows[0].model)} on n questions. {s.WILSON}"
        return Figure(name, title, caption, _level_rows(rows, evidence.pens[rows[0].model]))
    cells = [(row, Cell(row.accuracy, w.percent(row.accuracy, 0))) for row in rows]
    caption = "Per cent correct, of n questions. Small groups give uncertain figures."
    return Figure(name, title, caption, level_grid(evidence, cells, s.ACCURACY))


def _level_rows(rows: list[Record], pen: Pen) -> Canvas:
    ordered = sorted(rows, key=lambda row: -row.accuracy)
    drawn = {s.level_of(row): s.accuracy_row(row, pen) for row in ordered}
    return row_chart([Panel("", s.ACCURACY, drawn, s.ACCURACY_HEADINGS)])


def _table(evidence: Evidence, title: str, rows: list[Record]) -> Table | None:
    columns = {
        **s.model_counts(evidence, n="n", correct="Correct", missing="Missing"),
        **s.WITH_INTERVAL,
    }
    return tabulate(
        title, s.WILSON, "accuracy_by_category", rows, columns, by=s.level_of, supplementary=True
    )


def _errors(evidence: Evidence) -> Iterator[Part]:
    """The ensemble study's table, for subspecialties or else the bank's first other column."""
    condition = evidence.main[0]
    rows = [row for row in evidence.rows("errors_by_category", condition=condition) if row.n]
    groups = grouped(rows, lambda row: row.category)
    usable = [
        category
        for category in sorted(groups, key=lambda category: category != "subspecialty")
        if category not in ("modality", "image", "all")
        and len({row.level for row in groups[category]}) > 1
    ]
    if not usable:
        return
    rows, what = groups[usable[0]], usable[0]
    title = f"Errors by {what}, {w.under(condition)}"
    if len(evidence.order) > 1 and len({row.level for row in rows}) <= MOST_LEVELS:
        cells = [(row, Cell(row.errors / row.n, w.number(row.errors))) for row in rows]
        chart = level_grid(evidence, cells, Axis("Shading: error rate (%)", include=(0,)))
        caption = (
            "Each cell gives the number of questions answered wrongly or not at all, of n. Its "
            "shade is that number as a share of n, so that groups of unequal size can be compared."
        )
        yield Figure("errors_by_category", title, caption, chart)
    yield tabulate(
        title,
        "An error is a wrong option, or no readable answer.",
        "errors_by_category",
        rows,
        {
            **s.model_counts(
                evidence, n="n", errors="Errors", wrong_option="Wrong option", no_answer="No answer"
            ),
            **s.percents(share_of_errors="Share of the model's errors"),
        },
        by=s.level_of,
        supplementary=True,
    )
