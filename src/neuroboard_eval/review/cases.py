"""The answers that count in a folder of logs, with their text."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from inspect_ai.log import EvalSample, read_eval_log

from neuroboard_eval.answers import Ballot
from neuroboard_eval.evals.marks import Mark
from neuroboard_eval.evals.replies import Reply, from_output, replies_in
from neuroboard_eval.results.logs import Log, our_score_name
from neuroboard_eval.results.selection import Selection

# These show the whole stem and nothing else.
_WHOLE_STEM = ("text", "multimodal", "shuffled", "chain_of_thought", "confidence", "schema")


class Cast(NamedTuple):
    """One reply, and its place in its sample."""

    epoch: int
    number: int
    reply: Reply
    ballot: Ballot


class Case(NamedTuple):
    """One question in one log, over all its epochs."""

    log: Log
    id: str
    stem: str
    options: list[str]
    casts: list[Cast]
    signed: dict[int, dict[str, Any]]
    """For each epoch, the decisions made so far."""

    @property
    def mark(self) -> Mark:
        return self.log.answers[self.id].mark


def replies_of(sample: EvalSample) -> list[Reply]:
    """A sample's replies, as the scorer finds them."""
    return replies_in(sample.messages) or [from_output(sample.output.model, sample.output)]


def read_cases(selection: Selection) -> dict[str, list[Case]]:
    """By question id. The first of each has the stem that is best to show."""
    wanted: dict[Log, set[str]] = defaultdict(set)
    for series in selection.series:
        for id, log in series.sources.items():
            if log:
                wanted[log].add(id)
    cases = defaultdict(list)
    for log in sorted(wanted, key=lambda log: log.header.condition not in _WHOLE_STEM):
        for case in _cases_in(log, wanted[log]):
            cases[case.id].append(case)
    return dict(cases)


def _cases_in(log: Log, ids: set[str]) -> Iterator[Case]:
    cases: dict[str, Case] = {}
    light = read_eval_log(log.location, exclude_fields={"events", "attachments", "store"})
    for sample in sorted(light.samples or (), key=lambda sample: sample.epoch):
        id, name = str(sample.id), our_score_name(sample.scores)
        if id not in ids or not name:
            continue
        case = cases.setdefault(id, Case(log, id, str(sample.input), sample.choices or [], [], {}))
        pairs = zip(replies_of(sample), Mark.of((sample.scores or {})[name]).ballots, strict=False)
        case.casts.extend(Cast(sample.epoch, n, *pair) for n, pair in enumerate(pairs, 1))
        case.signed[sample.epoch] = sample.metadata.get("decisions", {}).get("signed", {})
    yield from cases.values()
