"""Kinds of chart. They know how to lay out and draw, and nothing of models or questions."""
