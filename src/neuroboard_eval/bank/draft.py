"""What a reader hands to the checker: questions as typed, with what is wrong with them so far."""

import re
import unicodedata
from dataclasses import dataclass, field
from typing import NamedTuple

from neuroboard_eval.bank.images import Picture

LETTERS = "ABCDEFGHIJ"
SAYS_YES = ("yes", "y", "true", "x")
"""An image cell that only says that there is one."""
Pasted = dict[tuple[str, int], list[tuple[int, Picture | str]]]
"""By sheet and row, from left to right: a column from 0, and its picture or why it is unusable."""
PICTURED_OPTIONS = (
    "A picture is among the options, which can only be text. Move it to the question. If the "
    "options are pictures, paste one picture there that shows them all, with their letters."
)


class Problem(NamedTuple):
    place: str
    """Such as `row 7`. Empty for the file as a whole."""
    message: str
    """What is wrong, and the remedy."""


@dataclass(slots=True)
class Draft:
    place: str
    stem: str = ""
    options: list[str] = field(default_factory=list)
    keys: dict[str, str] = field(default_factory=dict)
    """The key as typed, by where it was found. Some banks give it both as a letter and as text."""
    fields: dict[str, str] = field(default_factory=dict)
    """The optional columns that are filled, by their documented names."""
    labels: dict[str, str] = field(default_factory=dict)
    pictures: list[Picture] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    answer: int | None = None
    first_number: int | None = None
    """Where the options carry numbers in place of letters: that of the first."""


@dataclass
class Reading:
    drafts: list[Draft] = field(default_factory=list)
    errors: list[Problem] = field(default_factory=list)
    """Faults that leaving out some questions would not mend."""
    warnings: list[Problem] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """How the file was understood."""


def clean(text: str) -> str:
    """The text with accents composed, one kind of space, and nothing invisible."""
    if text.isascii() and text.replace("\n", "").isprintable():
        return text
    text = re.sub("\r\n?|[\v\f\x85\u2028\u2029]", "\n", text)
    text = re.sub("\x1b\\[[0-9;]*m", "", text)
    text = re.sub("[\0-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u2060\ufeff]", "", text)
    text = re.sub("[\ud800-\udfff]", "\ufffd", re.sub("[\xa0\u2007\u202f]", " ", text))
    return unicodedata.normalize("NFC", text).strip()


def fold(text: str) -> str:
    """The text without the differences that a reader would not count: case, spacing, quotes."""
    folded = " ".join(text.casefold().split())
    if not folded.isascii():
        for fancy, plain in _PLAIN_PUNCTUATION:
            folded = folded.replace(fancy, plain)
    return folded


def is_blank(text: str) -> bool:
    """Whether an optional cell only says that it has nothing. Never asked of an option."""
    return len(text) < 6 and text.lower() in _BLANKS


def quoted(text: str) -> str:
    """The start of a user's text, for a message."""
    line = " ".join(clean(text[:200]).split())
    return f'"{line}"' if len(line) <= 50 else f'"{line[:47]}..."'


_PLAIN_PUNCTUATION = tuple(zip("‘’“”–—−", "''\"\"---", strict=True))
_BLANKS = frozenset(
    ("", "-", "--", "–", "—", "n/a", "na", "#n/a", "nan", "none", "null", "?", "tbd")
)
