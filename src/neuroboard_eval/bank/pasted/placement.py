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
    order: tuple[float, ...]
    member: str = ""
    framing: Framing = AS_STORED
    fault: str | None = None


def home_row(row: int, offset: float, height: float, row_height: float) -> int:
    """The row of a picture whose top is `offset` below the top of `row`.

    A picture placed by hand often pokes into the row above its own.
    """
    inside = row_height - offset
    return row + 1 if inside < min(row_height, height) / 2 else row
