from typing import Any

from inspect_ai import Task, task

from neuroboard_eval.evals import tasks
from neuroboard_eval.evals.arguments import users_folder


@task
def ablation(**arguments: Any) -> Task:
    """The questions that have a part, without it: -T withhold=history, exam or labs."""
    with users_folder():
        return tasks.ablation(**arguments)
