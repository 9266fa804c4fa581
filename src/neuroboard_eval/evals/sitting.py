"""A paper and its voters, put together as an Inspect task."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Literal

from inspect_ai import Task
from inspect_ai.dataset import MemoryDataset, Sample
from inspect_ai.log import EvalSpec
from inspect_ai.model import GenerateConfig, Model
from pydantic import JsonValue

from neuroboard_eval.bank.model import digest
from neuroboard_eval.errors import UserError
from neuroboard_eval.evals import prompts
from neuroboard_eval.evals.header import Header, StudyRecord
from neuroboard_eval.evals.paper import Paper
from neuroboard_eval.evals.provider import ATTEMPT_TIMEOUT
from neuroboard_eval.evals.replies import Source
from neuroboard_eval.evals.scorer import voted_choice
from neuroboard_eval.evals.solver import ask_voters

# Inspect alone retries for ever. Four retries wait about a minute, the span of most rate limits.
DEFAULTS = GenerateConfig(
    temperature=0, max_retries=4, attempt_timeout=ATTEMPT_TIMEOUT, timeout=900
)


@dataclass(frozen=True)
class Sitting:
    """How a paper is put to one model, one ensemble or one recorded system."""

    paper: Paper
    repeats: int = 3
    template: str | None = None
    members: Sequence[str | Model] = ()
    kind: Literal["model", "recorded", "ensemble"] = "model"
    stop_early: bool = False
    study: StudyRecord | None = None

    @property
    def header(self) -> Header:
        condition = self.paper.condition
        return Header(
            kind=self.kind,
            members=tuple(map(str, self.members)),
            condition=condition.name,
            baseline=condition.baseline,
            facts=dict(condition.facts),
            repeats=self.repeats,
            stop_early=self.stop_early,
            template=condition.template or self.template or prompts.ANSWER_ONLY,
            own_prompt=digest(self.template)[:6] if self.template else None,
            bank=self.paper.bank,
            study=self.study,
            questions=self.paper.entries,
        )

    def task(
        self,
        *,
        name: str | None = None,
        model: Model | None = None,
        settings: GenerateConfig | None = None,
        source: Source | None = None,
        image_cache: str | None = None,
        version: str | None = None,
        before_question: Callable[[str], Awaitable[None]] | None = None,
    ) -> Task:
        """The task. Its version follows the questions, so `eval_set` reuses no edited one."""
        header, condition = self.header, self.paper.condition
        return Task(
            name=name,
            display_name=condition.name,
            version=version or f"{header.format}-{digest(header.questions)}",
            dataset=MemoryDataset(list(self.paper.samples), name=header.bank.name),
            solver=ask_voters(
                repeats=self.repeats,
                members=list(self.members),
                template=header.template,
                shuffle=condition.shuffle,
                schema=condition.schema,
                stop_early=self.stop_early,
                source=source,
                image_cache=image_cache,
            ),
            scorer=voted_choice(),
            model=model,
            config=DEFAULTS.merge(settings or GenerateConfig()),
            # Every question is tried and scored, and a log with a missing one is not a success.
            continue_on_fail=True,
            score_on_error=True,
            early_stopping=_Invigilator(header, before_question),
            metadata=header.as_metadata(),
        )


@dataclass
class _Invigilator:
    """Inspect's early-stopping protocol, which alone lets a task see its log and end itself."""

    header: Header
    before_question: Callable[[str], Awaitable[None]] | None

    async def start_task(self, task: EvalSpec, samples: list[Sample], epochs: int) -> str:
        # `inspect eval-retry` keeps the old log's metadata, and would reuse its answers by id.
        logged = Header.of(task.metadata)
        if logged and logged.questions != self.header.questions:
            raise UserError(
                f"{self.header.bank.name} has changed since this log began, so it cannot be "
                "retried. `neuroboard run` on the same folder asks only what is new or edited."
            )
        return "none"

    async def schedule_sample(self, id: str | int, epoch: int) -> None:
        if self.before_question:
            await self.before_question(str(id))

    async def complete_sample(self, id: str | int, epoch: int, scores: object) -> None:
        return None

    async def complete_task(self) -> dict[str, JsonValue]:
        return {}
