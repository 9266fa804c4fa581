from typing import Any

from inspect_ai import Task, task

from neuroboard_eval.evals import tasks
from neuroboard_eval.evals.arguments import users_folder


@task
def text_baseline(**arguments: Any) -> Task:
    """Every question, with no image."""
    with users_folder():
        return tasks.text_baseline(**arguments)
