"""The answers that count in a folder of logs, with their text."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from inspect_ai.log import EvalSample, read_eval_log, read_eval_log_samples_by_id

from neuroboard_eval.answers import Ballot
from neuroboard_eval.evals.marks import Mark
from neuroboard_eval.evals.replies import Reply, from_output, replies_in
from neuroboard_eval.results.logs import SCORER, Log, our_score_name
from neuroboard_eval.results.selection import Selection

Wanted = Callable[[str, Log], bool]
"""Whether a question's answer in a log is worth reading, judged from its summary."""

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


def read_cases(selection: Selection, wanted: Wanted) -> dict[str, list[Case]]:
    """By question id. The first of each has the stem that is best to show."""
    holders = defaultdict(list)
    for series in selection.series:
        for id, log in series.sources.items():
            if log:
                holders[id].append(log)
    to_read = defaultdict(list)
    for id, logs in holders.items():
        logs.sort(key=lambda log: log.header.condition not in _WHOLE_STEM)
        if needed := [log for log in logs if wanted(id, log)]:
            for log in {logs[0], *needed}:
                to_read[log].append(id)
    found = {(log, case.id): case for log, ids in to_read.items() for case in _cases_in(log, ids)}
    cases = {id: [found[log, id] for log in holders[id] if (log, id) in found] for id in holders}
    return {id: its for id, its in cases.items() if its}


def _samples(log: Log, ids: list[str]) -> list[EvalSample]:
    places = [(id, epoch) for id in ids for epoch in log.answers[id].epochs]
    if log.is_json:
        held = {(str(s.id), s.epoch): s for s in read_eval_log(log.location).samples or ()}
        return [held[place] for place in places]
    # Skipping a field slows the reading, and is worth it only to keep images out of memory.
    heavy = any("pictures" in log.answers[id].metadata for id in ids)
    skipped = {"events", "attachments"} if heavy else None
    return read_eval_log_samples_by_id(log.location, places, exclude_fields=skipped)


def _cases_in(log: Log, ids: list[str]) -> Iterator[Case]:
    cases: dict[str, Case] = {}
    for sample in _samples(log, ids):
        id, name = str(sample.id), our_score_name(sample.scores) or SCORER
        case = cases.setdefault(id, Case(log, id, str(sample.input), sample.choices or [], [], {}))
        pairs = zip(replies_of(sample), Mark.of((sample.scores or {})[name]).ballots, strict=False)
        case.casts.extend(Cast(sample.epoch, n, *pair) for n, pair in enumerate(pairs, 1))
        case.signed[sample.epoch] = sample.metadata.get("decisions", {}).get("signed", {})
    yield from cases.values()
