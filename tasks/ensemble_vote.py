from typing import Any

from inspect_ai import Task, task

from neuroboard_eval.evals import tasks
from neuroboard_eval.evals.arguments import users_folder


@task
def ensemble_vote(**arguments: Any) -> Task:
    """The option that most models choose: -T members=a/x,b/y,c/z."""
    with users_folder():
        return tasks.ensemble_vote(**arguments)
