from typing import Any

from inspect_ai import Task, task

from neuroboard_eval.evals import tasks
from neuroboard_eval.evals.arguments import users_folder


@task
def prompt_style(**arguments: Any) -> Task:
    """The baseline in another style: -T style=chain_of_thought, confidence or schema."""
    with users_folder():
        return tasks.prompt_style(**arguments)
