"""A question's parts as the cells that mark them."""

from neuroboard_eval.bank.draft import Draft
from neuroboard_eval.bank.model import PARTS, Question, Span
from neuroboard_eval.bank.parts import place_parts


def excerpt_cells(question: Question) -> list[str]:
    """The history, exam and labs cells: one excerpt a line."""
    stem, spans = question.question, [question.parts.get(part, ()) for part in PARTS]
    cells = ["\n".join(stem[start:end] for start, end in own) for own in spans]
    draft = Draft("", stem, fields=dict(zip(PARTS, cells, strict=True)))
    place_parts(draft)
    if not draft.errors:
        return cells
    # A line such as "Normal" also occurs outside its part, and only its neighbours say which it is.
    return ["\n".join(_passages(stem, own)) for own in spans]


def _passages(stem: str, spans: tuple[Span, ...]) -> list[str]:
    """Each run of adjoining spans, on one line."""
    runs: list[Span] = []
    for start, end in spans:
        adjoins = runs and not stem[runs[-1][1] : start].strip()
        runs.append((runs.pop()[0] if adjoins else start, end))
    return [" ".join(stem[start:end].split()) for start, end in runs]
