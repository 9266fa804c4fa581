"""How often each model was right."""

from collections.abc import Iterator
from dataclasses import replace
from math import isnan

from neuroboard_eval.report import wording as w
from neuroboard_eval.report.charts.axes import Axis
from neuroboard_eval.report.charts.heatmap import Cell, heatmap
from neuroboard_eval.report.charts.marks import Bar
from neuroboard_eval.report.charts.rows import Panel, Row, row_chart
from neuroboard_eval.report.document import Figure, Finding, Part, Record, Table, tabulate
from neuroboard_eval.report.evidence import Evidence, by_condition
from neuroboard_eval.report.sections import shared as s

HALLUCINATION = (
    "The ensemble study calls the error rate the “hallucination rate”. It is only 1 − accuracy, "
    "and does not measure invented content."
)


def accuracy(evidence: Evidence) -> Iterator[Part]:
    for condition in evidence.main:
        yield _finding(evidence, condition)
        yield _figure(evidence, condition)
    yield _table(evidence, evidence.main, "Accuracy of each model", supplementary=False)
    yield _ranking(evidence)
    yield _every_condition(evidence)
    others = [condition for condition in evidence.conditions if condition not in evidence.main]
    yield _table(evidence, others, "Accuracy under the other conditions", supplementary=True)
    yield _errors(evidence)


def _score(row: Record) -> str:
    return (
        f"{w.percent(row.accuracy)}% ({w.number(row.correct)} of {w.number(row.n)}; "
        f"95% CI {w.interval(row.ci_low, row.ci_high)})"
    )


def _finding(evidence: Evidence, condition: str) -> Finding | None:
    rows = [row for row in evidence.rows("ranking", condition=condition) if row.n]
    ranked = [row for row in rows if not row.set_apart]
    models = [row for row in ranked if row.kind != "ensemble"] or ranked
    if not models:
        return None
    name, lead = s.model_of(evidence), w.capital(w.under(condition))
    best, worst = (
        [row for row in models if row.correct == pick(r.correct for r in models)]
        for pick in (max, min)
    )
    if best == worst:
        verb = "each scored" if len(best) > 1 else "scored"
        text = f"{lead}, {w.listed(map(name, best), 3)} {verb} {_score(best[0])}."
    else:
        text = (
            f"{lead}, accuracy ranged from {_score(worst[0])} for {w.listed(map(name, worst), 3)} "
            f"to {_score(best[0])} for {w.listed(map(name, best), 3)}."
        )
    own = evidence.rows("accuracy", condition=condition)
    if max(row.n for row in own) > ranked[0].n:
        text += " These figures use only the questions that every ranked model has."
    if apart := [name(row) for row in rows if row.set_apart]:
        text += f" Too few questions were covered to rank {w.listed(apart, 4)}."
    if failed := [name(row) for row in own if not row.n and row.kind != "ensemble"]:
        text += f" Every answer of {w.listed(failed, 4)} is missing."
    if weak := [row for row in own if row.ci_low <= row.chance]:
        chance = f"shown to beat chance ({w.span(round(100 * row.chance) for row in weak)}%)"
        if len(weak) == len(rows):
            text += f" None was {chance}." if len(rows) > 1 else f" It was not {chance}."
        else:
            verb = "was" if len(weak) == 1 else "were"
            text += f" {w.listed(map(name, weak), 4)} {verb} not {chance}."
    return Finding(text)


def _figure(evidence: Evidence, condition: str) -> Figure | None:
    rows = [row for row in evidence.rows("ranking", condition=condition) if row.n]
    if not rows:
        return None
    chance = next(r.chance for r in evidence.rows("accuracy", condition=condition) if r.n)
    panel = s.accuracy_panel(evidence, rows, chance)
    apart = {evidence.name(row.model) for row in rows if row.set_apart}
    drawn = {f"{name} †" if name in apart else name: row for name, row in panel.rows.items()}
    caption = (
        "Accuracy with its 95% Wilson interval, on the n questions that all ranked models have. "
        "The dashed line is chance."
    )
    if apart:
        caption += " † Covers too few questions to be ranked, and is scored on its own."
    name = (
        "accuracy_multimodal"
        if condition == "multimodal" and len(evidence.main) > 1
        else "accuracy"
    )
    return Figure(
        name, f"Accuracy {w.under(condition)}", caption, row_chart([replace(panel, rows=drawn)])
    )


