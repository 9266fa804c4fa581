from typing import Any

from inspect_ai import Task, task

from neuroboard_eval.evals import tasks
from neuroboard_eval.evals.arguments import users_folder


@task
def shuffled(**arguments: Any) -> Task:
    """The options in another order at each repeat."""
    with users_folder():
        return tasks.shuffled(**arguments)
