"""What one voter said about one question, without any of its text."""

from typing import Literal, NamedTuple

LETTERS = "ABCDEFGHIJ"

Outcome = Literal["answered", "unreadable", "refused", "truncated", "abstained", "missing"]
"""`missing` is a failed request. The others are replies, and all but `answered` choose nothing."""


class Ballot(NamedTuple):
    """One reply, reduced to what the vote and the report need."""

    voter: str
    outcome: Outcome
    choice: int | None = None
    """The option, counted from 0 in the bank's own order."""
    position: int | None = None
    """Where the voter saw that option. It differs from `choice` only if options were reordered."""
    rule: str | None = None
    """The reader's rule that decided, or `review` where a person did."""
    confidence: float | None = None
    """The voter's stated confidence, from 0 to 1."""
    latency: float | None = None
    """Seconds. Empty for cache hits, batches and answers recorded without a time."""
    input_tokens: int | None = None
    output_tokens: int | None = None
    """Hidden reasoning included."""
    characters: int | None = None
    served: str | None = None
    """The model version that the provider named."""
    citations: int | None = None
    """Passages that the reply cites, under retrieval."""
    valid_citations: int | None = None
    """Those of them that were really given."""
    batch: bool | None = None
    """Whether it was asked in a provider's half-price batch."""
