"""Keeping our own work out of the latencies that we publish."""

import asyncio
from math import inf
from time import perf_counter

_IDLE = 4  # times the quickest turn of the event loop yet seen
_IDLE_TURNS = 2
_MOST_TURNS = 200


class Pacer:
    """Starts requests one by one, each when the event loop has nothing else to do.

    A reply that waits for a busy loop is timed as if the provider were slow. With replies served
    first, new requests do the waiting, before their clocks start.
    """

    def __init__(self) -> None:
        self._queue = asyncio.Lock()
        self._quickest = inf

    async def wait(self) -> None:
        async with self._queue:
            idle = 0
            for _ in range(_MOST_TURNS):
                before = perf_counter()
                await asyncio.sleep(0)
                turn = perf_counter() - before
                self._quickest = min(self._quickest, turn)
                idle = idle + 1 if turn <= _IDLE * self._quickest else 0
                if idle == _IDLE_TURNS:
                    return
