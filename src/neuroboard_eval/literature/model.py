"""What a library holds and gives."""

from typing import NamedTuple


class Passage(NamedTuple):
    file: str
    """Relative to the folder, with forward slashes."""
    page: int | None
    """The PDF's own page, from 1. Other files have none."""
    text: str


class Found(NamedTuple):
    passages: list[Passage]
    """Best first."""
    held_back: int
    """Passages passed over because they reproduce the question or give its answer."""


class Unreadable(NamedTuple):
    """A file that is not searched, or only in part."""

    file: str
    reason: str
