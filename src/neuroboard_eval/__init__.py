"""Evaluate language models on neurosurgery board questions with Inspect AI."""

from importlib import import_module
from typing import Any

# Names load on first use: Inspect imports this package at every start, and pandas takes a second.
_HOMES = {
    "load_bank": "bank",
    "read_answer": "answers",
    "text_baseline": "evals.tasks",
    "multimodal": "evals.tasks",
    "ablation": "evals.tasks",
    "ensemble_vote": "evals.tasks",
    "prompt_style": "evals.tasks",
    "injected_error": "evals.tasks",
    "shuffled": "evals.tasks",
    "options_only": "evals.tasks",
    "wrong_image": "evals.tasks",
    "retrieval": "evals.tasks",
    "experiment": "evals.tasks",
    "Condition": "evals.condition",
    "View": "evals.condition",
    "ask_voters": "evals.solver",
    "voted_choice": "evals.scorer",
    "load_results": "results.load",
    "results_table": "results.load",
    "analyse": "stats.analysis",
    "write_report": "report",
    "UserError": "errors",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
