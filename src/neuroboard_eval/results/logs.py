"""Finding our logs in a folder, and reading their marks."""

from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property, partial
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from inspect_ai.log import (
    EvalLog,
    EvalSampleSummary,
    list_eval_logs,
    read_eval_log,
    read_eval_log_sample_summaries,
)
from inspect_ai.scorer import Score
from pydantic import ValidationError

from neuroboard_eval.errors import UserError
from neuroboard_eval.evals.decisions import Ruling
from neuroboard_eval.evals.header import FORMAT, METADATA_KEY, Header
from neuroboard_eval.evals.marks import NEVER_CAST, Mark, pool
from neuroboard_eval.results.model import LeftOut
from neuroboard_eval.results.setups import Setup, setup_of

SCORER = "voted_choice"
DAMAGED = "It is damaged, or is not an Inspect log."
T = TypeVar("T")
_Scored = tuple[Score, dict[str, Any]]


class Answer(NamedTuple):
    """One question in one log, over all its epochs."""

    mark: Mark
    metadata: dict[str, Any]
    """The sample's."""
    sent: dict[str, dict[str, Any]]
    ruling: Ruling | None
    epochs: tuple[int, ...]
    """Those that were scored."""


@dataclass(eq=False)
class Log:
    """One model under one condition. Only the header is read until `answers` is asked for."""

    location: str
    inspect: EvalLog
    header: Header

    @property
    def name(self) -> str:
        return file_name(self.location)

    @property
    def system(self) -> str:
        """The model's full name, or the name of an ensemble or a recorded system."""
        model = self.inspect.eval.model
        return model if self.header.kind == "model" else model.partition("/")[2]

    @cached_property
    def setup(self) -> Setup:
        if self.header.kind == "recorded":
            # Keeps it apart from a model of the same name that was really asked.
            return (("source", "recorded"),)
        spec = self.inspect.eval
        config = spec.model_generate_config.merge(self.inspect.plan.config)
        return setup_of(config, spec.model_args, self.header.own_prompt, self.header.members)

    @property
    def began(self) -> datetime:
        return datetime.fromisoformat(self.inspect.eval.created)

    @property
    def finished(self) -> bool:
        """Whether every question was tried. Some may still be missing."""
        return self.inspect.status in ("success", "error") and self.inspect.results is not None

    @property
    def epochs(self) -> int:
        return self.inspect.eval.config.epochs or 1

    @cached_property
    def planned(self) -> set[str]:
        return {str(id) for id in self.inspect.eval.dataset.sample_ids or ()}

    @cached_property
    def answers(self) -> dict[str, Answer]:
        """By question id, from the log's summaries, which are far quicker to read than samples."""
        epochs: dict[str, dict[int, _Scored]] = defaultdict(dict)
        for summary in sorted(self._summaries(), key=lambda s: s.epoch):
            if name := our_score_name(summary.scores):
                score = (summary.scores or {})[name]
                epochs[str(summary.id)][summary.epoch] = score, summary.metadata
        return {id: self._answer(scored) for id, scored in epochs.items()}

    @property
    def is_json(self) -> bool:
        """Inspect caches the parts of a JSON log, and would give them again after a rewrite."""
        return self.location.endswith(".json")

    def _summaries(self) -> list[EvalSampleSummary]:
        try:
            if self.is_json:
                return [sample.summary() for sample in read_eval_log(self.location).samples or ()]
            return _patiently(partial(read_eval_log_sample_summaries, self.location))
        except FileNotFoundError:
            return []  # a running study has just replaced it with a whole one
        except Exception as error:
            raise UserError(f"{self.name} is damaged. Move it out of the log folder.") from error

    def _answer(self, scored: dict[int, _Scored]) -> Answer:
        score, metadata = scored[min(scored)]
        marks = [Mark.of(score) for score, _ in scored.values()]
        marks += [Mark(marks[0].key, (NEVER_CAST,))] * (self.epochs - len(marks))
        sent = {
            name.removeprefix("sent:"): settings
            for name, settings in (score.metadata or {}).items()
            if name.startswith("sent:")
        }
        ruling = Ruling(**metadata["ruling"]) if metadata.get("ruling") else None
        return Answer(pool(marks), metadata, sent, ruling, tuple(scored))


def _patiently(read: Callable[[], T]) -> T:
    """A read fails if a running study swaps in the log's next version just then."""
    for _ in range(2):
        with suppress(Exception):
            return read()
    return read()


def our_score_name(scores: dict[str, Score] | None) -> str | None:
    """The latest of our scores: `inspect score --action append` adds one under a numbered name."""
    return next((name for name in reversed(scores or {}) if SCORER in name), None)


def file_name(location: str) -> str:
    return location.replace("\\", "/").rpartition("/")[2]


def as_location(log_dir: str | Path) -> str:
    """A folder as Inspect takes it: a URL as it is, and a path made absolute."""
    return str(log_dir) if "://" in str(log_dir) else str(Path(log_dir).expanduser().resolve())


def find_logs(log_dir: str | Path) -> tuple[list[Log], list[LeftOut]]:
    """Our logs in a folder and those below it, newest first, and the other logs there."""
    logs: dict[str, Log] = {}
    others: list[LeftOut] = []
    for info in sorted(list_eval_logs(as_location(log_dir)), key=lambda info: info.mtime or 0):
        name = file_name(info.name)
        try:
            inspect = _patiently(partial(read_eval_log, info.name, header_only=True))
        except FileNotFoundError:
            continue
        except Exception:
            others.append(LeftOut(name, DAMAGED))
            continue
        stored = (inspect.eval.metadata or {}).get(METADATA_KEY)
        if not isinstance(stored, dict):
            others.append(LeftOut(name, "It is not from a neuroboard-eval task."))
            continue
        if stored.get("format", 0) > FORMAT:
            raise UserError(f"{name} is from a newer neuroboard-eval. Upgrade to read it.")
        try:
            header = Header.model_validate(stored)
        except ValidationError:
            others.append(LeftOut(name, DAMAGED))
            continue
        # `inspect score` can write a copy beside a log. The one changed last stands.
        if copy := logs.get(inspect.eval.eval_id):
            others.append(LeftOut(copy.name, f"Superseded by its later copy, {name}."))
        logs[inspect.eval.eval_id] = Log(info.name, inspect, header)
    newest_first = sorted(
        logs.values(), key=lambda log: (log.began, log.header.made, log.name), reverse=True
    )
    return newest_first, others
