"""Time and money."""

from collections.abc import Iterator
from math import isnan

from neuroboard_eval.report import wording as w
from neuroboard_eval.report.charts.axes import Axis
from neuroboard_eval.report.charts.marks import Spread
from neuroboard_eval.report.charts.rows import Panel, Row, row_chart
from neuroboard_eval.report.charts.scatter import Spot, scatter
from neuroboard_eval.report.charts.style import Pen
from neuroboard_eval.report.document import Absent, Figure, Finding, Part, Record, tabulate
from neuroboard_eval.report.evidence import Evidence, by_condition
from neuroboard_eval.report.sections import shared as s

_MOST_INTERVALS = 16
"""With more models in a scatter plot, their intervals would hide their names."""
_UNTIMED = "Cache hits, batches and answers recorded without a time have no latency."


def expense(evidence: Evidence) -> Iterator[Part]:
    rows = evidence.rows("operations", condition=evidence.main)
    if timed := [row for row in rows if not isnan(row.latency_median)]:
        first = next(iter(by_condition(timed).values()))
        latencies = s.between(evidence, first, "latency_median", lambda v: f"{w.measure(v)} s")
        yield Finding(f"{w.capital(w.under(first[0].condition))}, median latency {latencies}.")
        if any(row.model in evidence.ensembles for row in timed):
            yield "An ensemble's latency is that of one member's reply, and not of the whole vote."
        yield _latency(evidence, timed)
        yield _tradeoff(
            evidence, "latency", "latency_median", Axis("Median latency (s)", 1, log=True)
        )
    else:
        yield Absent("Latency", f"No reply was timed. {_UNTIMED}")
    if priced := [row for row in rows if not isnan(row.cost_per_question)]:
        first = next(iter(by_condition(priced).values()))
        costs = s.between(evidence, first, "cost_per_question", lambda v: f"${_dollars(100 * v)}")
        yield Finding(f"Where the price is known, the cost of 100 questions {costs}.")
        axis = Axis("Cost of 100 questions (US$)", 100, log=True)
        yield _tradeoff(evidence, "cost", "cost_per_question", axis)
    else:
        yield Absent("Cost", "No model has both counted tokens and a known price.")
    used = [row for row in evidence.rows("operations") if row.timed or row.output_tokens > 0]
    for main, suffix in ((True, ""), (False, " under the other conditions")):
        yield tabulate(
            f"Latency, tokens and cost{suffix}",
            f"{_UNTIMED} Output tokens include hidden reasoning. Cost is estimated from tokens and "
            "list or supplied prices, and covers all repeats; a dash is unknown, not free.",
            "operations",
            [row for row in used if (row.condition in evidence.main) == main],
            {
                **s.model_counts(evidence, timed="Timed replies"),
                **s.measures(latency_median="Median, s", latency_p90="90th percentile, s"),
                **s.counts(input_tokens="Input tokens", output_tokens="Output tokens"),
                "Cost, US$": lambda row: _dollars(row.cost),
                "Per 100 questions, US$": lambda row: _dollars(100 * row.cost_per_question),
            },
            by=s.condition_of,
            supplementary=not main,
        )


def _dollars(amount: float) -> str:
    return w.number(amount, 2) if amount >= 0.1 else w.measure(amount)


def _latency(evidence: Evidence, rows: list[Record]) -> Figure:
    def row_of(r: Record) -> Row:
        marks = r.latency_p10, r.latency_p25, r.latency_median, r.latency_p75, r.latency_p90
        notes = [w.measure(r.latency_median), w.measure(r.latency_p90), w.number(r.timed)]
        return Row([Spread(evidence.pens[r.model].colour, marks)], notes)

    panels = [
        Panel(
            w.condition_name(condition),
            Axis("Latency (s, log scale)", 1, log=True),
            {evidence.name(row.model): row_of(row) for row in group},
            ["Median", "90th", "Replies"],
        )
        for condition, group in by_condition(rows).items()
    ]
    caption = (
        "Boxes span the quartiles, the black line is the median, and whiskers reach the 10th and "
        f"90th percentiles. {_UNTIMED}"
    )
    return Figure("latency", "Time to a reply", caption, row_chart(panels))


def _tradeoff(evidence: Evidence, what: str, column: str, axis: Axis) -> Figure | None:
    rows = [row for row in evidence.rows("tradeoffs") if getattr(row, column) > 0 and row.n]
    models = len({row.model for row in rows})
    if models < 2:
        return None
    intervals = models <= _MOST_INTERVALS
    panels = {
        f"{w.condition_name(condition)} (n = {w.span(row.n for row in group)})": [
            Spot(
                getattr(r, column),
                r.accuracy,
                evidence.pens[r.model]._replace(hollow=getattr(r, f"{what}_frontier") is not True),
                evidence.name(r.model),
                *((r.ci_low, r.ci_high) if intervals else ()),
            )
            for r in group
        ]
        for condition, group in by_condition(rows).items()
    }
    caption = (
        f"{w.capital(what)} is on a log scale. A hollow mark is a model that another matches or "
        "beats on both counts, by the point estimates alone. Models whose "
        f"{what} is unknown or zero are left out. "
    ) + ("Lines are 95% Wilson intervals." if intervals else "The ranking gives the intervals.")
    key = {
        f"Best trade-offs of accuracy and {what}": Pen(),
        "Another model is as good on both, and better on one": Pen(hollow=True),
    }
    chart = scatter(panels, axis, Axis("Accuracy (%)"), key)
    return Figure(f"accuracy_vs_{what}", f"Accuracy against {what}", caption, chart)
