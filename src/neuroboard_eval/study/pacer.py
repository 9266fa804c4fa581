"""Keeping our own work out of the latencies that we publish."""

import asyncio
from math import inf
from time import perf_counter, thread_time

from neuroboard_eval.study.heap import Heap

_IDLE = 4  # times the quickest turn of the event loop yet seen
_IDLE_TURNS = 2
_MOST_TURNS = 200
_SPACING = 0.8  # of the CPU time that a request takes: enough to break up bursts, and no more
_LONGEST_STEP = 0.03  # seconds of CPU: more is start-up or a log's end, and not a request's work


class Pacer:
    """Starts requests evenly spaced, each when the event loop has nothing else to do.

    A reply that waits for a busy loop is timed as if the provider were slow. With replies served
    first, new requests do the waiting, before their clocks start.
    """

    def __init__(self) -> None:
        self.heap = Heap()
        self._queue = asyncio.Lock()
        self._quickest = inf
        self._cpu_each = 0.0
        self._cpu_before = thread_time()
        self._due = 0.0

    async def wait(self, with_image: bool) -> None:
        async with self._queue:
            await self.heap.tidy(with_image)
            # The loop also looks idle while connections open, so that alone would let a burst in.
            if (early := self._due - perf_counter()) > 0:
                await asyncio.sleep(early)
            await self._until_idle()
            cpu = thread_time()
            self._cpu_each += (min(cpu - self._cpu_before, _LONGEST_STEP) - self._cpu_each) / 50
            self._cpu_before = cpu
            spacing = self._cpu_each * _SPACING
            self._due = max(self._due, perf_counter() - spacing) + spacing

    async def _until_idle(self) -> None:
        idle = 0
        for _ in range(_MOST_TURNS):
            before = perf_counter()
            await asyncio.sleep(0)
            turn = perf_counter() - before
            self._quickest = min(self._quickest, turn)
            idle = idle + 1 if turn <= _IDLE * self._quickest else 0
            if idle == _IDLE_TURNS:
                return
