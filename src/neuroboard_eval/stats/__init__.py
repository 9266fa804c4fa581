"""Analyses of the results table: DataFrames in, DataFrames out."""

from importlib import import_module
from typing import TYPE_CHECKING

from neuroboard_eval.stats.power import smallest_detectable

if TYPE_CHECKING:
    from neuroboard_eval.stats.analysis import Analysis, analyse

__all__ = ["Analysis", "analyse", "smallest_detectable"]


def __getattr__(name: str) -> object:
    # Loaded on first use: a dry run wants `smallest_detectable` without waiting for pandas.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.analysis"), name)
