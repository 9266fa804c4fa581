"""What makes two runs of a model comparable, and what to call runs that are not."""

from collections.abc import Iterable, Mapping
from typing import Any

from inspect_ai.model import GenerateConfig

from neuroboard_eval.bank.model import digest

# These change how a request travels, and not what the model is asked.
_TRANSPORT = {
    *"max_retries max_transient_retries timeout attempt_timeout stream_idle_timeout".split(),
    *"max_connections adaptive_connections cache cache_prompt batch extra_headers".split(),
    *"api_key base_url client_timeout stream streaming host port custom_outputs".split(),
    *"client async_client http_client".split(),
}
_DEFAULT = {"temperature": 0}
# Free text could quote a question or a path, and settings are published.
_PLAIN_WORDS = {"reasoning_effort", "reasoning_mode", "reasoning_summary", "effort", "verbosity"}

Setup = tuple[tuple[str, Any], ...]


def setup_of(
    config: GenerateConfig,
    model_args: Mapping[str, Any],
    own_prompt: str | None,
    members: Iterable[str] = (),
) -> Setup:
    """The settings that can change an answer, in a form that is safe to publish."""
    settings = config.model_dump(mode="json", exclude_none=True, exclude=_TRANSPORT)
    if arguments := {name: model_args[name] for name in model_args.keys() - _TRANSPORT}:
        settings["model_args"] = arguments
    if listed := list(members):
        settings["members"] = listed
    safe = {
        name: value if isinstance(value, int | float) or name in _PLAIN_WORDS else digest(value)[:6]
        for name, value in settings.items()
    }
    return tuple(sorted((safe | ({"prompt": own_prompt} if own_prompt else {})).items()))


def names_for(systems: Iterable[tuple[str, Setup]]) -> dict[tuple[str, Setup], str]:
    """Each system's name. One that ran in several setups has what sets each apart in brackets."""
    setups: dict[str, set[Setup]] = {}
    for system, setup in systems:
        setups.setdefault(system, set()).add(setup)
    names = {}
    for system, its in setups.items():
        unremarkable = set.intersection(*map(set, its)) | _DEFAULT.items()
        for setup in its:
            apart = ", ".join(f"{n}={v}" for n, v in setup if (n, v) not in unremarkable)
            names[system, setup] = f"{system} [{apart}]" if apart else system
    return names
