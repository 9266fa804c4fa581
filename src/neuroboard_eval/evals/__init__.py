"""Conditions, prompts, the solver, the scorer and the tasks."""
