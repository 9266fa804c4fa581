"""Adding automatic labels to a bank, around those that its owner made."""

from collections.abc import Callable
from dataclasses import replace

from neuroboard_eval.bank.model import PARTS, Bank, Part, Question, Span
from neuroboard_eval.bank.vignette.cues import Label
from neuroboard_eval.bank.vignette.stem import pieces

Labeller = Callable[[dict[str, list[str]]], dict[str, list[Label]]]
"""From each question's id and sentences to a label for each sentence."""


def with_labels(bank: Bank, labeller: Labeller) -> list[Question]:
    """The bank's questions with their parts labelled.

    A question that has labels is left alone, except for parts that the bank has nowhere: in a bank
    with a labs column, an empty cell there means that the vignette has none.
    """
    unused = [part for part in PARTS if not any(part in item.parts for item in bank.items)]
    todo = [item for item in bank.items if unused or not item.parts]
    spans = {item.id: pieces(item.question) for item in todo}
    texts = {item.id: [item.question[a:b] for a, b in spans[item.id]] for item in todo}
    labels = labeller({name: sentences for name, sentences in texts.items() if sentences})
    questions = []
    for item in bank.items:
        labelled = list(zip(spans.get(item.id, []), labels.get(item.id, []), strict=True))
        wanted = unused if item.parts else PARTS
        added = {part: found for part in wanted if (found := _free(part, labelled, item.parts))}
        if added:
            item = replace(item, parts=item.parts | added, automatic_parts=True)
        questions.append(item)
    return questions


def _free(
    part: Part, labelled: list[tuple[Span, Label]], kept: dict[Part, tuple[Span, ...]]
) -> tuple[Span, ...]:
    taken = [span for spans in kept.values() for span in spans]
    return tuple(
        (start, end)
        for (start, end), label in labelled
        if label == part and not any(start < stop and begin < end for begin, stop in taken)
    )
