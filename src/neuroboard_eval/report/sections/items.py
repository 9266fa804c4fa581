"""Hard questions, and keys that may be wrong."""

from collections import Counter
from collections.abc import Iterator
from math import isnan

from neuroboard_eval.report import wording as w
from neuroboard_eval.report.charts.axes import Axis
from neuroboard_eval.report.charts.marks import Bar
from neuroboard_eval.report.charts.rows import Panel, Row, row_chart
from neuroboard_eval.report.charts.scatter import Spot, scatter
from neuroboard_eval.report.charts.style import Pen
from neuroboard_eval.report.document import Figure, Finding, Part, Record, tabulate
from neuroboard_eval.report.evidence import Evidence, by_condition, grouped
from neuroboard_eval.report.sections import shared as s
from neuroboard_eval.report.sections.categories import MOST_LEVELS

_BAR = "#a9b0b8"
_ORDINARY, _SUSPECTED = Pen("#8a929b"), Pen(shape="D")


def items(evidence: Evidence) -> Iterator[Part]:
    rule = f"missed by at least {100 * evidence.hard_share:g}% of models"
    rows = [row for row in evidence.rows("hard_items") if row.n]
    yield from (_finding(row, rule) for row in rows if row.category == "all")
    for category in ("modality", "subspecialty"):
        yield _figure([row for row in rows if row.category == category], category, rule)
    yield tabulate(
        "Hard questions by subspecialty and modality",
        f"A hard question is {rule}. Shares are of the n questions asked. {s.WILSON}",
        "hard_items",
        rows,
        {
            "Group": s.level_of,
            **s.counts(n="n", hard="Hard"),
            "Share, % (95% CI)": lambda row: w.estimate(row.share, row.ci_low, row.ci_high),
            **s.counts(missed_by_all="Missed by all", suspected_keys="Suspected keys"),
            **s.percents(hard_by_guessing="Hard if all guessed"),
        },
        by=lambda r: s.condition_of(r) + ("" if r.category == "all" else f", by {r.category}"),
        supplementary=True,
    )
    yield _discrimination(evidence)
    yield tabulate(
        "Questions whose key should be checked",
        "The models agreed on one option that is not the key. That may be a wrong key or an error "
        "that they share; only a person who reads the question can tell.",
        "suspected_keys",
        evidence.rows("suspected_keys"),
        {
            "Question": lambda row: str(row.question_id),
            "Subspecialty": lambda r: r.subspecialty if isinstance(r.subspecialty, str) else "",
            **s.counts(models="Models", correct="Correct", agreeing="Agreeing"),
            "On option": lambda row: str(row.agreed_option),
        },
        by=s.condition_of,
        supplementary=True,
    )


def _finding(row: Record, rule: str) -> Finding:
    text = (
        f"{w.capital(w.under(row.condition))}, {w.number(row.hard)} of "
        f"{w.count(row.n, 'question')} ({w.percent(row.share)}%) "
        f"{'was' if row.hard == 1 else 'were'} {rule}, and {row.missed_by_all or 'none'} by all. "
        f"If every model had guessed, {w.percent(row.hard_by_guessing, 0)}% would be hard."
    )
    if row.suspected_keys:
        text += (
            f" On {w.count(row.suspected_keys, 'question')} the models agreed on one wrong option, "
            "which may mean a wrong key, or only an error that they share."
        )
    elif row.hard:
        text += " No key was put in doubt by their agreeing on one wrong option."
    return Finding(text)


def _figure(rows: list[Record], category: str, rule: str) -> Figure | None:
    if not 1 < len(grouped(rows, s.level_of)) <= MOST_LEVELS:
        return None
    panels = [
        Panel(
            w.condition_name(condition),
            Axis("Hard questions (%)", include=(0,)),
            {
                s.level_of(r): Row(
                    [Bar(_BAR, 0, r.share, r.ci_low, r.ci_high)], [f"{r.hard}/{r.n}"]
                )
                for r in sorted(group, key=lambda row: -row.share)
            },
            ["Hard/n"],
        )
        for condition, group in by_condition(rows).items()
    ]
    caption = f"The share of n questions {rule}. {s.WILSON}"
    return Figure(
        f"hard_items_by_{category}", f"Hard questions by {category}", caption, row_chart(panels)
    )


def _discrimination(evidence: Evidence) -> Figure | None:
    condition = evidence.main[0]
    rows = evidence.rows("items", condition=condition)
    known = [row for row in rows if not isnan(row.discrimination)]
    if not known:
        return None
    places = Counter(
        (round(r.difficulty, 3), round(r.discrimination, 2), r.suspected_key is True) for r in known
    )
    spots = [
        Spot(x, y, _SUSPECTED if odd else _ORDINARY, repeats=places[x, y, odd])
        for x, y, odd in sorted(places, key=lambda p: p[2])
    ]
    most = max(places.values())
    sizes = (
        "Questions with the same values share one mark, which grows with their number; the "
        f"largest stands for {most:,}."
        if most > 1
        else "Each mark is one question."
    )
    chart = scatter(
        {"": spots},
        Axis("Difficulty (% of models wrong)", include=(0, 1)),
        Axis("Discrimination", 1, include=(-1, 1), reference=0),
        {"Suspected wrong key": _SUSPECTED} if any(odd for _, _, odd in places) else None,
    )
    return Figure(
        "item_analysis",
        f"Difficulty and discrimination of each question {w.under(condition)}",
        "Discrimination is positive where the stronger models were the ones to get a question "
        f"right. It rests on only {w.span(row.models for row in known)} models, so it is rough. Of "
        f"{w.count(len(rows), 'question')}, it is defined for {len(known):,}. {sizes}",
        chart,
    )
