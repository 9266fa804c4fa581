"""Labelling a vignette's sentences as history, exam or labs, for a person to correct."""
