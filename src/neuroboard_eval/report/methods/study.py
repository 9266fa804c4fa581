"""The questions, and the conditions that they were asked under."""

from collections.abc import Iterator

from neuroboard_eval.report import wording as w
from neuroboard_eval.report.document import Part
from neuroboard_eval.report.evidence import Evidence
from neuroboard_eval.report.sections.prompting import NOT_ATLAS, STYLES
from neuroboard_eval.report.sections.vignettes import INJECTED, WITHHELD

_DESCRIPTIONS = {
    ("text",): "The text baseline presented each question without any image.",
    ("multimodal",): "Questions that have an image were asked with it.",
    tuple(WITHHELD): (
        "In each ablation ({}), one part of the vignette was withheld from the questions that have "
        "it, and all other text was unchanged."
    ),
    tuple(INJECTED): (
        "To inject errors ({}), one part of the vignette was replaced by wrong text, supplied in "
        "the bank or else taken from another question by a fixed rule."
    ),
    tuple(STYLES): "The baseline was repeated in other prompt styles ({}).",
    ("shuffled",): (
        "As a control, options were reordered, differently at each repeat but alike for all "
        "models; questions whose options refer to one another kept their order."
    ),
    ("options_only",): "As a control, the options were presented without their question.",
    ("wrong_image",): (
        "As a control, each image was replaced by another question's, of the same modality where "
        "there was one."
    ),
    ("retrieval",): (
        "Under retrieval, the passages that best matched each question by BM25 were placed before "
        "it, and the model was asked to cite them. Passages that reproduced the question were held "
        f"back. {NOT_ATLAS}"
    ),
}


def summary(evidence: Evidence) -> str:
    counts = {
        "model": len(evidence.models),
        "ensemble": len(evidence.ensembles),
        "question": evidence.results.table["question_id"].nunique(),
        "condition": len(evidence.conditions),
    }
    return f"{w.listed(w.count(n, noun) for noun, n in counts.items() if n)}."


def questions(evidence: Evidence) -> Iterator[Part]:
    asked = evidence.results.table.drop_duplicates("question_id")
    text = (
        f"The study used {w.count(len(asked), 'multiple-choice question')} with "
        f"{w.span(asked['n_options'])} options and one correct answer"
    )
    if subspecialties := asked["subspecialty"].nunique():
        text += f", in {w.count(subspecialties, 'subspecialty', 'subspecialties')}"
    images = int(asked["has_image"].sum())
    text += f"; {w.number(images) if images else 'none'} had an image."
    bank = evidence.results.bank
    if bank.questions > len(asked):
        text += f" The bank held {w.count(bank.questions, 'question')}."
    yield " ".join(
        [text, *bank_cautions(evidence), f"The bank's fingerprint is {bank.fingerprint}."]
    )


def bank_cautions(evidence: Evidence) -> Iterator[str]:
    bank = evidence.results.bank
    if bank.skipped:
        yield f"Errors in the bank caused {w.count(bank.skipped, 'row')} to be skipped."
    if bank.automatic_parts and {*WITHHELD, *INJECTED} & {*evidence.conditions}:
        yield (
            f"For {w.count(bank.automatic_parts, 'question')}, the parts of the vignette were "
            "labelled automatically and never edited by a person."
        )


def conditions(evidence: Evidence) -> Iterator[Part]:
    """Only those that were run here: no log knows what an imported system was shown."""
    run_here = {run.condition for run in evidence.results.runs if run.kind != "recorded"}
    sentences = [
        description.format(w.listed(w.condition_name(condition).lower() for condition in present))
        for group, description in _DESCRIPTIONS.items()
        if (present := [condition for condition in group if condition in run_here])
    ]
    if own := [f"“{name}”" for name in evidence.conditions if name not in w.CONDITIONS]:
        sentences.append(f"The authors defined further conditions: {w.listed(own)}.")
    imported = {run.condition for run in evidence.results.runs if run.kind == "recorded"}
    if names := [f"“{w.condition_name(c).lower()}”" for c in evidence.conditions if c in imported]:
        sentences.append(
            f"Imported answers were filed under {w.listed(names)}. [Author: say what was shown.]"
        )
    yield " ".join(sentences)
