"""Question banks: reading, checking, images and vignette parts."""

from neuroboard_eval.bank.images import Picture
from neuroboard_eval.bank.model import PARTS, Bank, Part, Question

__all__ = ["PARTS", "Bank", "Part", "Picture", "Question"]
