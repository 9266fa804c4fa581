"""What a score keeps of a question: enough for the metrics and the report, and no text."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from inspect_ai.scorer import CORRECT, INCORRECT, Score

from neuroboard_eval.answers import Ballot, Vote, vote

MISSING = "missing"
"""The score's value while a ballot is missing. Inspect would hide an unscored one from metrics."""


class Mark(NamedTuple):
    """One question's ballots and key, after any decisions by a person."""

    key: int
    ballots: tuple[Ballot, ...]
    settled: int | None = None
    """The option that a person set in place of the vote. -1 sets none."""
    unreviewed: tuple[int | None, ...] | None = None
    """The choices as the reader made them, if a person has decided on a reply or on the vote."""
    harm: str | None = None
    harm_of: int | None = None
    """The option that was rated. The rating lapses if the answer becomes another."""

    @property
    def vote(self) -> Vote:
        result = vote(self.ballots)
        if self.settled is None or result.outcome == "missing":
            return result
        if self.settled < 0:
            return result._replace(outcome="unreadable", choice=None, agreement=None)
        share = sum(b.choice == self.settled for b in self.ballots) / len(self.ballots)
        return result._replace(outcome="answered", choice=self.settled, agreement=share)

    @property
    def value(self) -> str:
        result = self.vote
        if result.outcome == "missing":
            return MISSING
        return CORRECT if result.choice == self.key else INCORRECT

    def as_metadata(self) -> dict[str, Any]:
        """Each ballot has an entry of its own, since a log's summaries drop any value over 1 kB."""
        fields = _filled(self._asdict())
        del fields["ballots"]
        for number, ballot in enumerate(self.ballots, 1):
            fields[f"ballot_{number}"] = _filled(ballot._asdict())
        return fields

    @classmethod
    def of(cls, score: Score) -> "Mark":
        """The mark that a score keeps."""
        fields = score.metadata or {}
        ballots: list[Ballot] = []
        while ballot := fields.get(f"ballot_{len(ballots) + 1}"):
            ballots.append(Ballot(**ballot))
        unreviewed = tuple(fields["unreviewed"]) if "unreviewed" in fields else None
        harm = fields.get("harm"), fields.get("harm_of")
        mark = cls(fields["key"], tuple(ballots), fields.get("settled"), unreviewed, *harm)
        if score.value in (CORRECT, INCORRECT) and mark.value not in (score.value, MISSING):
            # Inspect's own score editing changes the value, and leaves the metadata as it was.
            settled = mark.key if score.value == CORRECT else -1
            return mark._replace(settled=settled, unreviewed=mark.choices_as_read)
        return mark

    @property
    def as_read(self) -> "Mark":
        """The mark as it stood before anyone decided on its replies or its vote."""
        pairs = zip(self.ballots, self.choices_as_read, strict=True)
        return Mark(self.key, tuple(ballot._replace(choice=choice) for ballot, choice in pairs))

    @property
    def choices_as_read(self) -> tuple[int | None, ...]:
        return self.unreviewed or tuple(ballot.choice for ballot in self.ballots)


def pool(epochs: Sequence[Mark]) -> Mark:
    """One mark for a question that ran in several epochs: more ballots, and still one answer."""
    if len(epochs) == 1:
        return epochs[0]
    reviewed = any(mark.unreviewed for mark in epochs)
    return Mark(
        key=epochs[0].key,
        ballots=tuple(ballot for mark in epochs for ballot in mark.ballots),
        settled=next((mark.settled for mark in epochs if mark.settled is not None), None),
        unreviewed=tuple(c for m in epochs for c in m.choices_as_read) if reviewed else None,
        harm=next((mark.harm for mark in epochs if mark.harm), None),
        harm_of=next((mark.harm_of for mark in epochs if mark.harm), None),
    )


NEVER_CAST = Ballot("", "missing")


def _filled(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value is not None}
