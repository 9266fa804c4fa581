"""What the image adds."""

from collections.abc import Iterator

from neuroboard_eval.report.charts.rows import row_chart
from neuroboard_eval.report.document import Absent, Figure, Finding, Part, tabulate
from neuroboard_eval.report.evidence import Evidence, grouped
from neuroboard_eval.report.sections import shared as s
from neuroboard_eval.report.sections.categories import MOST_LEVELS
from neuroboard_eval.report.sections.changes import changes, compared

_PLURALS = {"modality": "modalities", "subspecialty": "subspecialties"}


def images(evidence: Evidence) -> Iterator[Part]:
    yield from changes(evidence, ["multimodal"], "image_effect", "Effect of showing the image")
    rows = sorted((r for r in evidence.rows("images_pooled") if r.n), key=lambda r: -r.difference)
    if not compared(evidence, ["multimodal"]):
        yield Absent("Images", "No model answered the same questions with and without images.")
    elif not rows:
        yield Absent("Images by modality and subspecialty", "These questions have neither label.")
    groups = grouped(rows, lambda row: row.category)
    columns = {
        **s.counts(n="n"),
        **s.percents(baseline_accuracy="Text only", accuracy="With images"),
        **s.tested(),
    }
    for category, plural in _PLURALS.items():
        levels = groups.get(category, [])
        if len(levels) < 2:
            continue
        title = f"Effect of showing the image, by {category}"
        found = s.tally(levels, s.level_of, category, plural)
        yield Finding(f"By {category}, mean accuracy with the image was {found}.")
        if len(levels) <= MOST_LEVELS:
            drawn = {s.level_of(row): s.difference_row(row, s.POOLED) for row in levels}
            panel = s.difference_panel("", s.difference_axis("Image minus text"), drawn)
            caption = (
                f"The mean over models, on the same questions. {s.marks_note(f'the {plural}')}"
            )
            yield Figure(f"image_effect_by_{category}", title, caption, row_chart([panel]))
        yield tabulate(
            title,
            f"Differences are in percentage points. {s.POOLING} Holm's correction is over the "
            f"{plural}.",
            "images_pooled",
            levels,
            {category.capitalize(): s.level_of, **s.counts(models="Models"), **columns},
            supplementary=True,
        )
        yield tabulate(
            f"{title} and model",
            f"{s.paired_note('all its rows')} The paired t test is the board study's, uncorrected.",
            "images_by_category",
            evidence.rows("images_by_category", category=category),
            {"Model": s.model_of(evidence), **columns, **s.p_values(p_paired_t="Paired t, P")},
            by=s.level_of,
            supplementary=True,
        )
