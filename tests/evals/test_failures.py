import anyio
import pytest
from inspect_ai.model import GenerateConfig, get_model
from standin import Status, bad_key, no_images, no_quota, rate_limit, unknown_model

from neuroboard_eval.evals.failures import failure

MODELS = {
    "openai/gpt-4o": {"max_retries": 0},
    "openai/gpt-5": {"max_retries": 0},
    "anthropic/claude-opus-4-1": {"max_retries": 0},
    "google/gemini-2.5-pro": {},
    "mistral/mistral-large-latest": {"conversation_api": False},
}


@pytest.mark.parametrize("name", MODELS)
def test_each_providers_errors_are_told_apart(server, name):
    async def meaning(model, response):
        server.behaviour = lambda request: response
        try:
            await model.generate("Hello", config=GenerateConfig(max_retries=0))
        except Exception as error:
            reply = failure(model, error)
            return reply.fault, reply.retry_after

    async def check():
        async with get_model(name, memoize=False, **MODELS[name]) as model:
            assert await meaning(model, bad_key()) == ("key", None)
            assert await meaning(model, unknown_model()) == ("model", None)
            assert await meaning(model, no_images()) == ("images", None)
            assert await meaning(model, rate_limit(7)) == (None, 7)
            assert await meaning(model, Status(503, "Overloaded.")) == (None, 0)
            assert await meaning(model, Status(400, "The image is too large.")) == (None, None)
            if "mistral" not in name:  # it words a spent quota as a rate limit
                assert await meaning(model, no_quota()) == ("quota", None)

    anyio.run(check)
