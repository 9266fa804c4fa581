"""Replies that are already paid for, from earlier logs and from the journal."""

import json
from collections.abc import Collection, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from inspect_ai.log import read_eval_log

from neuroboard_eval.evals.replies import Reply, replies_in
from neuroboard_eval.results.logs import Log


class Memory:
    """One model's replies under one condition, found by what was shown and not by question id.

    Each new reply goes to a journal at once, so a killed run loses only requests in flight. That
    costs one small write, where Inspect's real-time log costs a sixth of a request's CPU.
    """

    def __init__(self, journal: Path) -> None:
        self.journal = journal
        self.replies: dict[str, dict[int, Reply]] = {}
        self.decisions: dict[str, dict[str, Any]] = {}

    def recall(self, logs: Iterable[Log], views: Collection[str]) -> None:
        """Gathers the replies to these views. The first of `logs` to have one wins."""
        for log in logs:
            if any(
                self._adds(answer.metadata["view"], views, log, id)
                for id, answer in log.answers.items()
            ):
                self._read(log, views)
        with suppress(FileNotFoundError), self.journal.open("rb") as lines:
            for line in lines:
                # A kill can cut the last line short. That request is asked again.
                with suppress(ValueError):
                    view, fields = json.loads(line)
                    self._keep(view, Reply(**fields))

    def note(self, view: str, reply: Reply) -> None:
        self._keep(view, reply)
        with self.journal.open("a", encoding="ascii") as file:
            file.write("\n" + json.dumps([view, reply._asdict()]))

    def forget_journal(self) -> None:
        """For when a whole log holds everything in it."""
        self.journal.unlink(missing_ok=True)

    def _adds(self, view: str, views: Collection[str], log: Log, id: str) -> bool:
        cast = sum(ballot.outcome != "missing" for ballot in log.answers[id].mark.ballots)
        return view in views and cast > len(self.replies.get(view, ()))

    def _read(self, log: Log, views: Collection[str]) -> None:
        whole = read_eval_log(log.location, exclude_fields={"events", "attachments", "store"})
        for sample in whole.samples or ():
            view = sample.metadata.get("view", "")
            if view not in views:
                continue
            if view not in self.replies and sample.epoch == 1 and "decisions" in sample.metadata:
                self.decisions[view] = sample.metadata["decisions"]
            for reply in replies_in(sample.messages):
                self._keep(view, reply)

    def _keep(self, view: str, reply: Reply) -> None:
        if reply.stop != "failed":
            self.replies.setdefault(view, {}).setdefault(reply.repeat, reply)
