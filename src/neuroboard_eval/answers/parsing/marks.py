"""The marks that stand for mentions of options.

Each mention is overwritten with a mark, so "It is B. Vitamin B12, not meningioma" has the shape
"it is ①①, not ②". The rules read shapes, and so are never misled by the words inside an option.
"""

from typing import NamedTuple

UNCLEAR = 0xFF
"""In place of an option: a letter that was not offered, or words that fit several options."""

# Marks are private-use characters: one of these two, plus the option's index.
BY_TEXT, BY_LETTER = 0xE000, 0xE100
TEXT_MARK, LETTER_MARK = "[\ue000-\ue0ff]", "[\ue100-\ue1ff]"
MARK, NO_MARK = "[\ue000-\ue1ff]", "[^\ue000-\ue1ff]"
PAD = "\ue200"
"""Follows a mark, so that a marked line is as long as the line itself."""


class Sentence(NamedTuple):
    """A sentence of a reply."""

    text: str
    shape: str
    """The text in lower case, with a mark for each mention."""


def option_of(mark: str) -> int:
    """The option that a mark stands for."""
    return ord(mark) & 0xFF


def overwrite(line: str, start: int, end: int, mark: int) -> str:
    """The line with a mark in place of a span."""
    return line[:start] + chr(mark).ljust(end - start, PAD) + line[end:]
