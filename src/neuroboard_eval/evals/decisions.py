"""What people decided about one sample.

Decisions live in the sample's metadata and the scorer applies them, so scoring again keeps them.
`decisions["signed"]` says who made each, why and when. `ruling` is apart and holds no free text,
because a log's summaries drop any value over 1 kB and the report reads it there.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

from neuroboard_eval.answers import Outcome


class Ruling(NamedTuple):
    """A decision on the question itself. It holds for every model, in every log of the folder."""

    at: str
    """When, in ISO format and UTC. The latest ruling stands."""
    key_was: int
    """The bank's key at the time. If the bank's key changes later, the bank's stands."""
    key: int | None = None
    withdrawn: bool = False

    def key_for(self, banks_key: int) -> int:
        return self.key if self.key is not None and banks_key == self.key_was else banks_key


class Decisions(NamedTuple):
    """The content of a sample's `decisions` and `ruling` metadata."""

    readings: Mapping[str, int | Outcome] = {}
    """By ballot number from "1": the option that the reply chose, or why it chose none."""
    settled: int | None = None
    """The answer in place of the vote. -1 is none."""
    harm: str | None = None
    harm_of: int | None = None
    """The option that `harm` rates."""
    ruling: Ruling | None = None

    @classmethod
    def of(cls, metadata: Mapping[str, Any]) -> "Decisions":
        decided = metadata.get("decisions") or {}
        return cls(
            decided.get("readings", {}),
            decided.get("settled"),
            decided.get("harm"),
            decided.get("harm_of"),
            Ruling(**metadata["ruling"]) if metadata.get("ruling") else None,
        )
