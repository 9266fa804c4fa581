"""Logs in and out: the results table, recorded answers and review decisions."""
