"""Columns, panels and sentences that several topics use."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from math import isnan

from neuroboard_eval.report import wording as w
from neuroboard_eval.report.charts.axes import Axis
from neuroboard_eval.report.charts.marks import Dot
from neuroboard_eval.report.charts.rows import Panel, Row
from neuroboard_eval.report.charts.style import Pen
from neuroboard_eval.report.document import Columns, Record
from neuroboard_eval.report.evidence import Evidence

ACCURACY = Axis("Accuracy (%)", include=(0, 1))
ACCURACY_HEADINGS = ("% (95% CI)", "n")
POOLED = Pen(shape="s")
WILSON = "Intervals are 95% Wilson intervals."
POOLING = "Figures pooled over models take the question as the unit, and leave out ensembles."
NOT_EQUAL = "A difference that is not significant is not evidence that there is none."

Label = Callable[[Record], str]


def difference_axis(title: str = "Difference") -> Axis:
    return Axis(f"{title} (points)", reference=0)


def paired_note(family: str) -> str:
    return (
        "Differences are in percentage points, paired by question, with 95% intervals that are "
        f"not corrected. P is from the mid-p McNemar test, with Holm's correction over {family}."
    )


def marks_note(family: str) -> str:
    return (
        f"Lines are uncorrected 95% intervals, and n counts questions. {w.STARS}, after Holm's "
        f"correction over {family}."
    )


def model_of(evidence: Evidence) -> Label:
    return lambda row: evidence.name(row.model)


def condition_of(row: Record) -> str:
    return w.condition_name(row.condition)


def level_of(row: Record) -> str:
    if row.category == "all":
        return "All questions"
    ours = row.category == "image" or row.level == "unlabelled"
    return w.capital(row.level) if ours else str(row.level)


def counts(**headings: str) -> Columns:
    """Columns of whole numbers, as `column="Heading"`."""
    return {heading: _cell(w.number, column) for column, heading in headings.items()}


def model_counts(evidence: Evidence, **headings: str) -> Columns:
    """How most tables open: the model, then whole numbers."""
    return {"Model": model_of(evidence), **counts(**headings)}


def percents(**headings: str) -> Columns:
    return {f"{heading}, %": _cell(w.percent, column) for column, heading in headings.items()}


def p_values(**headings: str) -> Columns:
    return {heading: _cell(w.p_value, column) for column, heading in headings.items()}


def measures(**headings: str) -> Columns:
    return {heading: _cell(w.measure, column) for column, heading in headings.items()}


def _cell(style: Callable[[float], str], column: str) -> Label:
    return lambda row: style(getattr(row, column))


def tested(heading: str = "Difference", column: str = "difference") -> Columns:
    """A difference with its interval and its tests."""
    return {
        f"{heading} (95% CI)": lambda r: w.estimate(getattr(r, column), r.ci_low, r.ci_high, True),
        **p_values(p="P", p_holm="Corrected P"),
    }


WITH_INTERVAL: Columns = {
    "Accuracy, % (95% CI)": lambda row: w.estimate(row.accuracy, row.ci_low, row.ci_high)
}
VERDICT: Columns = {"Verdict": lambda row: w.capital(row.verdict)}
EQUIVALENCE: Columns = {
    **p_values(p_equivalence="Equivalence P"),
    "Equivalent after correction": lambda row: {True: "Yes", False: "Not shown"}.get(
        row.equivalent, w.EMPTY
    ),
}


def accuracy_row(row: Record, pen: Pen) -> Row:
    figures = row.accuracy, row.ci_low, row.ci_high
    return Row([Dot(pen, *figures)], [w.estimate(*figures), w.number(row.n)])


def accuracy_panel(evidence: Evidence, rows: Iterable[Record], chance: float) -> Panel:
    drawn = {evidence.name(r.model): accuracy_row(r, evidence.pens[r.model]) for r in rows}
    return Panel("", replace(ACCURACY, reference=chance), drawn, ACCURACY_HEADINGS)


def difference_row(row: Record, pen: Pen) -> Row:
    shown = w.points(row.difference) + w.stars(row.p_holm)
    return Row([Dot(pen, row.difference, row.ci_low, row.ci_high)], [shown, w.number(row.n)])


def difference_panel(title: str, axis: Axis, rows: dict[str, Row]) -> Panel:
    return Panel(title, axis, rows, ["Points", "n"])


def difference_phrase(row: Record, column: str = "difference") -> str:
    """Such as `+4.2 points (95% CI 1.0 to 7.4; corrected P = 0.021; 104 questions)`."""
    test = w.p_phrase(row.p_holm) if hasattr(row, "p_holm") else w.p_phrase(row.p, "P")
    spread = "" if isnan(row.ci_low) else f"95% CI {w.interval(row.ci_low, row.ci_high)}; "
    return f"{w.points(getattr(row, column))} points ({spread}{test}; {w.count(row.n, 'question')})"


def significant(rows: Iterable[Record], sign: int = 0) -> list[Record]:
    """The rows that pass the corrected test, in one direction if `sign` is given."""
    return [row for row in rows if row.p_holm < w.ALPHA and row.difference * sign >= 0]


def tally(rows: Sequence[Record], name: Label, noun: str = "model", plural: str = "") -> str:
    """Which of the rows differ significantly, and in which direction."""
    clauses = [
        f"significantly {word} for {w.listed(map(name, found), 4)}"
        if len(found) < len(rows) or len(rows) == 1
        else f"significantly {word} for every {noun}"
        for word, sign in (("higher", 1), ("lower", -1))
        if (found := significant(rows, sign))
    ]
    rest = len(rows) - len(significant(rows))
    if not clauses:
        whom = {1: name(rows[0]), 2: f"either {noun}"}.get(rest)
        whom = whom or f"any of the {w.count(rest, noun, plural)}"
        return f"not significantly different for {whom}"
    if rest:
        clauses.append(f"not significantly different for the other {rest if rest > 1 else noun}")
    return "; ".join(clauses)


def _per_cent(share: float) -> str:
    return f"{w.percent(share)}%"


def between(
    evidence: Evidence, rows: list[Record], column: str, style: Callable[[float], str] = _per_cent
) -> str:
    """The lowest and highest value of a column, with the model that has each."""
    low, high = (pick(rows, key=lambda row: getattr(row, column)) for pick in (min, max))
    if getattr(low, column) == getattr(high, column):
        return f"was {style(getattr(low, column))}"

    def end(row: Record) -> str:
        value = getattr(row, column)
        names = (evidence.name(r.model) for r in rows if getattr(r, column) == value)
        return f"{style(value)} ({w.listed(names, 2)})"

    return f"ranged from {end(low)} to {end(high)}"
