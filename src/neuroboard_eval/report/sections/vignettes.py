"""Parts of the vignette, withheld or replaced."""

from collections.abc import Iterator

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
    drawn = {_part(row): s.difference_row(row, s.POOLED, "drop") for row in parts}
    yield Figure(
        "ablation_ranking",
        title,
        "The mean drop in accuracy over models when a part is withheld, on the questions that "
        f"have it. {s.marks_note('the parts')}",
        row_chart([s.difference_panel("", s.difference_axis("Drop in accuracy"), drawn)]),
    )
    yield tabulate(
        title,
        "The drop is the baseline minus the ablation, in percentage points, on the questions that "
        f"have that part. Over the whole bank, the rest count as unchanged. {s.POOLING}",
        "ablation_ranking",
        parts,
        {
            "Part": _part,
            **s.counts(rank="Rank", models="Models", n="n"),
            **s.tested("Drop", "drop"),
            "Over whole bank": lambda row: w.points(row.whole_bank_drop),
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
