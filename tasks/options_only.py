from typing import Any

from inspect_ai import Task, task

from neuroboard_eval.evals import tasks
from neuroboard_eval.evals.arguments import users_folder


@task
def options_only(**arguments: Any) -> Task:
    """The options without their question."""
    with users_folder():
        return tasks.options_only(**arguments)
