"""Each question exactly as a model will see it."""

from collections.abc import Iterator

from neuroboard_eval.bank import Bank, Picture, Question
from neuroboard_eval.evals import prompts
from neuroboard_eval.evals.conditions import CONDITIONS, built_in
from neuroboard_eval.evals.shuffle import shuffled_order


def previews(bank: Bank) -> Iterator[tuple[Question, str, str, tuple[Picture, ...]]]:
    """Each question under each built-in condition that applies: its name, prompt and pictures."""
    conditions = [built_in(name, bank) for name in CONDITIONS]
    for question in bank.items:
        for condition in conditions:
            if (view := condition.show(question)) is None:
                continue
            options = question.options
            if condition.shuffle:
                options = [options[index] for index in shuffled_order(view.stem, options, 0)]
            prompt = prompts.render(condition.template or prompts.ANSWER_ONLY, view.stem, options)
            yield question, condition.name, prompt, view.images
