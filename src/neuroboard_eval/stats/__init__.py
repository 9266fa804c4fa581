"""Analyses of the results table: DataFrames in, DataFrames out."""

from neuroboard_eval.stats.analysis import Analysis, analyse

__all__ = ["Analysis", "analyse"]
