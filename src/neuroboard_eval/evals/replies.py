"""A request, its reply, and how a reply is kept among a sample's messages."""

from collections.abc import Awaitable, Callable, Iterable
from typing import Any, Literal, NamedTuple

from inspect_ai.model import (
    ChatMessage,
    ChatMessageAssistant,
    GenerateConfig,
    Model,
    ModelOutput,
)

Stop = Literal["stop", "max_tokens", "content_filter", "failed"]
Fault = Literal["key", "quota", "images", "model"]


class Request(NamedTuple):
    """One question, put once to one voter."""

    question_id: str
    view: str | None
    """Identifies what is shown, within a log. None on a dataset that is not a bank."""
    model: Model
    repeat: int
    """Counted from 0."""
    messages: list[ChatMessage]
    config: GenerateConfig


class Reply(NamedTuple):
    """What came back, before anyone has read it."""

    voter: str
    text: str = ""
    """For a failed request, the error."""
    stop: Stop = "stop"
    status: int | None = None
    """The HTTP status of a failed request, where there was one."""
    fault: Fault | None = None
    """Why every such request would fail."""
    retry_after: float | None = None
    """For a failure that may pass: the seconds that the provider asked for, or 0."""
    latency: float | None = None
    input_tokens: int | None = None
    output_tokens: int | None = None
    served: str | None = None
    sent: dict[str, Any] | None = None
    """The settings in the raw request."""
    batch: bool | None = None
    repeat: int = 0
    order: list[int] | None = None
    """The bank position of each option as shown, if they were reordered."""


Source = Callable[[Request], Awaitable[Reply | None]]
"""Where replies come from: a provider, earlier logs, a spreadsheet. None is no ballot at all."""


def as_message(reply: Reply) -> ChatMessageAssistant:
    """The reply as the log keeps it and the viewer shows it."""
    facts = {name: value for name, value in reply._asdict().items() if value is not None}
    text, voter = facts.pop("text"), facts.pop("voter")
    # The viewer folds a nested value away, which keeps the replies side by side.
    return ChatMessageAssistant(
        content=text, model=voter, metadata={"voter": voter, "reply": facts}
    )


def replies_in(messages: Iterable[ChatMessage]) -> list[Reply]:
    """The replies that `as_message` stored, in the voters' order."""
    return [
        Reply(message.metadata["voter"], message.text, **message.metadata["reply"])
        for message in messages
        if message.role == "assistant" and message.metadata and "voter" in message.metadata
    ]


def from_output(voter: str, output: ModelOutput) -> Reply:
    """A model's output as a reply. Some rejections arrive as output, and must not be read."""
    # The second is Inspect's text for a reply of Google's that holds no candidate.
    if output.empty or output.completion == "(no content)":
        text = output.error or "The provider returned nothing."
        return Reply(voter, text, "failed", retry_after=0)
    if output.error and output.stop_reason != "content_filter":
        return Reply(voter, output.error, "failed")
    usage, text = output.usage, output.completion
    stop: Stop
    match output.stop_reason:
        case "max_tokens" | "content_filter":
            stop = output.stop_reason
        case "model_length":
            stop = "max_tokens" if usage and usage.output_tokens else "failed"
        case "unknown" if not text.strip():
            text = "The provider returned no text, and no reason."
            return Reply(voter, text, "failed", retry_after=0)
        case _:
            stop = "stop"
    reply = Reply(voter, text, stop, served=output.model or None)
    if usage is None:
        return reply
    cached = (usage.input_tokens_cache_read or 0) + (usage.input_tokens_cache_write or 0)
    prompt = usage.input_tokens + cached
    # Some services leave hidden reasoning out of their output count, but not out of the total.
    written = max(usage.output_tokens, usage.total_tokens - prompt)
    return reply._replace(input_tokens=prompt, output_tokens=written)
