"""Which settings really reached a provider. Inspect drops some without a trace in its config."""

import re
from collections.abc import Mapping
from functools import cache
from typing import Any

# Only these are kept, because the rest of a request holds the question and its headers.
_SETTINGS = frozenset(
    "temperature top_p top_k seed random_seed frequency_penalty presence_penalty do_sample "
    "max_tokens max_completion_tokens max_output_tokens max_new_tokens verbosity "
    "reasoning_effort effort budget_tokens thinking_budget thinking_level enable_thinking "
    "type response_mime_type dtype device batch_size do_image_splitting".split()
)
_WRAPPERS = frozenset({"generation_config", "completion_args", "inference_config", "extra_body"})
_GROUPS = frozenset(
    "reasoning thinking thinking_config output_config chat_template_kwargs "
    "response_format output_format text format".split()
)


@cache
def _snake_case(name: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name).lower()


def sent_settings(request: Mapping[str, Any], prefix: str = "") -> dict[str, Any]:
    """The generation settings of a raw request, under the provider's own names."""
    sent: dict[str, Any] = {}
    for key, value in request.items():
        name = _snake_case(key)
        if isinstance(value, Mapping) and name in _WRAPPERS:
            sent |= sent_settings(value, prefix)
        elif isinstance(value, Mapping) and name in _GROUPS:
            sent |= sent_settings(value, f"{prefix}{name}.")
        elif name in _SETTINGS and isinstance(value, str | int | float):
            sent[prefix + name] = value
    return sent
