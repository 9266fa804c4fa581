"""Analyses of the results table: DataFrames in, DataFrames out."""