def _table(
    evidence: Evidence, conditions: list[str], title: str, supplementary: bool
) -> Table | None:
    rows = evidence.rows("accuracy", condition=conditions)
    note = (
        "Each model is scored on all the questions that it has. A missing question had a failed "
        "request or was never reached, and is not in n. A question with no readable answer is "
        "wrong; “among answered” leaves those out. “Single reply” is the mean accuracy of one "
        f"reply, before the vote. {s.WILSON} {HALLUCINATION}"
    )
    if any(row.stopped_early for row in rows):
        note += " Where repeats stopped once a vote was settled, the single reply is the first."
    columns = {
        **s.model_counts(evidence, n="n", correct="Correct", missing="Missing"),
        **s.WITH_INTERVAL,
        **s.percents(
            hallucination_rate="Error rate",
            accuracy_answered="Among answered",
            single_ballot_accuracy="Single reply",
        ),
        **s.counts(ties="Tied votes"),
    }
    return tabulate(
        title, note, "accuracy", rows, columns, by=s.condition_of, supplementary=supplementary
    )


def _ranking(evidence: Evidence) -> Table | None:
    rows = evidence.rows("ranking", condition=evidence.main)
    own = evidence.rows("accuracy", condition=evidence.main)
    narrowed = sum(row.n for row in rows) < sum(row.n for row in own)
    return tabulate(
        "Ranking on the questions that all ranked models have",
        "The last two columns show what would follow if missing questions were counted as wrong. "
        f"A model without a rank covers too few questions, and is scored on its own. {s.WILSON}",
        "ranking",
        rows if len(evidence.order) > 1 else [],
        {
            **s.model_counts(evidence, rank="Rank", n="n", correct="Correct"),
            **s.WITH_INTERVAL,
            **s.counts(missing="Missing"),
            **s.percents(accuracy_if_missing_wrong="If missing were wrong"),
            **s.counts(rank_if_missing_wrong="Rank then"),
        },
        by=s.condition_of,
        supplementary=not (narrowed or any(row.missing or row.set_apart for row in rows)),
    )


def _every_condition(evidence: Evidence) -> Figure | None:
    rows = [row for row in evidence.rows("accuracy") if row.n]
    names = {
        condition: f"{w.condition_name(condition)} (n = {w.span(row.n for row in group)})"
        for condition, group in by_condition(rows).items()
    }
    if len(names) < 2:
        return None
    cells = {
        (names[r.condition], evidence.name(r.model)): Cell(r.accuracy, w.percent(r.accuracy))
        for r in rows
    }
    models = [evidence.name(model) for model in evidence.order]
    return Figure(
        "accuracy_by_condition",
        "Accuracy of every model under every condition",
        "Per cent correct. Conditions ask different sets of n questions, so the difference "
        "between two rows is not the effect of a condition; the paired comparisons give that. "
        "An empty cell has no answers.",
        heatmap(cells, list(names.values()), models, s.ACCURACY),
    )


def _errors(evidence: Evidence) -> Figure | None:
    condition = evidence.main[0]
    drawn = {
        evidence.name(r.model): Row(
            [
                Bar(
                    evidence.pens[r.model].colour,
                    0,
                    r.hallucination_rate,
                    1 - r.ci_high,
                    1 - r.ci_low,
                )
            ],
            [w.percent(r.hallucination_rate), f"{r.n - r.correct}/{r.n}"],
        )
        for r in evidence.rows("accuracy", condition=condition)
        if not isnan(r.accuracy)
    }
    if not drawn:
        return None
    panel = Panel("", Axis("Error rate (%)", include=(0,)), drawn, ["%", "Errors/n"])
    caption = (
        f"Questions answered wrongly or not at all, with 95% Wilson intervals. {HALLUCINATION}"
    )
    return Figure("error_rate", f"Error rate {w.under(condition)}", caption, row_chart([panel]))
