"""Keeping our own work out of the latencies that we publish."""

import asyncio
from time import perf_counter

_IDLE_TURN = 0.0002  # seconds: a turn of the event loop in which nothing else ran
_IDLE_TURNS = 2


class Pacer:
    """Starts requests one by one, each when the event loop has nothing else to do.

    A reply that waits for a busy loop is timed as if the provider were slow. With replies served
    first, new requests do the waiting, before their clocks start.
    """

    def __init__(self) -> None:
        self._queue = asyncio.Lock()

    async def wait(self) -> None:
        async with self._queue:
            idle = 0
            while idle < _IDLE_TURNS:
                before = perf_counter()
                await asyncio.sleep(0)
                idle = idle + 1 if perf_counter() - before < _IDLE_TURN else 0
