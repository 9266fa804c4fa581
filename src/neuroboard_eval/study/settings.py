"""Each model's generation settings, and its connection to its provider."""

import re

from inspect_ai.model import GenerateConfig, Model, get_model
from pydantic import ValidationError

from neuroboard_eval.errors import UserError
from neuroboard_eval.evals.provider import BATCHING
from neuroboard_eval.evals.sitting import DEFAULTS
from neuroboard_eval.results.setups import setup_of
from neuroboard_eval.study.clients import clients_for
from neuroboard_eval.study.file import nearest
from neuroboard_eval.study.model import IN_PROCESS, Candidate, Study

# These answer one request at a time, and the wait for a turn would be logged as latency.
_ONE_AT_A_TIME = (*IN_PROCESS, "ollama")


def settings_of(study: Study) -> list[GenerateConfig]:
    """For each model: the defaults, under the study's settings, under its own."""
    configs: list[GenerateConfig] = []
    names: dict[object, str] = {}
    for number, candidate in enumerate(study.models, 1):
        config = DEFAULTS.merge(_checked(study.settings, "settings"))
        config = config.merge(_checked(candidate.settings, f"models > {number} > settings"))
        if candidate.provider in _ONE_AT_A_TIME and not config.max_connections:
            config.max_connections = 1
        if candidate.provider not in BATCHING:
            config.batch = None
        identity = candidate.model, setup_of(config, candidate.args, None)
        if names.setdefault(identity, candidate.name) != candidate.name:
            raise UserError(
                f"`models > {number}`: {candidate.name} is {names[identity]} again, with the same "
                "settings. If two servers differ, name them apart, as in openai-api/SERVER/MODEL."
            )
        configs.append(config)
    return configs


def _checked(settings: dict[str, object], field: str) -> GenerateConfig:
    for name in settings:
        if name not in GenerateConfig.model_fields:
            hint = nearest(name, GenerateConfig.model_fields)
            raise UserError(f"`{field} > {name}` is not a setting. {hint}")
    try:
        return GenerateConfig.model_validate(settings)
    except ValidationError as error:
        first = error.errors()[0]
        raise UserError(f"`{field} > {first['loc'][0]}`: {first['msg']}.") from None


def connect(candidate: Candidate, *, asking: bool = True) -> Model:
    """The model. One that will be asked nothing needs no key."""
    arguments = candidate.args if asking else candidate.args | {"api_key": "unused"}
    arguments = clients_for(candidate.provider) | arguments
    try:
        return get_model(candidate.model, base_url=candidate.base_url, memoize=False, **arguments)
    except Exception as error:
        message = re.sub(r"\[/?(bold|blue)[^\]]*\]", "", str(error)).removeprefix("ERROR:")
        raise UserError(" ".join(message.split())) from None
