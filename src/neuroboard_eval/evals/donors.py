"""Choosing the other question that a wrong image or a wrong vignette part is taken from."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence

from neuroboard_eval.bank import Question
from neuroboard_eval.bank.model import digest

# Bounds the search where thousands of questions share one picture or one answer.
_REACH = 200


def find_donors(
    questions: Sequence[Question],
    content: Callable[[Question], list[str]],
    prefer: Callable[[Question], Hashable] = lambda question: None,
) -> dict[str, Question]:
    """For each question that has some `content`, another that shares none of it.

    Questions stand in a ring ordered by a hash, and each borrows from the next that suits. So the
    choice is the same for every model, and adding a question changes few others' donors.

    Args:
        questions: The bank's questions.
        content: What would be borrowed from a question.
        prefer: A donor comes from the same group, such as a modality, where there is one.
    """
    owned = {question.id: set(content(question)) - {""} for question in questions}
    ring = sorted((q for q in questions if owned[q.id]), key=lambda q: digest("donor", q.version))
    groups: dict[Hashable, list[Question]] = defaultdict(list)
    for question in ring:
        groups[prefer(question)].append(question)

    donors: dict[str, Question] = {}
    for group in (*groups.values(), ring):
        for place, question in enumerate(group):
            if question.id in donors:
                continue
            for step in range(1, min(len(group), _REACH)):
                other = group[(place + step) % len(group)]
                if owned[other.id].isdisjoint(owned[question.id]):
                    # A donor with the same answer would not mislead, so it is the last resort.
                    if other.options[other.answer] != question.options[question.answer]:
                        donors[question.id] = other
                        break
                    donors.setdefault(question.id, other)
    return donors
