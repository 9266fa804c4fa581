"""Evaluate language models on neurosurgery board questions with Inspect AI."""

from importlib import import_module
from typing import Any

# Names load on first use: Inspect imports this package at every start, and pandas takes a second.
_HOMES = {
    "load_bank": "bank",
    "read_answer": "answers",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
