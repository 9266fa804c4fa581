"""HTTP clients that cost less CPU than those that Inspect would build."""

from typing import Any

import httpx2


class _SharedClient(httpx2.AsyncClient):
    @property  # type: ignore[misc]
    def event_hooks(self) -> dict[str, list[Any]]:
        # Inspect adds hooks at each request, which would pile up. It times requests without them.
        return {"request": [], "response": []}


def clients_for(provider: str) -> dict[str, Any]:
    """Arguments for `get_model`."""
    if provider == "mistral":
        # Inspect builds two for each request. Loading their certificates takes 45 ms, which is
        # logged as latency by every model in the process.
        return {"client": httpx2.Client(), "async_client": _SharedClient(follow_redirects=True)}
    if provider in ("openai", "openai-api"):
        from openai import DefaultAioHttpClient

        # The SDK's own choice for many requests at once. It saves a seventh of a request's CPU.
        return {"http_client": DefaultAioHttpClient()}
    return {}
