"""What a run would do, in words."""

from collections.abc import Iterator, Sequence
from math import isnan

from neuroboard_eval.stats.power import smallest_detectable
from neuroboard_eval.study.estimate import Estimate, estimate
from neuroboard_eval.study.model import Study
from neuroboard_eval.study.plan import Plan, make_plan
from neuroboard_eval.study.runner import rows_of


def dry_run(study: Study, only: Sequence[str] = ()) -> str:
    """The requests, costs, services and problems of a run. Nothing is sent or written."""
    plan = make_plan(study, rows_of(study, only))
    estimates = [estimate(its) for its in plan.models]
    lines = [*_conditions(plan), "", *_models(estimates, study), "", *_remarks(estimates, study)]
    return "\n".join(lines)


def _conditions(plan: Plan) -> Iterator[str]:
    yield f"{plan.bank.name}: {len(plan.bank.items):,} questions"
    yield ""
    rows = [("Condition", "Questions", "Smallest detectable difference")]
    for paper in plan.papers:
        least = smallest_detectable(len(paper.samples))
        points = "none" if isnan(least) else f"{100 * least:.1f} points"
        rows.append((paper.condition.name, f"{len(paper.samples):,}", points))
    yield from _aligned(rows)
    yield "That is one paired test at 80% power, if the two sides differ on a fifth of questions."
    yield from (f"Left out: {note}" for note in plan.notes)


def _models(estimates: list[Estimate], study: Study) -> Iterator[str]:
    rows = [("Model", "Most requests" if study.stop_early else "Requests", "Cost", "Sent to")]
    rows += [(e.name, f"{e.requests:,}", _dollars(e.cost), e.service) for e in estimates]
    costs = [e.cost for e in estimates if e.cost]
    total = _dollars((sum(c[0] for c in costs), sum(c[1] for c in costs)) if costs else None)
    if 0 < len(costs) < len(estimates):
        total += " + unknown"
    yield from _aligned([*rows, ("Total", f"{sum(e.requests for e in estimates):,}", total, "")])


def _remarks(estimates: list[Estimate], study: Study) -> Iterator[str]:
    yield "Costs run from a bare answer to about 2,000 tokens of hidden reasoning a reply."
    if study.budget is not None:
        yield f"The run stops at its budget of ${study.budget:g}."
    if unknown := [e.name for e in estimates if e.cost is None]:
        yield f"Price unknown for {', '.join(unknown)}. Give `price` in the study file."
    yield from (f"{e.name} cannot be asked yet. {e.problem}" for e in estimates if e.problem)
    yield "Nothing was sent or written."


def _dollars(cost: tuple[float, float] | None) -> str:
    return f"${cost[0]:,.2f} to ${cost[1]:,.2f}" if cost else "unknown"


def _aligned(rows: Sequence[tuple[str, ...]]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        yield "  ".join(map(str.ljust, row, widths)).rstrip()
