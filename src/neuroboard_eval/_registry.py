"""Inspect's entry point: imports only."""

from neuroboard_eval.evals import figurehead, local_model, tasks

__all__ = ["figurehead", "local_model", "tasks"]
