"""For commands that go through whole logs."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def working(doing: str) -> Iterator[None]:
    """Shows a spinner on a terminal, and keeps the garbage collector from rescanning samples."""
    from rich.console import Console

    thresholds = gc.get_threshold()
    gc.set_threshold(100_000, *thresholds[1:])
    try:
        with Console(stderr=True).status(doing):
            yield
    finally:
        gc.set_threshold(*thresholds)
