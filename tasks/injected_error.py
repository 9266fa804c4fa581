from typing import Any

from inspect_ai import Task, task

from neuroboard_eval.evals import tasks
from neuroboard_eval.evals.arguments import users_folder


@task
def injected_error(**arguments: Any) -> Task:
    """Wrong text in place of a part: -T part=history, exam or labs."""
    with users_folder():
        return tasks.injected_error(**arguments)
