"""Whether a vote beats its best member."""

from collections.abc import Iterator
from math import isnan

from neuroboard_eval.report import wording as w
from neuroboard_eval.report.charts.axes import Axis
from neuroboard_eval.report.charts.rows import Panel, row_chart
from neuroboard_eval.report.document import Figure, Finding, Part, Record, tabulate
from neuroboard_eval.report.evidence import Evidence
from neuroboard_eval.report.sections import shared as s

_TRIOS_SHOWN = 10


def members_of(evidence: Evidence, row: Record) -> str:
    return w.listed(map(evidence.name, row.members.split(" + ")))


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
    verdict = "not significantly different from"
    if row.p_holm < w.ALPHA:
        verdict = f"significantly {'above' if row.gain > 0 else 'below'}"
    best = evidence.name(row.best_member)
    return Finding(
        f"{lead}, {verdict} its best member, {best}: {s.difference_phrase(row, 'gain')}."
    )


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
    for row in searches:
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
        "Stability is the share of folds that chose this trio. The gain is in percentage points.",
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
