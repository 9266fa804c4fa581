from typing import Any

from inspect_ai import Task, task

from neuroboard_eval.evals import tasks
from neuroboard_eval.evals.arguments import users_folder


@task
def multimodal(**arguments: Any) -> Task:
    """The questions that have an image, with it."""
    with users_folder():
        return tasks.multimodal(**arguments)
