"""How replies became outcomes, and how outcomes were tested."""

from collections.abc import Iterator

from neuroboard_eval.report import wording as w
from neuroboard_eval.report.document import Part
from neuroboard_eval.report.evidence import Evidence
from neuroboard_eval.report.sections.ensembles import members_of
from neuroboard_eval.stats.notes import asked_in_part
from neuroboard_eval.stats.ranking import LEAST_COVERAGE

# What is said of each analysis, if any of its tables has rows.
_TESTS = {
    "pairwise conditions": (
        "Two models, or a condition and its baseline, were compared on the questions that both "
        "had, by the paired difference with Tango's score interval and the mid-p McNemar test. "
        "P values were corrected by Holm's method within the family that each table names, and "
        "judged at 0.05; they are two-sided unless stated, and intervals are not corrected."
    ),
    "pairwise": "The smallest detectable difference is from Connor's formula, at 80% power.",
    "omnibus": "All models were compared together by Cochran's Q, with ensembles left out.",
    "pairwise omnibus": (
        "For comparison with earlier work, we also give one-way ANOVA and pooled-variance t tests "
        "between models, which ignore the pairing."
    ),
    "conditions": "Paired and Welch t tests between conditions are given for comparison only.",
    "accuracy_pooled conditions_pooled": (
        "Where results were pooled over models or repeats, counts were divided by the design "
        "effect of clustering by question (Rao and Scott)."
    ),
}
_FURTHER = {
    "residents": (
        "Accuracy was compared with residents' scores by a binomial mid-p test, paired by question "
        "where their scores were known by question; supplied means were treated as fixed."
    ),
    "ensembles": "An ensemble was compared with its best member on the same questions.",
    "best_trio": (
        "The search for the best three models to vote together was scored by ten-fold "
        "cross-validation, "
        "against the best single model chosen in the same way. The interval and test of its gain "
        "have the Nadeau–Bengio correction for the overlap between folds."
    ),
    "calibration": (
        "Calibration was summarised by the Brier score, the expected calibration error over equal-"
        "width bins, and the area under the ROC curve."
    ),
    "options_only": (
        "Accuracy on the options alone was set against chance by a one-sided binomial mid-p test."
    ),
    "shuffled": (
        "A preference for a position was tested by one-sided binomial mid-p tests, with "
        "Bonferroni's correction over positions."
    ),
}


def scoring(evidence: Evidence) -> Iterator[Part]:
    accuracy = evidence.rows("accuracy")
    single = [row for row in accuracy if row.kind != "ensemble"] or accuracy
    sentences = [
        "The chosen option was read from each reply by fixed rules that do not see the key. "
        "Unreadable, refused, cut-short and abstaining replies chose no option, and a question "
        "with no chosen option counted as wrong."
    ]
    if any(run.repeats > 1 and run.kind != "ensemble" for run in evidence.results.runs):
        ties = w.count(sum(row.ties for row in single), "vote")
        sentences.append(
            "Repeats were voted into one answer, the option chosen most often; a tie went to the "
            f"earliest repeat ({ties} tied)."
        )
    if any(row.stopped_early for row in accuracy):
        sentences.append("Repeats stopped once no further reply could change the vote.")
    if evidence.ensembles:
        sentences.append(
            "An ensemble's answer was the option that most of its members chose, with a tie going "
            "to the member listed first."
        )
        sentences += _ensembles(evidence)
    if len(partial := asked_in_part(evidence.analysis.table)):
        names = dict.fromkeys(evidence.name(w.printable(model)) for model in partial["model"])
        sentences.append(
            f"Under some conditions, only a part of the questions was put to {w.listed(names)}."
        )
    if missing := sum(row.missing for row in single):
        sentences.append(
            "Where a request failed or was never made, the question was excluded for that model "
            f"and condition ({w.number(missing)} of "
            f"{w.number(missing + sum(row.n for row in single))}), and not counted as wrong."
        )
    else:
        sentences.append("No answer was missing.")
    yield " ".join(sentences + list(_review(evidence)))


def _ensembles(evidence: Evidence) -> Iterator[str]:
    live = {w.printable(run.model) for run in evidence.results.runs}
    for name, row in {row.ensemble: row for row in evidence.rows("ensembles")}.items():
        source = "asked afresh" if name in live else "taken from their own logs"
        yield (
            f"The members of “{evidence.name(name)}” were, in order, {members_of(evidence, row)}; "
            f"their answers were {source}."
        )


def _review(evidence: Evidence) -> Iterator[str]:
    if rows := evidence.rows("review"):
        settled = w.count(sum(row.ballots_settled for row in rows), "reply", "replies")
        yield (
            f"In review, people settled {settled}, corrected "
            f"{w.count(len(evidence.results.corrected_keys), 'key')} and withdrew "
            f"{w.count(evidence.withdrawn, 'question')}; results are given after review."
        )
    if evidence.rows("harm"):
        yield "Wrong answers were rated for clinical harm as none, minor, moderate or severe."


def statistics(evidence: Evidence) -> Iterator[Part]:
    sentences = [
        "The question was the unit of analysis, so repeats did not add to the sample size. "
        "Accuracy is given with a 95% Wilson interval."
    ]
    if len(evidence.order) > 1:
        sentences.append("Models were ranked on the questions that all ranked models had.")
    if evidence.rows("ranking", set_apart=True):
        sentences.append(
            f"A model was not ranked if it had under {w.percent(LEAST_COVERAGE, 0)}% as many "
            "questions as the best-covered one, or left the others too few in common."
        )
    sentences += _made(evidence, _TESTS)
    if evidence.margin:
        sentences.append(
            f"Equivalence within {w.percent(evidence.margin)} percentage points was tested by two "
            "one-sided score tests, with Holm's correction."
        )
    yield " ".join(sentences)
    sentences = _made(evidence, _FURTHER)
    if evidence.rows("hard_items"):
        sentences.append(
            f"A question was hard if at least {100 * evidence.hard_share:g}% of models missed it. "
            "Its key was flagged if as many chose the same wrong option, and guessing was "
            "unlikely to explain that."
        )
    yield " ".join(sentences)


def _made(evidence: Evidence, analyses: dict[str, str]) -> list[str]:
    return [text for tables, text in analyses.items() if any(map(evidence.rows, tables.split()))]
