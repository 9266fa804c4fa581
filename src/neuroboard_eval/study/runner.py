"""Running a study in worker processes, and watching them.

This process leaves Inspect to its workers, so that they start at once.
"""

import json
import os
import subprocess
import sys
import threading
from collections.abc import Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path
from queue import Empty, SimpleQueue
from time import monotonic
from typing import Any, NamedTuple

from neuroboard_eval.errors import UserError
from neuroboard_eval.study.file import nearest
from neuroboard_eval.study.ledger import Ledger
from neuroboard_eval.study.model import IN_PROCESS, Study
from neuroboard_eval.study.progress import Progress
from neuroboard_eval.study.workspace import claim

_MOST_WORKERS = 4  # each holds about 300 MB of libraries
_TIME_TO_STOP = 20


class Gap(NamedTuple):
    """What one model still lacks under one condition."""

    model: str
    condition: str
    missing: int
    questions: int
    reason: str


@dataclass
class Outcome:
    """How a run ended."""

    replies: int = 0
    gaps: tuple[Gap, ...] = ()
    unaccounted: tuple[str, ...] = ()
    """Models whose worker was stopped before it could say what they lack."""
    interrupted: bool = False

    @property
    def complete(self) -> bool:
        return not self.gaps and not self.unaccounted


def rows_of(study: Study, only: Sequence[str] = ()) -> list[int]:
    """The places in the study's list of the models with these names, or of all."""
    known = [name for candidate in study.models for name in (candidate.name, candidate.model)]
    for name in only:
        if name not in known:
            raise UserError(f"The study has no model `{name}`. {nearest(name, known)}")
    return [row for row, c in enumerate(study.models) if not only or {c.name, c.model} & {*only}]


def run_study(study: Study, only: Sequence[str] = ()) -> Outcome:
    """Asks what the logs lack, of all the study's models or of those named in `only`."""
    rows = rows_of(study, only)
    with (
        claim(study.log_dir, (study.models[row].model for row in rows)) as scratch,
        closing(Ledger(scratch, len(study.models), create=True)) as ledger,
        Progress({row: study.models[row].name for row in rows}, ledger) as progress,
    ):
        news: SimpleQueue[dict[str, Any]] = SimpleQueue()
        workers = [_Worker(study, share, scratch, news) for share in _shares(study, rows)]
        try:
            gaps, interrupted = _watch(workers, news, progress)
        finally:
            for worker in workers:
                worker.end()
        return Outcome(
            int(ledger.total("replies")),
            tuple(Gap(study.models[row].name, *gap) for row in rows for gap in gaps.get(row, ())),
            tuple(study.models[row].name for row in rows if row not in gaps),
            interrupted,
        )


def _shares(study: Study, rows: list[int]) -> list[list[int]]:
    """Models that compute in our process get their own, so they delay no other's replies."""
    here = [row for row in rows if study.models[row].provider in IN_PROCESS]
    remote = [row for row in rows if row not in here]
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    count = min(cores or 1, _MOST_WORKERS)
    return [share for share in (here, *(remote[start::count] for start in range(count))) if share]


def _watch(
    workers: list["_Worker"], news: "SimpleQueue[dict[str, Any]]", progress: Progress
) -> tuple[dict[int, list[Any]], bool]:
    gaps: dict[int, list[Any]] = {}
    running, deadline = len(workers), None
    while running and (deadline is None or monotonic() < deadline):
        try:
            progress.refresh()
            match news.get(timeout=0.25):
                case {"refusal": message}:
                    raise UserError(message)
                case {"planned": rows, "notes": notes}:
                    progress.begin(rows, notes)
                case {"row": row, "halted": reason, "only": conditions}:
                    progress.halt(row, reason, conditions)
                case {"row": row, "gaps": found}:
                    gaps[row] = found
                case {"ended": crash}:
                    running -= 1
                    if crash and deadline is None:
                        progress.say(f"A worker stopped unexpectedly: {crash}")
        except Empty:
            pass
        except KeyboardInterrupt:
            if deadline:
                break
            deadline = monotonic() + _TIME_TO_STOP
            progress.say("Stopping. Every reply so far is kept.")
            for worker in workers:
                worker.tell("stop")
    return gaps, deadline is not None


class _Worker:
    def __init__(
        self, study: Study, rows: list[int], scratch: Path, news: "SimpleQueue[dict[str, Any]]"
    ) -> None:
        self._errors = scratch / f"worker-{rows[0]}.txt"
        with self._errors.open("wb") as errors:
            self._process = subprocess.Popen(
                # -P: a user's own `datasets` folder or `json.py` must not shadow a library.
                [sys.executable, "-P", "-m", "neuroboard_eval.study.worker"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=errors,
                # Ctrl-C reaches this process alone, which passes it on once.
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )
        self.tell({"study": study.model_dump(mode="json"), "rows": rows, "scratch": str(scratch)})
        threading.Thread(target=self._listen, args=(news,), daemon=True).start()

    def tell(self, message: object) -> None:
        assert self._process.stdin
        with suppress(OSError):
            self._process.stdin.write(json.dumps(message).encode() + b"\n")
            self._process.stdin.flush()

    def end(self) -> None:
        self._process.kill()
        self._process.wait()
        assert self._process.stdin
        with suppress(OSError):
            self._process.stdin.close()

    def _listen(self, news: "SimpleQueue[dict[str, Any]]") -> None:
        assert self._process.stdout
        with self._process.stdout as lines:
            for line in lines:
                with suppress(ValueError):  # a line that a kill cut short
                    news.put(json.loads(line))
        crash = None
        if status := self._process.wait():
            crash = f"exit status {status}"
            with suppress(OSError, IndexError):
                crash = self._errors.read_text("utf-8", "replace").strip().splitlines()[-1]
        news.put({"ended": crash})
