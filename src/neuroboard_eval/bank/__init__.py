"""Question banks: reading, checking, images and vignette parts."""

from neuroboard_eval.bank.images import Picture
from neuroboard_eval.bank.load import load_bank
from neuroboard_eval.bank.model import PARTS, Bank, Part, Question
from neuroboard_eval.bank.options import BankOptions

__all__ = ["PARTS", "Bank", "BankOptions", "Part", "Picture", "Question", "load_bank"]
