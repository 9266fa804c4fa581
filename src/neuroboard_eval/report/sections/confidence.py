"""Whether a model knows when it is wrong."""

from collections.abc import Iterator

from neuroboard_eval.report import wording as w
from neuroboard_eval.report.charts.axes import Axis
from neuroboard_eval.report.charts.curves import Curve, curves
from neuroboard_eval.report.document import Figure, Finding, Part, Record, tabulate
from neuroboard_eval.report.evidence import Evidence
from neuroboard_eval.report.sections import shared as s

_SIGNALS = {"confidence": "stated confidence", "agreement": "agreement among replies"}


def confidence(evidence: Evidence) -> Iterator[Part]:
    for signal, name in _SIGNALS.items():
        every = [row for row in evidence.rows("calibration", signal=signal) if row.n]
        if not every:
            continue
        # One condition is drawn: the one that asks for confidence, or else the baseline.
        asked = [row for row in every if row.condition == signal]
        rows = asked or [row for row in every if row.condition == every[0].condition]
        yield from _findings(evidence, signal, rows)
        yield _calibration(evidence, signal, rows)
        yield _coverage(evidence, signal, rows)
        yield tabulate(
            f"Calibration of {name}",
            "On the n questions with an answer and a signal. Overconfidence (the mean signal minus "
            "accuracy) and calibration error are in percentage points. A lower Brier score is "
            "better. AUROC is how well the signal tells right from wrong; 0.5 is not at all.",
            "calibration",
            rows,
            {
                **s.model_counts(evidence, n="n", without_signal="Left out"),
                **s.percents(mean_signal="Mean signal", accuracy="Accuracy"),
                "Overconfidence": lambda row: w.points(row.overconfidence),
                "Brier score (95% CI)": lambda r: "{} ({} to {})".format(
                    *(w.number(v, 3) for v in (r.brier, r.brier_ci_low, r.brier_ci_high))
                ),
                "Calibration error": lambda row: w.percent(row.ece),
                "AUROC": lambda row: w.number(row.auroc, 2),
            },
            by=s.condition_of,
        )
        yield tabulate(
            f"Accuracy when answers with low {name} go to a person",
            f"Questions whose signal is below the threshold are referred. {s.WILSON}",
            "coverage",
            [point for row in rows for point in _points(evidence, "coverage", row)],
            {
                "Threshold, %": lambda row: w.percent(row.threshold),
                **s.counts(kept="Kept", referred="Referred"),
                **s.percents(coverage="Coverage"),
                **s.WITH_INTERVAL,
            },
            by=s.model_of(evidence),
            supplementary=True,
        )


def _points(evidence: Evidence, table: str, row: Record) -> list[Record]:
    return evidence.rows(table, model=row.model, condition=row.condition, signal=row.signal)


def _findings(evidence: Evidence, signal: str, rows: list[Record]) -> Iterator[Finding]:
    if signal == "confidence":
        gap = s.between(evidence, rows, "overconfidence", lambda v: f"{w.points(v)} points")
        brier = s.between(evidence, rows, "brier", lambda v: w.number(v, 3))
        yield Finding(f"Stated confidence minus accuracy {gap}. The Brier score {brier}.")
        return
    row = next((row for row in rows if row.model in evidence.ensembles), rows[0])
    points = sorted(_points(evidence, "coverage", row), key=lambda point: point.threshold)
    if points and (kept := points[-1]).threshold == 1 and kept.referred:
        voters = "members" if row.model in evidence.ensembles else "repeats"
        yield Finding(
            f"{w.capital(w.under(row.condition))}, on the {w.count(kept.kept, 'question')} where "
            f"its {voters} all agreed, “{evidence.name(row.model)}” scored "
            f"{w.percent(kept.accuracy)}% (95% CI {w.interval(kept.ci_low, kept.ci_high)}), "
            f"against {w.percent(points[0].accuracy)}% on all. That leaves "
            f"{w.number(kept.referred)} for a person."
        )


def _curve(evidence: Evidence, note: str, points: list[Record], x: str) -> Curve:
    model = points[0].model
    drawn = [(getattr(p, x), p.accuracy, p.ci_low, p.ci_high) for p in points]
    return Curve(evidence.name(model), note, evidence.pens[model], drawn)


def _calibration(evidence: Evidence, signal: str, rows: list[Record]) -> Figure:
    panels = []
    for row in rows:
        note = f"Brier {w.number(row.brier, 3)}, n = {w.number(row.n)}"
        panels.append(
            _curve(evidence, note, _points(evidence, "calibration_bins", row), "mean_signal")
        )
    axis = Axis(f"{w.capital(_SIGNALS[signal])} (%)", include=(0, 1))
    return Figure(
        f"calibration_{signal}",
        f"Calibration of {_SIGNALS[signal]}",
        f"Accuracy in each bin of the signal, {w.under(rows[0].condition)}, with 95% Wilson "
        "intervals. Points below the dashed line are overconfident.",
        curves(panels, axis, s.ACCURACY, diagonal=True),
    )


def _coverage(evidence: Evidence, signal: str, rows: list[Record]) -> Figure:
    panels = [
        _curve(evidence, f"n = {w.number(points[0].kept)}", points, "coverage")
        for row in rows
        if (points := [point for point in _points(evidence, "coverage", row) if point.kept])
    ]
    return Figure(
        f"coverage_{signal}",
        f"Accuracy against coverage, by {_SIGNALS[signal]}",
        f"Accuracy on the questions kept, {w.under(rows[0].condition)}, as those with the lowest "
        f"signal are referred to a person. At 100% every question is kept. {s.WILSON}",
        curves(
            panels, Axis("Questions kept (%)", include=(0.5, 1)), Axis("Accuracy (%)", include=(1,))
        ),
    )
