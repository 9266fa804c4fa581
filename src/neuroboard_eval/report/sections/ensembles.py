"""Whether a vote beats its best member."""

from collections.abc import Iterator
from copy import copy
from math import isnan

from neuroboard_eval.report import wording as w
from neuroboard_eval.report.charts.axes import Axis
from neuroboard_eval.report.charts.rows import Panel, row_chart
from neuroboard_eval.report.document import Figure, Finding, Part, Record, tabulate
from neuroboard_eval.report.evidence import Evidence
from neuroboard_eval.report.sections import shared as s

_TRIOS_SHOWN = 10


def members_of(evidence: Evidence, row: Record) -> str:
    return w.listed(map(evidence.name, evidence.members(row)))


def ensembles(evidence: Evidence) -> Iterator[Part]:
    rows = [row for row in evidence.rows("ensembles") if row.n]
    main = [row for row in rows if row.condition in evidence.main]
    yield from (_finding(evidence, row) for row in main)
    yield _figure(evidence, main)
    name = {"Ensemble": lambda row: evidence.name(row.ensemble)}
    yield tabulate(
        "Ensembles against their best member",
        f"{s.paired_note('the ensembles of each condition')} The best member is chosen on the "
        "same questions, which favours it.",
        "ensembles",
        rows,
        {
            **name,
            **s.counts(n="n"),
            **s.percents(accuracy="Accuracy"),
            "Best member": lambda row: "" if isnan(row.gain) else evidence.name(row.best_member),
            **s.percents(best_member_accuracy="Its accuracy"),
            **s.tested("Gain", "gain"),
        },
        by=s.condition_of,
    )
    yield tabulate(
        "What limits each ensemble",
        "A vote is expected to help when its members are close in accuracy (a small spread, in "
        "points) and make different errors (a low correlation). The ceiling is the accuracy if any "
        "member's right answer were taken. A tie goes to the member listed first.",
        "ensembles",
        rows,
        {
            **name,
            "Members": lambda row: members_of(evidence, row),
            "Spread": lambda row: w.percent(row.spread),
            "Error correlation": lambda row: w.number(row.error_correlation, 2),
            **s.counts(unanimous_wrong="Unanimous but wrong", ties="Tied votes"),
            **s.percents(ceiling="Ceiling"),
        },
        by=s.condition_of,
    )
    yield from _search(evidence)


def _finding(evidence: Evidence, row: Record) -> Finding:
    lead = (
        f"{w.capital(w.under(row.condition))}, the vote of {members_of(evidence, row)} "
        f"(“{evidence.name(row.ensemble)}”) scored {w.percent(row.accuracy)}%"
    )
    if isnan(row.gain):
        return Finding(f"{lead}. Its members' own answers are not known.")
    text = f"{lead}, {_against(row, 'gain', 'its best member', evidence.name(row.best_member))}"
    return Finding(text + _outsider(evidence, row))


def _against(row: Record, column: str, role: str, name: str) -> str:
    verdict = "not significantly different from"
    if row.p_holm < w.ALPHA:
        verdict = f"significantly {'above' if getattr(row, column) > 0 else 'below'}"
    return f"{verdict} {role}, {name}: {s.difference_phrase(row, column)}."


def _outsider(evidence: Evidence, row: Record) -> str:
    """The ensemble study's question: how the vote stands against the best system outside it."""
    outside = [model for model in evidence.models if model not in evidence.members(row)]
    ranked = evidence.rows("ranking", condition=row.condition, set_apart=False, model=outside)
    both = [row.ensemble, *(first.model for first in ranked[:1])]
    pairs = evidence.rows("pairwise", condition=row.condition, model_a=both, model_b=both)
    if not pairs or not pairs[0].n:
        return ""
    pair = copy(pairs[0])
    if pair.model_b == row.ensemble:
        pair.difference, pair.ci_low, pair.ci_high = -pair.difference, -pair.ci_high, -pair.ci_low
    role, name = "the best model outside it", evidence.name(both[1])
    return f" It was {_against(pair, 'difference', role, name)}"


def _figure(evidence: Evidence, rows: list[Record]) -> Figure | None:
    if not rows:
        return None
    panels = []
    for row in rows:
        members = evidence.rows("ensemble_members", ensemble=row.ensemble, condition=row.condition)
        own = evidence.rows("accuracy", model=row.ensemble, condition=row.condition)
        # A live ensemble's members may have no runs, and so no pens, of their own.
        drawn = {
            evidence.name(model): s.accuracy_row(scores, evidence.pens.get(model, s.POOLED))
            for model, scores in [(r.model, r) for r in own] + [(r.member, r) for r in members]
        }
        title = f"{evidence.name(row.ensemble)}, {w.under(row.condition)}"
        panels.append(Panel(title, Axis("Accuracy (%)"), drawn, s.ACCURACY_HEADINGS))
    caption = f"Accuracy on the n questions that all members have. {s.WILSON}"
    return Figure("ensembles", "Ensembles and their members", caption, row_chart(panels))


def _search(evidence: Evidence) -> Iterator[Part]:
    searches = [row for row in evidence.rows("best_trio") if row.n]
    # Three models leave nothing to choose.
    for row in (row for row in searches if row.trios > 1):
        yield Finding(
            f"{w.capital(w.under(row.condition))}, the best of {w.count(row.trios, 'trio')} was "
            f"{members_of(evidence, row)}. On held-out questions, choosing a trio scored "
            f"{w.percent(row.cv_accuracy)}% and choosing one model "
            f"{w.percent(row.cv_single_accuracy)}%, {'a' if row.p < w.ALPHA else 'not a'} "
            f"significant difference: {s.difference_phrase(row, 'gain')}."
        )
    trio = {"Trio": lambda row: members_of(evidence, row)}
    yield tabulate(
        "Cross-validated search for the best trio",
        "The apparent accuracy is on the questions that chose the trio, and flatters it. The "
        "held-out figures score the search itself, against one model chosen the same way. "
        "Stability is the share of folds that chose this trio. The gain is in percentage points; "
        "its interval and test have the Nadeau–Bengio correction for overlapping folds.",
        "best_trio",
        searches,
        {
            **trio,
            **s.counts(n="n", trios="Trios", folds="Folds"),
            **s.percents(
                apparent_accuracy="Apparent",
                cv_accuracy="Held out",
                cv_single_accuracy="One model, held out",
            ),
            "Gain (95% CI)": lambda row: w.estimate(row.gain, row.ci_low, row.ci_high, True),
            **s.p_values(p="P"),
            **s.percents(stability="Stability"),
        },
        by=s.condition_of,
    )
    yield tabulate(
        "The trios that scored highest",
        "These figures are not cross-validated, so they overstate what the trios would score on "
        "new questions. Gain and spread are in percentage points.",
        "trios",
        [r for c in evidence.main for r in evidence.rows("trios", condition=c)[:_TRIOS_SHOWN]],
        {
            **trio,
            **s.counts(n="n"),
            **s.percents(apparent_accuracy="Apparent", best_member_accuracy="Best member"),
            "Gain": lambda row: w.points(row.apparent_gain),
            "Spread": lambda row: w.percent(row.spread),
        },
        by=s.condition_of,
        supplementary=True,
    )
