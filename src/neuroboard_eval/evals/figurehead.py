"""Inspect wants one model a log. These stand in for an ensemble and for recorded answers."""

from typing import Any

from inspect_ai.model import GenerateConfig, Model, ModelAPI, ModelOutput, modelapi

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


async def run_settings(model: Model) -> GenerateConfig:
    """The task's settings with the user's flags applied, for handing on to an ensemble's members.

    Inspect gives these to a task's own model alone. Counting tokens is the one public call that
    passes them to that model's provider without logging a request.
    """
    if not isinstance(model.api, Figurehead):
        return GenerateConfig()
    await model.count_tokens("")
    return model.api.settings
