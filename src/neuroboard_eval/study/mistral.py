"""HTTP clients that all of a Mistral model's requests share.

Inspect builds two for each request. Loading their certificates takes 45 ms of CPU, which is logged
as latency, by this model and by every other in the process.
"""

from typing import Any

import httpx2


class _SharedClient(httpx2.AsyncClient):
    @property  # type: ignore[misc]
    def event_hooks(self) -> dict[str, list[Any]]:
        # Inspect adds hooks at each request, which would pile up. It times requests without them.
        return {"request": [], "response": []}


def shared_clients() -> dict[str, Any]:
    """Arguments for `get_model`."""
    return {"client": httpx2.Client(), "async_client": _SharedClient(follow_redirects=True)}
