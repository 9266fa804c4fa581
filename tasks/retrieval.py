from typing import Any

from inspect_ai import Task, task

from neuroboard_eval.evals import tasks
from neuroboard_eval.evals.arguments import users_folder


@task
def retrieval(**arguments: Any) -> Task:
    """Each question after passages from your literature: -T literature=FOLDER."""
    with users_folder():
        return tasks.retrieval(**arguments)
