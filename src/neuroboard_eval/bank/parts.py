"""Finding the labelled parts of a vignette in its stem."""

from neuroboard_eval.bank.model import digest


def parts_stamp(history: str, exam: str, labs: str) -> str:
    """The `auto_labels` cell, which matches for as long as nobody edits the three cells."""
    return "auto-" + digest(*(" ".join(cell.split()) for cell in (history, exam, labs)))
