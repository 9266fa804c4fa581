"""A condition against its baseline. Every such experiment is reported the same way."""

from collections.abc import Iterator, Sequence
from math import isnan

from neuroboard_eval.report import wording as w
from neuroboard_eval.report.charts.rows import row_chart
from neuroboard_eval.report.document import Figure, Finding, Part, Record, Table, tabulate
from neuroboard_eval.report.evidence import Evidence, by_condition
from neuroboard_eval.report.sections import shared as s

FAMILY = "the models of each condition"
_POOLED = "All models, pooled"
_ACTIONS = {
    "multimodal": "Showing the image",
    **{f"no_{part}": f"Withholding the {name}" for part, name in w.PARTS.items()},
    **{f"wrong_{part}": f"Wrong text in place of the {name}" for part, name in w.PARTS.items()},
    "chain_of_thought": "Asking for a chain of thought",
    "confidence": "Asking for a confidence",
    "schema": "Imposing an output schema",
    "shuffled": "Shuffling the options",
    "wrong_image": "Showing another question's image in place of the right one",
    "retrieval": "Adding retrieved passages",
}


def compared(evidence: Evidence, conditions: Sequence[str]) -> dict[str, list[Record]]:
    return by_condition(row for row in evidence.rows("conditions", condition=conditions) if row.n)


def pooled(evidence: Evidence, conditions: Sequence[str]) -> list[Record]:
    rows = evidence.rows("conditions_pooled", condition=conditions)
    return [row for row in rows if row.models > 1]


def change_findings(evidence: Evidence, conditions: Sequence[str]) -> Iterator[Finding]:
    for condition, rows in compared(evidence, conditions).items():
        action = _ACTIONS.get(condition, f"The condition “{condition}”")
        overall = (pooled(evidence, [condition]) or rows)[0]
        verb = "did not significantly change"
        if s.significant([overall]):
            verb = "raised" if overall.difference > 0 else "lowered"
        whose = "the pooled accuracy of" if len(rows) > 1 else "the accuracy of"
        who = f"{len(rows)} models" if len(rows) > 1 else evidence.name(overall.model)
        text = (
            f"{action} {verb} {whose} {who}: {w.percent(overall.accuracy)}% against "
            f"{w.percent(overall.baseline_accuracy)}% on the same questions, a difference of "
            f"{s.difference_phrase(overall)}."
        )
        if len(rows) > 1:
            text += f" Model by model, accuracy was {s.tally(rows, s.model_of(evidence))}."
        same = sum(row.equivalent is True for row in rows)
        if evidence.margin and (same or not s.significant([overall])):
            text += (
                f" Equivalence within {w.percent(evidence.margin)} points was shown for {same} of "
                f"{w.count(len(rows), 'model')}."
            )
        yield Finding(text)


def change_figure(
    evidence: Evidence, conditions: Sequence[str], name: str, title: str
) -> Figure | None:
    groups = compared(evidence, conditions)
    panels = []
    for condition, rows in groups.items():
        drawn = {evidence.name(r.model): s.difference_row(r, evidence.pens[r.model]) for r in rows}
        for row in pooled(evidence, [condition]):
            drawn[_POOLED] = s.difference_row(row, s.POOLED)
        heading = w.condition_name(condition) if len(conditions) > 1 else ""
        panels.append(s.difference_panel(heading, s.difference_axis("Change"), drawn))
    if not panels:
        return None
    baselines = w.listed(
        {f"“{w.condition_name(rows[0].baseline).lower()}”": 0 for rows in groups.values()}
    )
    caption = (
        f"Accuracy under the condition minus accuracy under its baseline, {baselines}, on the same "
        f"questions. {s.marks_note(FAMILY)}"
    )
    if pooled(evidence, conditions):
        caption += " The pooled row is corrected over all the conditions of the study."
    order = [*map(evidence.name, evidence.order), _POOLED]
    return Figure(name, title, caption, row_chart(panels, order=order))


def change_tables(
    evidence: Evidence, conditions: Sequence[str], title: str
) -> Iterator[Table | None]:
    """The paired results, then the published studies' own tests as a supplement."""
    rows = [row for group in compared(evidence, conditions).values() for row in group]
    over_models = pooled(evidence, conditions)
    columns = {
        "Model": lambda r: evidence.name(r.model) if hasattr(r, "model") else _POOLED,
        **s.counts(n="n"),
        "Missing": lambda r: w.number(r.missing) if hasattr(r, "missing") else w.EMPTY,
        **s.percents(baseline_accuracy="Baseline", accuracy="Condition"),
        **s.tested(),
        **s.percents(changed="Answer changed"),
        "Over whole bank": lambda r: w.points(r.whole_bank_difference),
    }
    note = s.paired_note(FAMILY)
    if over_models:
        note += " Pooled rows take the question as the unit, and are corrected over all conditions."
    if any(not isnan(row.whole_bank_difference) for row in rows):
        note += (
            " The difference over the whole bank counts questions without that part as unchanged."
        )
    source = "conditions conditions_pooled" if over_models else "conditions"
    yield tabulate(title, note, source, rows + over_models, columns, by=s.condition_of)
    yield tabulate(
        f"{title}: discordant questions, power and other tests",
        "Gained and lost count the questions that only the condition, or only the baseline, got "
        "right. The detectable difference is the smallest, in points, that would be found 80% of "
        "the time. The t tests are the board study's, and are uncorrected; Welch's ignores the "
        "pairing.",
        "conditions",
        rows,
        {
            **s.model_counts(evidence, n="n", gained="Gained", lost="Lost"),
            "Answer changed, % (95% CI)": lambda r: w.estimate(
                r.changed, r.changed_ci_low, r.changed_ci_high
            ),
            "Detectable": lambda r: w.percent(r.detectable),
            **s.EQUIVALENCE,
            **s.p_values(p_paired_t="Paired t, P", p_welch="Welch, P"),
        },
        by=s.condition_of,
        supplementary=True,
    )


def changes(evidence: Evidence, conditions: Sequence[str], name: str, title: str) -> Iterator[Part]:
    yield from change_findings(evidence, conditions)
    yield change_figure(evidence, conditions, name, title)
    yield from change_tables(evidence, conditions, title)


def other_conditions(evidence: Evidence) -> Iterator[Part]:
    own = [condition for condition in evidence.conditions if condition not in w.CONDITIONS]
    yield from changes(evidence, own, "other_conditions", "Other conditions against their baseline")
