"""Replies that are already paid for, from earlier logs and from the journal."""

import json
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from inspect_ai.log import read_eval_log

from neuroboard_eval.evals.header import Header
from neuroboard_eval.evals.replies import Reply, replies_in
from neuroboard_eval.results.logs import Answer, Log


class Memory:
    """One model's replies under one condition, found by what was shown and not by question id.

    Each new reply goes to a journal at once, so a killed run loses only requests in flight. That
    costs one small write, where Inspect's real-time log costs a sixth of a request's CPU.
    """

    def __init__(self, journal: Path) -> None:
        self.journal = journal
        self.replies: dict[str, dict[int, Reply]] = {}
        self.decisions: dict[str, dict[str, Any]] = {}

    def recall(self, logs: Iterable[Log], views: Collection[str], header: Header) -> None:
        """Gathers the replies to these views. The first of `logs` to have one wins."""
        for log in logs:
            if any(self._adds(answer, views) for answer in log.answers.values()):
                self._read(log, views, header)
        for view, reply in self._journalled():
            self._keep(view, reply)

    def note(self, view: str, reply: Reply) -> None:
        self._keep(view, reply)
        with self.journal.open("a", encoding="ascii") as file:
            file.write(_line(view, reply))

    def trim_journal(self, is_needed: Callable[[str, int], bool]) -> None:
        """Keeps only the replies whose view and repeat are needed."""
        if kept := [_line(view, r) for view, r in self._journalled() if is_needed(view, r.repeat)]:
            trimmed = self.journal.with_suffix(".new")
            trimmed.write_text("".join(kept), encoding="ascii")
            trimmed.replace(self.journal)
        else:
            self.journal.unlink(missing_ok=True)

    def _journalled(self) -> Iterator[tuple[str, Reply]]:
        with suppress(FileNotFoundError), self.journal.open("rb") as lines:
            for line in lines:
                # A kill can cut the last line short. That request is asked again.
                with suppress(ValueError):
                    view, fields = json.loads(line)
                    yield view, Reply(**fields)

    def _adds(self, answer: Answer, views: Collection[str]) -> bool:
        view = answer.metadata["view"]
        cast = sum(ballot.outcome != "missing" for ballot in answer.mark.ballots)
        return view in views and cast > len(self.replies.get(view, ()))

    def _read(self, log: Log, views: Collection[str], header: Header) -> None:
        whole = read_eval_log(log.location, exclude_fields={"events", "attachments", "store"})
        voting = log.header.repeats * log.epochs, log.header.stop_early
        same_vote = voting == (header.repeats, header.stop_early)
        fresh = set(views) - self.replies.keys()
        for sample in whole.samples or ():
            view, answer = sample.metadata.get("view", ""), log.answers.get(str(sample.id))
            if view not in views:
                continue
            replies = replies_in(sample.messages)
            for reply in replies:
                self._keep(view, reply)
            if view in fresh:
                settled = answer.mark.settled if answer and same_vote else None
                self._carry(view, sample.metadata.get("decisions", {}), replies, settled)

    def _carry(
        self, view: str, decided: dict[str, Any], replies: list[Reply], settled: int | None
    ) -> None:
        """Keeps what people decided. A settled vote lapses when other ballots join it."""
        if not decided and settled is None:
            return
        kept = self.decisions.setdefault(view, {"readings": {}, "signed": {}})
        signed = decided.get("signed", {})
        # Epochs number their replies from 1 each, and become repeats of one sample.
        for number, reading in decided.get("readings", {}).items():
            now = replies[int(number) - 1].repeat + 1
            kept["readings"][str(now)] = reading
            kept["signed"][f"reply {now}"] = signed.get(f"reply {number}", {})
        kept |= {name: decided[name] for name in ("harm", "harm_of") if name in decided}
        if settled is not None:
            kept["settled"] = settled
        slots = [slot for slot in signed if not slot.startswith("reply")]
        kept["signed"] |= {s: signed[s] for s in slots if s != "vote" or settled is not None}

    def _keep(self, view: str, reply: Reply) -> None:
        if reply.stop != "failed":
            self.replies.setdefault(view, {}).setdefault(reply.repeat, reply)


def _line(view: str, reply: Reply) -> str:
    return "\n" + json.dumps([view, reply._asdict()])
