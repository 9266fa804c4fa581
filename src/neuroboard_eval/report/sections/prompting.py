"""Other ways of asking: prompt styles and retrieval."""

from collections.abc import Iterator
from math import isnan

from neuroboard_eval.report import wording as w
from neuroboard_eval.report.document import Finding, Part, tabulate
from neuroboard_eval.report.evidence import Evidence
from neuroboard_eval.report.sections import shared as s
from neuroboard_eval.report.sections.changes import changes

STYLES = ["chain_of_thought", "confidence", "schema"]
NOT_ATLAS = (
    "Retrieval here is a general model that is given passages from the authors' own literature. "
    "It is not AtlasGPT, and says nothing of how AtlasGPT would score."
)


def prompt_styles(evidence: Evidence) -> Iterator[Part]:
    yield from changes(evidence, STYLES, "prompt_styles", "Effect of the prompt's style")
    yield tabulate(
        "Prompt styles side by side",
        "Each model is scored on the questions that all its styles have. Lengths are means per "
        f"reply, and cost covers all repeats. {s.WILSON}",
        "prompt_styles",
        evidence.rows("prompt_styles"),
        {
            "Style": lambda r: "Answer only" if r.condition == "text" else s.condition_of(r),
            **s.counts(n="n"),
            **s.WITH_INTERVAL,
            **s.percents(unreadable_share="Unreadable", no_answer_share="No answer"),
            **s.counts(characters_mean="Characters", output_tokens_mean="Output tokens"),
            **s.measures(latency_median="Median latency, s"),
            "Per 100 questions, US$": lambda row: w.measure(100 * row.cost_per_question),
        },
        by=s.model_of(evidence),
    )


def retrieval(evidence: Evidence) -> Iterator[Part]:
    if "retrieval" not in evidence.conditions:
        return
    yield NOT_ATLAS
    yield from changes(evidence, ["retrieval"], "retrieval", "Effect of retrieved passages")
    rows = evidence.rows("retrieval")
    if citing := [row for row in rows if not isnan(row.valid_share)]:
        yield Finding(
            "The share of citations that pointed to a passage really given "
            f"{s.between(evidence, citing, 'valid_share')}. Whether that passage supports the "
            "answer was not checked."
        )
    if silent := [evidence.name(row.model) for row in rows if not row.citations]:
        yield Finding(f"No reply of {w.listed(silent, 4, 'or')} cited a passage.")
    yield tabulate(
        "Citations, and passages held back",
        "A valid citation points to a passage that was given. A passage that reproduces the "
        "question is held back, since review books hold their own answers.",
        "retrieval",
        rows,
        {
            **s.model_counts(
                evidence, replies="Replies", replies_citing="Citing", citations="Citations"
            ),
            "Valid, % (95% CI)": lambda r: w.estimate(
                r.valid_share, r.valid_ci_low, r.valid_ci_high
            ),
            **s.counts(held_back="Passages held back", questions_held_back="On questions"),
        },
    )
    against = [row for row in evidence.rows("retrieval_vs_ensemble") if row.n]
    for ensemble in dict.fromkeys(row.ensemble for row in against):
        found = s.tally([r for r in against if r.ensemble == ensemble], s.model_of(evidence))
        yield Finding(f"Against “{evidence.name(ensemble)}”, accuracy with retrieval was {found}.")
    yield tabulate(
        "Models with retrieval against ensembles without",
        s.paired_note("all rows"),
        "retrieval_vs_ensemble",
        against,
        {
            **s.model_counts(evidence, n="n"),
            **s.percents(ensemble_accuracy="Ensemble", accuracy="With retrieval"),
            **s.tested(),
        },
        by=lambda row: f"Against {evidence.name(row.ensemble)}",
    )
