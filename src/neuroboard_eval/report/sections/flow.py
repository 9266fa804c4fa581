"""From the bank to the analysis."""

from collections.abc import Iterator

from neuroboard_eval.report import wording as w
from neuroboard_eval.report.charts.flow import Stage, flow_chart
from neuroboard_eval.report.document import Figure, Part, Record, tabulate
from neuroboard_eval.report.evidence import Evidence, by_condition
from neuroboard_eval.report.sections import shared as s


def flow(evidence: Evidence) -> Iterator[Part]:
    rows = evidence.rows("flow")
    if not rows:
        return
    bank, withdrawn = evidence.results.bank, evidence.withdrawn
    studied = rows[0].questions
    unasked = bank.questions - withdrawn - studied
    losses = [
        f"{w.number(n)} {reason}"
        for n, reason in ((unasked, "not asked"), (withdrawn, "withdrawn in review"))
        if n > 0
    ]
    if unasked < 0:
        losses.append(f"{w.number(-unasked)} added from other versions of the bank")
    stages = [
        Stage(
            f"{w.count(bank.questions, 'question')} loaded\n"
            f"{w.number(bank.with_image)} with an image",
            "\n".join(losses),
        ),
        Stage(f"{w.count(studied, 'question')} in the study"),
    ]
    if bank.skipped:
        total = w.count(bank.questions + bank.skipped, "row")
        stages.insert(0, Stage(f"{total} in the bank", f"{bank.skipped:,} skipped for errors"))
    branches = [_branch(evidence, *group) for group in by_condition(rows).items()]
    yield Figure(
        "flow",
        "Flow of questions from the bank to the analysis",
        "Each condition asks the questions to which it applies. Counts under a condition are for "
        "one model, and are ranges where models differ. A missing question had a failed request "
        "or was never reached.",
        flow_chart(stages, branches),
    )
    yield tabulate(
        "Questions asked and analysed",
        "A question with no answer is analysed, and counts as wrong. A missing one is not.",
        "flow",
        rows,
        {
            **s.model_counts(evidence, not_asked="Not asked", asked="Asked", missing="Missing"),
            **s.counts(analysed="Analysed", no_answer="No answer", ranked="In the ranking"),
        },
        by=s.condition_of,
        supplementary=True,
    )


def _branch(evidence: Evidence, condition: str, rows: list[Record]) -> str:
    ensembles = sum(row.model in evidence.ensembles for row in rows)
    systems = (("model", len(rows) - ensembles), ("ensemble", ensembles))
    counts = (
        f"{w.span(getattr(row, column) for row in rows)} {column}"
        for column in ("asked", "missing", "analysed")
    )
    who = ", ".join(w.count(n, noun) for noun, n in systems if n)
    return "\n".join([w.condition_name(condition), who, *counts])
