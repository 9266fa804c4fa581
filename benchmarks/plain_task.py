"""The same job in plain Inspect: `multiple_choice`, `choice` and three epochs."""

from inspect_ai import Task, task
from inspect_ai.dataset import FieldSpec, json_dataset
from inspect_ai.scorer import choice
from inspect_ai.solver import multiple_choice


@task
def plain(bank: str) -> Task:
    fields = FieldSpec(
        input="question", choices="options", target="answer", metadata=["subspecialty"]
    )
    return Task(json_dataset(bank, fields), solver=multiple_choice(), scorer=choice(), epochs=3)
