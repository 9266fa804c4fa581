"""What a behaviour may return, apart from an error status."""

from dataclasses import dataclass


@dataclass
class Answer:
    text: str
    stop: str = "stop"
    """stop, length or content_filter. Mistral's conversations endpoint reports none of them."""
    delay: float = 0
    served: str | None = None
    """The model version to name. By default, the model that was asked for."""
    reasoning_tokens: int = 0
    """Hidden tokens, spent on top of `output_tokens`."""
    input_tokens: int | None = None
    output_tokens: int | None = None
    """Both counts default to one token for four characters."""


class Hang:
    """Accept the request and never reply."""


class Reset:
    """Drop the connection without a reply."""
