"""Parts of the vignette, withheld or replaced."""

from collections.abc import Iterator
from types import SimpleNamespace

from neuroboard_eval.report import wording as w
from neuroboard_eval.report.charts.rows import row_chart
from neuroboard_eval.report.document import Absent, Figure, Finding, Part, Record, tabulate
from neuroboard_eval.report.evidence import Evidence
from neuroboard_eval.report.sections import shared as s
from neuroboard_eval.report.sections.changes import changes, compared, pooled

WITHHELD = [f"no_{part}" for part in w.PARTS]
INJECTED = [f"wrong_{part}" for part in w.PARTS]


def ablation(evidence: Evidence) -> Iterator[Part]:
    title = "Effect of withholding a part of the vignette"
    yield from changes(evidence, WITHHELD, "ablation", title)
    parts = [row for row in evidence.rows("ablation_ranking") if row.n]
    if len(parts) < 2:
        return
    contrasts = [row for row in evidence.rows("ablation_contrasts") if row.n]
    yield _ranking(parts, contrasts)
    title = "Ranking of the parts of the vignette"
    ranked = [_as_change(row) for row in parts]
    drawn = {_part(row): s.difference_row(row, s.POOLED) for row in ranked}
    yield Figure(
        "ablation_ranking",
        title,
        "The mean change in accuracy over models when a part is withheld, on the questions that "
        "have it. A negative change is a drop, and the largest drop comes first. "
        f"{s.marks_note('the parts')}",
        row_chart([s.difference_panel("", s.difference_axis("Change"), drawn)]),
    )
    yield tabulate(
        title,
        "The change is the ablation minus the baseline, in percentage points, on the questions "
        "that have that part; the CSV file gives it as a drop, with the opposite sign. Over the "
        f"whole bank, the rest count as unchanged. {s.POOLING}",
        "ablation_ranking",
        ranked,
        {
            "Part": _part,
            **s.counts(rank="Rank", models="Models", n="n"),
            **s.tested("Change"),
            "Over whole bank": lambda row: w.points(-row.whole_bank_drop),
        },
    )
    yield tabulate(
        "Differences between the parts of the vignette",
        "The drop for A minus that for B, in percentage points, on questions that have both. "
        "Holm's correction is over all rows.",
        "ablation_contrasts",
        contrasts,
        {
            "Part A": lambda row: w.capital(w.PARTS[row.part_a]),
            "Part B": lambda row: w.capital(w.PARTS[row.part_b]),
            **s.counts(models="Models", n="n"),
            **s.tested(),
        },
        supplementary=True,
    )


def _as_change(row: Record) -> Record:
    """A drop with the sign that it has beside each model, where a loss is negative."""
    turned = {"difference": -row.drop, "ci_low": -row.ci_high, "ci_high": -row.ci_low}
    return SimpleNamespace(**vars(row) | turned)


def _part(row: Record) -> str:
    return w.capital(w.PARTS[row.part])


def _ranking(parts: list[Record], contrasts: list[Record]) -> Finding:
    drops = w.listed(f"{w.percent(row.drop)} points for {w.PARTS[row.part]}" for row in parts)
    shown = [
        "for {} than for {}".format(*(w.PARTS[part] for part in (r.part_a, r.part_b)[::sign]))
        for sign in (1, -1)
        for r in s.significant(contrasts, sign)
    ]
    verdict = (
        f"On questions that have both parts, it was significantly larger {w.listed(shown)}."
        if shown
        else "No part was shown to matter more than another."
    )
    return Finding(f"The mean drop was {drops}. {verdict}")


def injected_errors(evidence: Evidence) -> Iterator[Part]:
    title = "Effect of wrong text in a part of the vignette"
    yield from changes(evidence, INJECTED, "injected_errors", title)
    shares = [
        f"{w.percent(row.changed)}% of questions with wrong {w.PARTS[part.removeprefix('wrong_')]}"
        for part, rows in compared(evidence, INJECTED).items()
        for row in pooled(evidence, [part]) or rows
    ]
    if shares:
        yield Finding(f"The answer changed on {w.listed(shares)}.")
    else:
        why = "No model answered the same questions with and without wrong text in the vignette."
        yield Absent("Injected errors", why)
