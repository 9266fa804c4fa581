"""Replies that chose nothing, and how steady the rest were."""

from collections.abc import Iterator
from math import isnan

from neuroboard_eval.report import wording as w
from neuroboard_eval.report.charts.axes import Axis
from neuroboard_eval.report.charts.marks import stack
from neuroboard_eval.report.charts.rows import Panel, Row, row_chart
from neuroboard_eval.report.document import Figure, Finding, Part, Record, tabulate
from neuroboard_eval.report.evidence import Evidence, by_condition
from neuroboard_eval.report.sections import shared as s

# Told apart by lightness, and none of them a model's colour.
_KINDS = {
    "unreadable": ("Unreadable", "#22303c"),
    "refused": ("Refused", "#5d7285"),
    "truncated": ("Cut short", "#9fb1c1"),
    "abstained": ("Abstained", "#d9c9a3"),
}


def replies(evidence: Evidence) -> Iterator[Part]:
    rows = evidence.rows("operations", condition=evidence.main, model=evidence.models)
    rows = [row for row in rows if row.replies]
    yield _finding(evidence, [row for row in rows if row.condition == evidence.main[0]])
    yield _figure(evidence, rows)
    everything = evidence.rows("operations")
    note = "Counts are of replies, so repeats add to them; a failed request is not a reply."
    if bases := {row.consistency_basis for row in everything if not isnan(row.consistency)}:
        note += (
            " Consistency is the share of questions on which one option was chosen by "
            f"{', or by '.join(sorted(bases))}."
        )
    columns = {
        **s.model_counts(
            evidence, replies="Replies", **{kind: name for kind, (name, _) in _KINDS.items()}
        ),
        "No answer, % (95% CI)": lambda row: w.estimate(
            row.no_answer_share, row.no_answer_ci_low, row.no_answer_ci_high
        ),
        **s.counts(failed="Failed requests"),
        **s.percents(consistency="Consistency"),
    }
    for main, suffix in ((True, ""), (False, " under the other conditions")):
        yield tabulate(
            f"Replies without an answer, and consistency{suffix}",
            note,
            "operations",
            [row for row in everything if (row.condition in evidence.main) == main],
            columns,
            by=s.condition_of,
            supplementary=not main,
        )


def _finding(evidence: Evidence, rows: list[Record]) -> Finding | None:
    if not rows:
        return None
    text = (
        f"{w.capital(w.under(rows[0].condition))}, the share of replies that chose no option "
        f"{s.between(evidence, rows, 'no_answer_share')}."
    )
    if steady := [row for row in rows if not isnan(row.consistency)]:
        text += (
            " The share of questions on which the repeats all agreed "
            f"{s.between(evidence, steady, 'consistency')}."
        )
        if any(row.stopped_early for row in evidence.rows("accuracy", condition=rows[0].condition)):
            text += " That counts only the repeats asked before each vote was settled."
    return Finding(text)


def _figure(evidence: Evidence, rows: list[Record]) -> Figure | None:
    if not any(row.no_answer_share for row in rows):
        return None
    panels = [
        Panel(
            w.condition_name(condition),
            Axis("Replies with no answer (%)", include=(0, 0.01)),
            {
                evidence.name(r.model): Row(
                    stack({fill: getattr(r, k) / r.replies for k, (_, fill) in _KINDS.items()}),
                    [w.percent(r.no_answer_share), w.number(r.replies)],
                )
                for r in group
            },
            ["%", "Replies"],
        )
        for condition, group in by_condition(rows).items()
    ]
    return Figure(
        "non_answers",
        "Replies from which no answer could be read",
        "The share of all replies, repeats included, by the reason. Failed requests are left out.",
        row_chart(panels, dict(_KINDS.values())),
    )
