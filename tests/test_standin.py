"""The stand-in is only worth testing against if the real SDKs accept it."""

import asyncio
import base64

import pytest
from inspect_ai import Task, eval
from inspect_ai.dataset import Sample
from inspect_ai.model import (
    BatchConfig,
    ChatMessageUser,
    ContentImage,
    ContentText,
    GenerateConfig,
    get_model,
)
from standin import Answer, StandIn

IMAGE = b"\x89PNG\r\n\x1a\n" + bytes(range(256))
PROMPT = "Which nerve?\n\nA. Ulnar\nB. Radial\n"


def ask(server, monkeypatch, name, args, **config):
    for variable, value in server.env.items():
        monkeypatch.setenv(variable, value)
    image = ContentImage(image="data:image/png;base64," + base64.b64encode(IMAGE).decode())
    message = ChatMessageUser(content=[image, ContentText(text=PROMPT)])

    async def generate():
        settings = GenerateConfig(max_retries=0, max_tokens=77, **config)
        async with get_model(name, config=settings, memoize=False, **args) as model:
            return await model.generate([message])

    return asyncio.run(generate())


@pytest.mark.parametrize(
    ("name", "args", "endpoint"),
    [
        ("openai/gpt-4o", {"responses_api": False}, "/chat/completions"),
        ("openai/gpt-5", {}, "/responses"),
        ("openai/gpt-5", {"streaming": True}, "/responses"),
        ("openai-api/standin/any", {}, "/chat/completions"),
        ("openai-api/standin/any", {"stream": True}, "/chat/completions"),
        ("anthropic/claude-sonnet-4-5", {"streaming": False}, "/messages"),
        ("anthropic/claude-sonnet-4-5", {"streaming": True}, "/messages"),
        ("google/gemini-2.5-flash", {}, ":generateContent"),
        ("google/gemini-2.5-flash", {"streaming": True}, ":streamGenerateContent"),
        ("mistral/mistral-large-latest", {}, "/conversations"),
        ("mistral/mistral-large-latest", {"conversation_api": False}, "/chat/completions"),
    ],
)
def test_each_sdk_gets_an_answer(monkeypatch, name, args, endpoint):
    with StandIn(lambda request: Answer(request.options[1], stop="length")) as server:
        output = ask(server, monkeypatch, name, args)
    (request,) = server.requests
    assert output.completion == "Radial"
    assert output.stop_reason == "max_tokens" or endpoint == "/conversations"
    assert request.path.endswith(endpoint)
    assert request.model == name.rpartition("/")[2]
    assert (request.prompt, request.images, request.max_tokens) == (PROMPT, [IMAGE], 77)


@pytest.mark.parametrize("name", ["openai/gpt-5", "anthropic/claude-sonnet-4-5"])
def test_batches_get_an_answer(monkeypatch, tmp_path, name):
    batch = BatchConfig(size=1, send_delay=0.01, tick=0.01)
    with StandIn() as server:
        for variable, value in server.env.items():
            monkeypatch.setenv(variable, value)
        task = Task([Sample(PROMPT)])
        (log,) = eval(task, model=name, batch=batch, log_dir=str(tmp_path), display="none")
    assert log.samples[0].output.completion == "Ulnar"
    assert [request.batch for request in server.requests] == [True]
