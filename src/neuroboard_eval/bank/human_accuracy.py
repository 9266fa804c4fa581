"""The share of people who answer correctly, typed as 0.62, 62 or 62%."""

import re
import unicodedata

from neuroboard_eval.bank.draft import Draft, is_blank, quoted


def human_accuracies(drafts: list[Draft]) -> list[float | None]:
    """A share from 0 to 1 for each draft that gives one."""
    cells = [draft.fields.get("human_accuracy", "") for draft in drafts]
    numbers = [None if is_blank(cell) else _number(cell) for cell in cells]
    bare = [n for n, cell in zip(numbers, cells, strict=True) if n is not None and "%" not in cell]
    # Only the rest of the column tells whether 1 is everyone or 1%.
    in_percent = sum(number > 1 for number in bare) > sum(0 < number < 1 for number in bare)
    shares: list[float | None] = []
    for draft, cell, number in zip(drafts, cells, numbers, strict=True):
        if number is not None and ("%" in cell or number >= 2 or (number >= 1 and in_percent)):
            number = round(number / 100, 12)
        if not is_blank(cell) and (number is None or number > 1):
            draft.errors.append(
                f"The human_accuracy {quoted(cell)} is not a share. "
                "Write it as 0.62 or 62%, or leave it empty."
            )
        shares.append(number)
    return shares


def _number(cell: str) -> float | None:
    text = unicodedata.normalize("NFKC", cell[:40]).removesuffix("%").strip().replace(",", ".")
    return float(text) if re.fullmatch(r"(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?", text) else None
