"""Whether the score means anything: option order, options alone, and the wrong image."""

from collections.abc import Iterator
from dataclasses import replace
from math import isnan

from neuroboard_eval.report import wording as w
from neuroboard_eval.report.charts.heatmap import Cell, heatmap
from neuroboard_eval.report.charts.rows import row_chart
from neuroboard_eval.report.document import Figure, Finding, Part, Record, tabulate
from neuroboard_eval.report.evidence import Evidence, grouped
from neuroboard_eval.report.sections import shared as s
from neuroboard_eval.report.sections.changes import change_figure, change_findings, change_tables

_SAID = {
    "prefers a position": "{who} preferred position {preferred_position}",
    "no position preference found": "no preference for a position was found for {who}",
    "above chance": "{who} scored significantly above chance",
    "not shown to be above chance": "a score above chance was not shown for {who}",
    "reads the image": "{who} did significantly better with the right image than with a wrong one",
    "benefits from any image": "{who} gained even from a wrong image",
    "not shown to read the image": "use of the image was not shown for {who}",
    "too few questions": "the questions were too few to judge {who}",
}


def controls(evidence: Evidence) -> Iterator[Part]:
    yield from _shuffled(evidence)
    yield from _options_only(evidence)
    yield from _wrong_image(evidence)
    conditions = ["shuffled", "options_only", "wrong_image"]
    yield change_figure(
        evidence, ["shuffled", "wrong_image"], "controls", "Effect of the controls on accuracy"
    )
    title = "The controls against their baselines"
    for table in filter(None, change_tables(evidence, conditions, title)):
        yield replace(table, supplementary=True)


def _verdicts(evidence: Evidence, lead: str, rows: list[Record]) -> Finding:
    groups = grouped(rows, lambda row: _SAID[row.verdict].format_map(vars(row) | {"who": "{}"}))
    said = (
        words.format(w.listed(map(s.model_of(evidence), group), 4))
        for words, group in groups.items()
    )
    return Finding(f"{lead}, {'; '.join(said)}.")


def _shuffled(evidence: Evidence) -> Iterator[Part]:
    yield from change_findings(evidence, ["shuffled"])
    if not (rows := evidence.rows("shuffled")):
        return
    yield _verdicts(evidence, "With the options shuffled", rows)
    marks = {row.model: w.stars(row.position_p_holm) for row in rows}
    shares = [row for row in evidence.rows("positions") if not isnan(row.share)]
    cells = {
        (evidence.name(r.model) + marks.get(r.model, ""), r.position): Cell(
            r.share - r.expected_share, w.percent(r.share)
        )
        for r in shares
    }
    if cells:
        names, positions = (list(dict.fromkeys(axis)) for axis in zip(*cells, strict=True))
        yield Figure(
            "positions",
            "Where the chosen option stood, with options shuffled",
            "Per cent of each model's choices at each position, shaded by how far that is from "
            f"the share without a preference (n = {w.span(row.n for row in rows)} questions). "
            f"{w.STARS} for a preference, after Holm's correction over the models.",
            heatmap(cells, names, sorted(positions), s.difference_axis("Excess over expected")),
        )
    yield tabulate(
        "Options shuffled",
        "On the n questions whose options could be reordered without changing their meaning. "
        f"{s.paired_note('the models')}",
        "shuffled positions" if shares else "shuffled",
        rows,
        {
            **s.model_counts(evidence, n="n", unshuffled="Not shuffled"),
            **s.tested(),
            **s.percents(
                right_every_order="Right in every order",
                baseline_right_every_repeat="Right in every baseline repeat",
            ),
            **s.p_values(position_p_holm="Position, corrected P"),
            "Preferred": lambda r: r.preferred_position if r.position_p_holm < w.ALPHA else w.EMPTY,
        },
    )


def _options_only(evidence: Evidence) -> Iterator[Part]:
    if not (rows := [row for row in evidence.rows("options_only") if row.n]):
        return
    yield _verdicts(evidence, "With the options but no question", rows)
    meaning = "Accuracy above chance points to cues in the options, or to a memorised bank."
    panel = s.accuracy_panel(evidence, rows, rows[0].chance)
    marked = {
        name + w.stars(row.p_holm): drawn
        for row, (name, drawn) in zip(rows, panel.rows.items(), strict=True)
    }
    title = "Accuracy without the question"
    test = "The test is one-sided, on the questions answered, with Holm's correction over models."
    caption = f"{s.WILSON} The dashed line is chance. {meaning} {w.STARS}. {test}"
    yield Figure("options_only", title, caption, row_chart([replace(panel, rows=marked)]))
    yield tabulate(
        title,
        f"{meaning} {test} Always choosing the commonest key would score its share.",
        "options_only",
        rows,
        {
            **s.model_counts(evidence, n="n"),
            **s.WITH_INTERVAL,
            **s.percents(
                accuracy_answered="Among answered",
                chance="Chance",
                commonest_key_share="Commonest key",
            ),
            **s.p_values(p_holm="Corrected P"),
            **s.VERDICT,
        },
    )


def _wrong_image(evidence: Evidence) -> Iterator[Part]:
    yield from change_findings(evidence, ["wrong_image"])
    if not (rows := [row for row in evidence.rows("image_use") if row.n]):
        return
    yield _verdicts(evidence, "In the wrong-image control", rows)
    yield tabulate(
        "Whether the model reads the image",
        "A model that reads the image does better with the right one than with a wrong one. One "
        "that only benefits from having an image does better with a wrong one than with none. "
        f"{s.paired_note('the models')}",
        "image_use",
        rows,
        {
            **s.model_counts(evidence, n="n"),
            **s.percents(
                text_accuracy="No image",
                wrong_image_accuracy="Wrong image",
                multimodal_accuracy="Right image",
            ),
            "Right minus wrong (95% CI)": lambda r: w.estimate(
                r.difference, r.ci_low, r.ci_high, True
            ),
            **s.p_values(p_holm="Corrected P"),
            "Wrong minus none (95% CI)": lambda r: w.estimate(
                r.any_image_difference, r.any_image_ci_low, r.any_image_ci_high, True
            ),
            **s.p_values(any_image_p_holm="Its corrected P"),
            **s.VERDICT,
        },
    )
