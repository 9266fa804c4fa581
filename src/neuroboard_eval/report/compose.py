"""The order of the report."""

from neuroboard_eval.report import wording as w
from neuroboard_eval.report.document import Absent, Document, Section
from neuroboard_eval.report.evidence import Evidence
from neuroboard_eval.report.methods import asking, guidelines, scoring, study
from neuroboard_eval.report.sections import (
    accuracy,
    categories,
    changes,
    comparisons,
    confidence,
    controls,
    ensembles,
    expense,
    flow,
    images,
    items,
    prompting,
    replies,
    residents,
    review,
    vignettes,
)
from neuroboard_eval.report.sections.shared import NOT_EQUAL

_RESULTS = {
    "Accuracy": accuracy.accuracy,
    "Models compared": comparisons.comparisons,
    "Subgroups": categories.categories,
    "Images": images.images,
    "Ablation": vignettes.ablation,
    "Injected errors": vignettes.injected_errors,
    "Residents": residents.residents,
    "Hard questions": items.items,
    "Ensembles": ensembles.ensembles,
    "Retrieval": prompting.retrieval,
    "Prompt styles": prompting.prompt_styles,
    "Confidence": confidence.confidence,
    "Controls": controls.controls,
    "Other conditions": changes.other_conditions,
    "Replies": replies.replies,
    "Latency and cost": expense.expense,
    "Review and harm": review.review,
    "Questions analysed": flow.flow,
}
_METHODS = {
    "Questions": study.questions,
    "Models and settings": asking.models,
    "Prompts": asking.prompts,
    "Conditions": study.conditions,
    "Scoring and exclusions": scoring.scoring,
    "Statistical analysis": scoring.statistics,
}
# The analyses whose absence a reader should be told of, by the table that stands for each.
_ANALYSES = {
    "pairwise": "Pairs of models",
    "omnibus": "A test of all models",
    "accuracy_by_category": "Accuracy by subspecialty or other category",
    "ablation_ranking": "Ablation",
    "residents": "Models against residents",
    "hard_items": "Hard questions and suspected keys",
    "ensembles": "Ensembles",
    "best_trio": "The best trio",
    "retrieval": "Retrieval",
    "prompt_styles": "Prompt styles",
    "calibration": "Calibration and coverage",
    "shuffled": "Shuffled options",
    "options_only": "Options without the question",
    "image_use": "The wrong-image control",
    "review": "Accuracy before and after review",
    "harm": "Clinical harm",
}
_SCOPE = "This report measures performance on exam questions. It is not for clinical decisions."


def compose(evidence: Evidence) -> Document:
    results = [Section.of(title, parts(evidence)) for title, parts in _RESULTS.items()]
    methods = [Section.of(title, parts(evidence)) for title, parts in _METHODS.items()]
    unsupported = evidence.analysis.unsupported
    absent = [Absent(what, unsupported[t]) for t, what in _ANALYSES.items() if t in unsupported]
    return Document(
        title="Language models on board-style questions",
        summary=study.summary(evidence),
        scope=_SCOPE,
        cautions=[w.printable(caution) for caution in _cautions(evidence)],
        results=[section for section in results if section.blocks],
        absent=absent + [item for section in results for item in section.absent],
        left_out=[
            (w.printable(log.log), w.printable(log.reason)) for log in evidence.results.left_out
        ],
        methods=[section for section in methods if section.blocks],
        to_supply=guidelines.to_supply(evidence),
        references=guidelines.REFERENCES,
    )


def _cautions(evidence: Evidence) -> list[str]:
    results = evidence.results
    cautions = [*evidence.analysis.notes, *study.bank_cautions(evidence), *asking.unsent(evidence)]
    if results.left_out:
        logs = w.count(len({log.log for log in results.left_out}), "log")
        cautions.append(
            f"All or part of {logs} was left out. Each is named below, with the reason."
        )
    if "retrieval" in evidence.conditions:
        cautions.append(prompting.NOT_ATLAS)
    if evidence.rows("pairwise") or evidence.rows("conditions"):
        cautions.append(f"“Significant” means P < 0.05, corrected for multiple tests. {NOT_EQUAL}")
    return cautions
