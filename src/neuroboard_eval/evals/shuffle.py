"""Reordering options without changing what they mean."""

import random
import re
from collections.abc import Sequence

from neuroboard_eval.bank.model import digest

# "None of the above" and its kin, which mean the same only while they stay last.
_CLOSING = (
    r"(?i)\b(?:all|none|neither|both|any|either|each|one|two|some)\b.{0,30}"
    r"\b(?:above|preceding|previous|foregoing|listed|these|them|others?)\W*$"
    r"|\b(?:all|none|neither|both) of (?:the above|these)\b"
    r"|^\W*(?:all|none|neither|both)(?: are \w+)?\W*$"
    r"|\b(?:anteriores|precedenti|ci-dessus|précédentes|oben|genannten|acima)\b"
)
_JOINER = r"\s*(?:,|&|\+|/|\b(?:and|or|nor|but not|y|e|o|et|ou|und|oder)\b)[\s,]*(?:and |or )?"
# "Both A and B", "a + c only", "Same as option B". Plain "Vitamins A and D" is caught too, which
# costs only a question left in its order.
_BY_LETTER = (
    rf"(?i)(?<![\w'-])\(?[A-J]\)?{_JOINER}\(?[A-J]\)?(?![\w'-])"
    r"|\b(?:option|choice|answer|alternative)s?\s+\(?(?:[A-J]|\d)\b"
    rf"|\b(?:both|neither|either)\s+\d{_JOINER}\d\b"
    r"|\b(?:as|except|but|only)\s+\(?[A-J]\)?\W*$"
    r"|\b(?:options?|choices?|answers?|as)\s+(?:above|below)\W*$|\bof the (?:below|following)\b"
    r"|\b(?:previous|preceding|next|first|last)\s+(?:two\s+|three\s+)?(?:option|choice|answer)"
)


def movable(options: Sequence[str]) -> int:
    """How many options, from the first, can change places: 0 if they must stay as they are."""
    if any(re.search(_BY_LETTER, option) for option in options):
        return 0
    # Options that are themselves letters, such as a figure's labels, would make a reply ambiguous.
    if sum(bool(re.fullmatch(r"\W*[A-J]\W*", option)) for option in options) > 1:
        return 0
    closing = [bool(re.search(_CLOSING, option)) for option in options]
    count = closing.index(True) if any(closing) else len(options)
    return count if count > 1 and all(closing[count:]) else 0


def shuffled_order(stem: str, options: Sequence[str], repeat: int) -> list[int]:
    """The bank position of each option as shown.

    The order depends on the question alone, so every model, rerun and subset sees the same one.
    Each repeat turns it by one place, which puts the key somewhere new.
    """
    count = movable(options)
    drawn = random.Random(digest(stem, list(options))).sample(range(count), count)
    turn = repeat % count if count else 0
    return [*drawn[turn:], *drawn[:turn], *range(count, len(options))]
