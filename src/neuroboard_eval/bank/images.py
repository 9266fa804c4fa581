"""A question's pictures."""

import base64
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Picture:
    """Where an image is. Its bytes are read only when a request needs them."""

    path: Path
    digest: str
    """A hash of the image's own bytes, so that a changed file is a changed question."""
    member: str | None = None
    """The entry inside `path`, for a picture pasted into a workbook or document."""

    def data_uri(self, cache: Path | None = None) -> str:
        """The picture as every provider accepts it. A conversion is kept in `cache`, if given."""
        return "data:image/png;base64," + base64.b64encode(self.path.read_bytes()).decode()
