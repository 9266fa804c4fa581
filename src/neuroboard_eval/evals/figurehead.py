"""Inspect wants one model a log. These stand in for an ensemble and for recorded answers."""

from copy import copy
from typing import Any, cast

from inspect_ai.model import GenerateConfig, Model, ModelAPI, ModelOutput, get_model, modelapi

from neuroboard_eval.errors import UserError


class Figurehead(ModelAPI):
    """Names a log, and answers nothing."""

    settings = GenerateConfig()

    async def generate(self, *args: Any, **kwargs: Any) -> ModelOutput:
        raise UserError(f"{self.model_name!r} only names a log. It cannot be asked a question.")

    async def count_tokens(self, input: Any, config: GenerateConfig | None = None) -> int:
        self.settings = config or GenerateConfig()
        return 0


@modelapi(name="ensemble")
def ensemble() -> type[ModelAPI]:
    return Figurehead


@modelapi(name="recorded")
def recorded() -> type[ModelAPI]:
    return Figurehead


class _AsTheTasksOwn(Model):
    def __eq__(self, other: object) -> bool:
        return True


async def run_settings() -> GenerateConfig:
    """The task's settings with the user's flags applied.

    Inspect gives these only to a model that equals the task's own. Counting tokens is the one
    public call that passes them to a provider without logging a request.
    """
    api = copy(cast(Figurehead, get_model("ensemble/settings").api))
    await _AsTheTasksOwn(api, GenerateConfig()).count_tokens("")
    return api.settings
