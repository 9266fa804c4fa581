"""Logs in and out: the results table, recorded answers and review decisions."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from neuroboard_eval.results.load import load_results

__all__ = ["load_results"]


def __getattr__(name: str) -> Any:
    # On first use, because a study reads logs through this package and should not wait for pandas.
    if name != "load_results":
        raise AttributeError(name)
    from neuroboard_eval.results.load import load_results

    return load_results
