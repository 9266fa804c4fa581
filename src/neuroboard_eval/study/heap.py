"""Collecting a worker's garbage at moments when the pause is not logged as latency."""

import asyncio
import gc
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic

_REQUESTS_BETWEEN = 1500  # each leaves about 50 kB in cycles
_IMAGE_WEIGHT = 15
# A provider that is slower than this has few replies due in the pause, and they hardly notice it.
_TIME_TO_DRAIN = 1.0
_NEVER = 10**9


class Heap:
    """Python collects what is young, in short pauses. The rest is collected here."""

    def __init__(self) -> None:
        self._in_flight = 0
        self._litter = 0

    @contextmanager
    def request(self) -> Iterator[None]:
        self._in_flight += 1
        try:
            yield
        finally:
            self._in_flight -= 1

    async def tidy(self, with_image: bool) -> None:
        """Called before each request, while no other can start."""
        if not gc.isenabled():
            # A worker turns the collector off for its imports, which are over by now.
            gc.freeze()
            gc.set_threshold(20_000, _NEVER, _NEVER)
            gc.enable()
        self._litter += _IMAGE_WEIGHT if with_image else 1
        if self._litter >= _REQUESTS_BETWEEN:
            deadline = monotonic() + _TIME_TO_DRAIN
            while self._in_flight and monotonic() < deadline:
                await asyncio.sleep(0.01)
            gc.collect()
            self._litter = 0
