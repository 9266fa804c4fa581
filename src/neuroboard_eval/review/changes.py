"""What a rewriting of logs did to the results."""

from collections.abc import Sequence
from typing import NamedTuple

from neuroboard_eval.answers import LETTERS
from neuroboard_eval.results.selection import Selection

_SHOWN = 10


class Standing(NamedTuple):
    """The results at one moment."""

    keys: dict[str, str]
    """For each question, its key's letter or `withdrawn`."""
    right: dict[tuple[str, str], dict[str, bool]]
    """For each model and condition, the questions that count."""

    @classmethod
    def of(cls, selection: Selection) -> "Standing":
        keys = {id: LETTERS[selection.key(id)] for id in selection.questions}
        keys |= {id: "withdrawn" for id, ruling in selection.rulings.items() if ruling.withdrawn}
        right = {}
        for series in selection.series:
            votes = {id: log.answers[id].mark.vote for id, log in series.sources.items() if log}
            right[series.model, series.logs[0].header.condition] = {
                id: vote.choice == selection.key(id)
                for id, vote in votes.items()
                if vote.outcome != "missing" and keys[id] != "withdrawn"
            }
        return cls(keys, right)


class Changes(NamedTuple):
    outcomes: int
    """Answers that went from right to wrong, or from wrong to right."""
    logs: int
    """Those rewritten."""
    lines: list[str]
    """The changes in words."""


def changes(before: Standing, after: Standing, logs: int, notes: Sequence[str]) -> Changes:
    lines = list(notes)
    for id, key in after.keys.items():
        if (was := before.keys.get(id, key)) != key:
            what = f"key {was} is now {key}" if len(was + key) == 2 else f"restored, with key {key}"
            lines.append(f"Question {id}: {key if key == 'withdrawn' else what}.")
    outcomes = 0
    for (model, condition), now in after.right.items():
        then = before.right.get((model, condition), {})
        outcomes += sum(then.get(id, right) != right for id, right in now.items())
        if now != then:
            lines.append(f"{model}, {condition}: {_score(then)} before, {_score(now)} after.")
    return Changes(outcomes, logs, lines)


def _score(right: dict[str, bool]) -> str:
    return f"{sum(right.values())} of {len(right)}"


def some(ids: Sequence[str]) -> str:
    more = f" and {len(ids) - _SHOWN} more" if len(ids) > _SHOWN else ""
    return ", ".join(ids[:_SHOWN]) + more
