"""Where a picture is on a sheet."""

from typing import NamedTuple

from neuroboard_eval.bank.images.framing import AS_STORED, Framing

LINKED = "The picture is only a link to a file or web address. Paste the picture itself."
DRAWN_OVER = (
    "A shape, such as an arrow, is drawn over the picture, and models would not see it. "
    "Paste a screenshot of both instead."
)


class Placement(NamedTuple):
    """One picture on a sheet."""

    sheet: str
    row: int
    column: int
    """From 0."""
    order: tuple[float, ...]
    """Among the pictures of one cell."""
    member: str = ""
    framing: Framing = AS_STORED
    fault: str | None = None


def home(index: int, offset: float, size: float, room: float) -> int:
    """The row or column of a picture that starts `offset` into the one at `index`, of size `room`.

    A picture placed by hand often pokes into the row above its own, or the column to its left.
    """
    return index + 1 if room - offset < min(room, size) / 2 else index
