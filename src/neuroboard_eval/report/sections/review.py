"""What people changed, and how harmful they judged the errors."""

from collections.abc import Iterator

from neuroboard_eval.report import wording as w
from neuroboard_eval.report.charts.axes import Axis
from neuroboard_eval.report.charts.marks import Dot, stack
from neuroboard_eval.report.charts.rows import Panel, Row, row_chart
from neuroboard_eval.report.charts.style import Pen
from neuroboard_eval.report.document import Figure, Finding, Part, Record, tabulate
from neuroboard_eval.report.evidence import Evidence, by_condition
from neuroboard_eval.report.sections import shared as s
from neuroboard_eval.results.model import HARMS

_HARM_FILLS = dict(zip(HARMS, ("#c9ced4", "#f2c29b", "#c4683f", "#5e1a10"), strict=True))


def review(evidence: Evidence) -> Iterator[Part]:
    if rows := evidence.rows("review"):
        yield _changes(evidence, rows)
        yield _before_and_after(evidence, [row for row in rows if row.condition in evidence.main])
    yield tabulate(
        "Accuracy before and after review",
        "Reviewed counts the questions to which a person's decision applies, a corrected key "
        "included. The figures before review include questions that were later withdrawn. All "
        "other results in this report are after review.",
        "review",
        [row for row in rows if row.condition in evidence.main or row.reviewed or row.withdrawn],
        {
            **s.model_counts(
                evidence, reviewed="Reviewed", ballots_settled="Replies settled", changed="Changed"
            ),
            **s.counts(to_right="To right", to_wrong="To wrong", n_before="n before"),
            **s.percents(accuracy_before="Before"),
            **s.counts(n_after="n after"),
            **s.percents(accuracy_after="After"),
        },
        by=s.condition_of,
    )
    yield from _harm(evidence)


def _changes(evidence: Evidence, rows: list[Record]) -> Finding:
    changed, to_right, to_wrong = (
        sum(getattr(row, column) for row in rows) for column in ("changed", "to_right", "to_wrong")
    )
    return Finding(
        f"Review changed {w.count(changed, 'outcome')} over all models and conditions: "
        f"{w.number(to_right)} to right and {w.number(to_wrong)} to wrong. It corrected "
        f"{w.count(len(evidence.results.corrected_keys), 'key')} and withdrew "
        f"{w.count(evidence.withdrawn, 'question')}."
    )


def _before_and_after(evidence: Evidence, rows: list[Record]) -> Figure | None:
    def row_of(r: Record) -> Row:
        pen = evidence.pens[r.model]
        before = Dot(pen._replace(hollow=True), r.accuracy_before, shift=-2)
        notes = [w.percent(r.accuracy_before), w.percent(r.accuracy_after), w.number(r.n_after)]
        return Row([before, Dot(pen, r.accuracy_after, shift=2)], notes)

    panels = [
        Panel(
            w.condition_name(condition),
            s.ACCURACY,
            {evidence.name(row.model): row_of(row) for row in group},
            ["Before", "After", "n"],
        )
        for condition, group in by_condition(rows).items()
        if any(row.changed or row.withdrawn for row in group)
    ]
    if not panels:
        return None
    chart = row_chart(panels, {"Before review": Pen(hollow=True), "After review": Pen()})
    caption = "Accuracy as first scored and after people's decisions; n counts questions after."
    return Figure("review", "Accuracy before and after review", caption, chart)


def _harm(evidence: Evidence) -> Iterator[Part]:
    every = evidence.rows("harm")
    groups = {c: g for c, g in by_condition(every).items() if any(row.rated for row in g)}
    if not groups:
        return
    rows = [row for group in groups.values() for row in group]
    rated, errors, moderate, severe = (
        sum(getattr(row, column) for row in rows)
        for column in ("rated", "errors", "moderate", "severe")
    )
    yield Finding(
        f"People rated {w.number(rated)} of {w.count(errors, 'error')} for clinical harm, and "
        f"judged {w.number(severe)} severe and {w.number(moderate)} moderate."
    )
    partial = "Unless every error was rated, the counts cannot be compared between models."
    panels = [
        Panel(
            w.condition_name(condition),
            Axis("Rated errors", 1, include=(0,), whole=True),
            {
                evidence.name(r.model): Row(
                    stack({_HARM_FILLS[harm]: getattr(r, harm) for harm in reversed(HARMS)}),
                    [f"{r.rated}/{r.errors}"],
                )
                for r in group
            },
            ["Rated/errors"],
        )
        for condition, group in groups.items()
    ]
    title = "Clinical harm of wrong answers"
    legend = {harm.capitalize(): _HARM_FILLS[harm] for harm in reversed(HARMS)}
    yield Figure("harm", title, f"As rated in review. {partial}", row_chart(panels, legend))
    columns = {
        **s.model_counts(
            evidence, errors="Errors", rated="Rated", **{harm: harm.capitalize() for harm in HARMS}
        ),
    }
    yield tabulate(title, partial, "harm", rows, columns, by=s.condition_of)
