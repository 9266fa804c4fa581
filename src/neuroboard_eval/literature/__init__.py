"""Search in a folder of the user's own literature."""

from pathlib import Path
from typing import TYPE_CHECKING

from neuroboard_eval.literature.model import Found, Passage, Unreadable

if TYPE_CHECKING:
    from neuroboard_eval.literature.library import Library

__all__ = ["Found", "Passage", "Unreadable", "open_library"]


def open_library(folder: str | Path) -> "Library":
    """The folder's library. It is indexed on first use, and again when its files change."""
    from neuroboard_eval.literature.library import Library

    return Library(Path(folder).expanduser())
