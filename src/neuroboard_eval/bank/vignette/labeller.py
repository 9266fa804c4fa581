"""The offline labeller: cues score each sentence, and its neighbours settle the doubtful ones."""

import re
from functools import cache
from typing import NamedTuple

from neuroboard_eval.bank.vignette.cues import CUES, NAMES, Label

LABELS: tuple[Label, ...] = ("history", "exam", "labs", "neither")
Scores = dict[Label, float]

# What it costs to go from one kind of sentence to another. Vignettes run from the history through
# the examination to tests, so going back takes more evidence than going on.
_STEP: dict[Label, Scores] = {
    "history": {"history": 0, "exam": 1.0, "labs": 1.5, "neither": 1.5},
    "exam": {"history": 2.0, "exam": 0, "labs": 1.0, "neither": 1.0},
    "labs": {"history": 1.5, "exam": 1.5, "labs": 0, "neither": 0.8},
    "neither": {"history": 1.0, "exam": 1.0, "labs": 0.8, "neither": 0},
}
_OPENING = 3.0
_AGE = re.compile(
    r"(?i:(?:year|month|week|day|hour|yr)s?[\s\-–‑]*old|\d ?(?:yo|y/o|y\.o)[mf]?)\b|\b\d\d ?[MF]\b"
)
_PERSON = re.compile(
    r"\b(?:patient|pt|man|woman|male|female|boy|girl|child|infant|newborn|neonate|baby|toddler|"
    r"teenager|adolescent|gentleman|lady|s?he)\b",
    re.I,
)
_STUDY = re.compile(
    r"\b(?:research|investigator|scientist|experiment|lectur|study\b|studying)", re.I
)


class Cue(NamedTuple):
    start: int
    label: Label
    weight: float


def label_offline(questions: dict[str, list[str]]) -> dict[str, list[Label]]:
    return {name: label_sentences(texts) for name, texts in questions.items()}


def label_sentences(texts: list[str]) -> list[Label]:
    """A label for each sentence of a stem, its lead-in left out."""
    if not _is_vignette(texts):
        return ["neither"] * len(texts)
    paths: dict[Label, tuple[float, list[Label]]] = {"history": (0, [])}
    for scores in _table_aware_scores(texts):
        previous, paths = paths, {}
        for label in LABELS:
            # A sentence with no cue of its own goes on with the one before.
            doubt = 1 if scores[label] else 2
            total, last = max(
                (t - doubt * _STEP[was][label], was) for was, (t, _) in previous.items()
            )
            paths[label] = total + scores[label], [*previous[last][1], label]
    return max(paths.values())[1]


def subject(text: str) -> Label | None:
    """The kind that a sentence names first, if it names one."""
    return next((cue.label for cue in _cues(text) if cue.weight == NAMES), None)


def _is_vignette(texts: list[str]) -> bool:
    """Whether the stem tells of a patient, and not of a study or a fact."""
    opening = " ".join(texts[:2])
    return bool(_AGE.search(opening) or (_PERSON.search(opening) and not _STUDY.search(opening)))


def _table_aware_scores(texts: list[str]) -> list[Scores]:
    """The rows under "Laboratory studies show:" are results, whatever they are called."""
    scored = [_scores(text) for text in texts]
    heading: Label | None = None
    for text, scores in zip(texts, scored, strict=True):
        is_row = len(text.split()) <= 12 and not text.endswith(".")
        if heading and is_row and not (text.endswith(":") or subject(text) == "neither"):
            scores[heading] += NAMES
        else:
            heading = (
                max(LABELS, key=scores.__getitem__)
                if text.endswith(":") and scores["history"] < max(scores.values())
                else None
            )
    return scored


def _scores(text: str) -> Scores:
    scores: Scores = dict.fromkeys(LABELS, 0)
    seen = dict.fromkeys(LABELS, 0)
    cues = _cues(text)
    for cue in sorted(cues, key=lambda cue: -cue.weight):
        # Each further cue of a kind counts for less, so that a long list cannot outvote a subject.
        scores[cue.label] += cue.weight * 0.5 ** seen[cue.label]
        seen[cue.label] += 1
    if first := next((cue for cue in cues if cue.weight == NAMES), None):
        scores[first.label] += _OPENING
    return scores


def _cues(text: str) -> list[Cue]:
    text = text.lower()
    return sorted(
        Cue(found.start(), label, weight)
        for label, weight, pattern in _patterns()
        for found in pattern.finditer(text)
    )


@cache
def _patterns() -> list[tuple[Label, float, re.Pattern[str]]]:
    def compiled(cues: str) -> re.Pattern[str]:
        either = "|".join(cues.split()).replace("_", r"[\s\-–]").replace("$", r"\b")
        return re.compile(rf"(?<![a-z])(?=\S)(?:{either})")

    return [(label, weight, compiled(cues)) for label, weight, cues in CUES]
