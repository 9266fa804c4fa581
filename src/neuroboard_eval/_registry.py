"""Inspect's entry point: imports only."""
