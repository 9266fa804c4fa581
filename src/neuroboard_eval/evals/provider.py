"""Putting one request to a provider."""

import re

from inspect_ai.event import ModelEvent
from inspect_ai.log import transcript
from inspect_ai.model import GenerateConfig, Model, ModelName, ModelOutput

from neuroboard_eval.evals.failures import failure
from neuroboard_eval.evals.replies import Reply, Request, from_output
from neuroboard_eval.evals.sent import sent_settings

ATTEMPT_TIMEOUT = 600
BATCHING = ("openai", "anthropic", "google", "together", "grok")
"""Inspect's other providers ignore `batch`, and charge in full."""
_BATCH_WINDOW = 26 * 60 * 60
# No limit is sent by default. Where a provider's own cuts a reply short, these are tried in turn.
_ROOMIER_LIMITS = (8192, 32768)
_SHORT = 2000  # characters
_ON_THIS_MACHINE = ("local", "hf")
# Inspect calls these `unknown`, as it does a small server's own word for a normal end.
_BROKEN_OFF = r"(?i)'finish_?reason': '(error|abort|insufficient\w*|other|language)'"


async def ask_provider(request: Request) -> Reply:
    """The model's reply. A failure is returned and not raised, so that other ballots survive.

    The request's config must hold the run's temperature, token limit, batch and attempt timeout.
    """
    model, config = request.model, request.config
    provider = ModelName(model).api
    _prefer_truthful_endpoint(model)
    if config.batch or model.config.batch:
        if provider not in BATCHING:
            config = config.model_copy(update={"batch": False})
        elif config.attempt_timeout == ATTEMPT_TIMEOUT:
            # The default timeout would abandon a batch, and pay for it again.
            config = config.model_copy(update={"attempt_timeout": _BATCH_WINDOW})
    if provider == "local":
        # It answers one at a time, and the wait in its own queue would count as a hung request.
        config = config.model_copy(update={"max_connections": 1})
    if provider == "hf" and config.temperature == 0:
        # It refuses temperature 0. Sampling from the one likeliest token is the same thing.
        config = config.model_copy(update={"temperature": 1, "top_k": 1})

    reply, event = await _generate(request, config)
    if reply.stop != "max_tokens" or config.max_tokens or model.config.max_tokens:
        return reply
    thinking = event is not None and _was_thinking(event.output)
    if not thinking and provider in _ON_THIS_MACHINE:
        return reply  # it would take hours to ramble on through the extra room
    used = max(reply.output_tokens or 0, (event and event.config.max_tokens) or 0)
    had_room = False
    for limit in (limit for limit in _ROOMIER_LIMITS if limit > 1.1 * used):
        again, _ = await _generate(request, config.model_copy(update={"max_tokens": limit}))
        if again.stop == "failed" and again.status in (400, 413, 422):
            break  # more than this model can write
        had_room = True
        reply = again._replace(
            input_tokens=_total(reply.input_tokens, again.input_tokens),
            output_tokens=_total(reply.output_tokens, again.output_tokens),
        )
        if reply.stop != "max_tokens":
            return reply
    # Working in plain text bears no mark. But a loop is not working, and neither is a short reply
    # that was offered room and did not use it.
    if not thinking and (_loops(reply.text) or (had_room and len(reply.text) < _SHORT)):
        return reply
    return reply._replace(
        stop="failed",
        text="The model was still reasoning at the token limit. Set a higher max_tokens; "
        "under a limit that you set, such a reply counts as cut short.",
    )


async def _generate(request: Request, config: GenerateConfig) -> tuple[Reply, ModelEvent | None]:
    voter = str(request.model)
    try:
        output = await request.model.generate(request.messages, config=config)
    except Exception as error:
        return failure(request.model, error), None
    reply = from_output(voter, output)
    event = _event_of(request)
    if event is None:
        return reply, None
    raw = event.call.response if event.call else None
    if reply.stop == "stop" != output.stop_reason and (why := re.search(_BROKEN_OFF, str(raw))):
        text = f"The provider broke off its reply: {why[1]}."
        return reply._replace(stop="failed", text=text, retry_after=0), event
    timed = event.cache != "read" and not event.config.batch and output.time is not None
    return reply._replace(
        latency=round(output.time or 0, 4) if timed else None,
        sent=sent_settings(event.call.request) if event.call else None,
        batch=bool(event.config.batch) or None,
    ), event


def _event_of(request: Request) -> ModelEvent | None:
    """Only the transcript knows the raw request, and whether the cache answered it."""
    asked = request.messages[-1].id
    for event in reversed(transcript().events):
        if isinstance(event, ModelEvent) and event.input and _asks(event, asked):
            return event
    return None


def _asks(event: ModelEvent, message_id: str | None) -> bool:
    last = event.input[-1]
    # Inspect merges a run of user messages into a new one for some providers.
    return last.id == message_id or message_id in (last.metadata or {}).get("combined_from", ())


def _prefer_truthful_endpoint(model: Model) -> None:
    """Mistral's conversation endpoint hides both a cut-off reply and the version that served it."""
    if getattr(model.api, "conversation_api", False) and "conversation_api" not in model.model_args:
        model.api.conversation_api = False  # type: ignore[attr-defined]


def _loops(text: str) -> bool:
    """Whether a long reply ends by saying the same thing over and over."""
    return len(text) > 16_000 and text.count(text[-200:]) >= 10


def _was_thinking(output: ModelOutput) -> bool:
    content = output.message.content
    return bool(
        not output.completion.strip()
        or (output.usage and output.usage.reasoning_tokens)
        or any(tag in output.completion.lower() for tag in ("<think", "[think]"))
        or (isinstance(content, list) and any(part.type == "reasoning" for part in content))
    )


def _total(first: int | None, second: int | None) -> int | None:
    return None if first is None and second is None else (first or 0) + (second or 0)
