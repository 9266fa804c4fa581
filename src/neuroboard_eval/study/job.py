"""One model under one condition: what its logs hold, and what is left to ask."""

from dataclasses import dataclass, replace
from functools import cached_property
from uuid import uuid4

from inspect_ai.dataset import Sample
from inspect_ai.model import GenerateConfig

from neuroboard_eval.answers.vote import is_settled
from neuroboard_eval.bank.model import digest
from neuroboard_eval.evals.header import StudyRecord
from neuroboard_eval.evals.paper import Paper
from neuroboard_eval.evals.reading import read_reply
from neuroboard_eval.evals.sitting import Sitting
from neuroboard_eval.results.logs import Log
from neuroboard_eval.results.selection import latest_rulings
from neuroboard_eval.results.setups import setup_of
from neuroboard_eval.study.memory import Memory
from neuroboard_eval.study.model import Candidate, Study
from neuroboard_eval.study.workspace import workspace


@dataclass
class Job:
    """One log that is yet to be written."""

    sitting: Sitting
    memory: Memory
    version: str
    """The task's. `eval_set` goes on with the last log if this is that log's."""

    @property
    def condition(self) -> str:
        return self.sitting.paper.condition.name

    @property
    def samples(self) -> list[Sample]:
        return self.sitting.paper.samples

    @cached_property
    def shows_images(self) -> bool:
        return self.sitting.paper.shows_images

    @property
    def requests(self) -> int:
        return sum(map(self.requests_for, self.samples))

    def requests_for(self, sample: Sample) -> int:
        """The most requests that this question still needs."""
        known = self.memory.replies.get(self._view(sample), {})
        return sum(repeat not in known for repeat in range(self._ballots(sample)))

    def finish(self) -> None:
        """For when the log is whole. Replies outside a pilot or its repeats stay in the journal."""
        logged = {entry.view: 0 for entry in self.sitting.paper.entries.values()}
        logged |= {self._view(sample): self._ballots(sample) for sample in self.samples}
        self.memory.trim_journal(lambda view, repeat: view in logged and repeat >= logged[view])

    def _view(self, sample: Sample) -> str:
        return self.sitting.paper.entries[str(sample.id)].view

    def _ballots(self, sample: Sample) -> int:
        """The most that the solver will take. Stopping early, it reads them in their order."""
        repeats, known = self.sitting.repeats, self.memory.replies.get(self._view(sample), {})
        options, schema = sample.choices or [], self.sitting.paper.condition.schema
        choices: list[int | None] = []
        while self.sitting.stop_early and len(choices) < repeats and len(choices) in known:
            choices.append(read_reply(known[len(choices)], options, schema).choice)
            if is_settled(choices, repeats - len(choices)):
                return len(choices)
        return repeats


def job_for(
    study: Study, candidate: Candidate, settings: GenerateConfig, paper: Paper, logs: list[Log]
) -> Job | None:
    """None if the newest log is whole and current."""
    record = StudyRecord(
        display=candidate.name,
        price=(candidate.price.input, candidate.price.output) if candidate.price else None,
        ensembles={name: tuple(members) for name, members in study.ensembles.items()},
        residents=study.residents,
    )
    sitting = Sitting(
        paper, study.repeats, study.template, stop_early=study.stop_early, study=record
    )
    header = sitting.header
    setup = setup_of(settings, candidate.args, header.own_prompt)
    its = [log for log in logs if (log.system, log.header.kind) == (candidate.model, "model")]
    earlier = [log for log in its if (log.setup, log.header.condition) == (setup, header.condition)]
    last = earlier[0] if earlier else None
    ids = {str(sample.id) for sample in paper.samples}

    # The report follows the newest log, so ours is written again if that one says otherwise.
    named = next((log for log in its if log.header.study == record), None)
    current = (
        last is not None
        and last.header.same_as(header)
        and logs[0].header.bank.fingerprint == header.bank.fingerprint
        and named is not None
        and named.setup == setup
    )
    if current and last and last.inspect.status == "success" and last.planned >= ids:
        return None
    resumed = last if current and last and last.planned == ids else None

    name = digest(candidate.model, setup, header.condition)
    memory = Memory(workspace(study.log_dir) / f"{name}.jsonl")
    memory.recall(earlier, {paper.entries[id].view for id in ids}, header)
    version = str(resumed.inspect.eval.task_version) if resumed else f"1-{uuid4().hex[:16]}"
    return Job(replace(sitting, paper=_with_decisions(paper, memory, logs)), memory, version)


def _with_decisions(paper: Paper, memory: Memory, logs: list[Log]) -> Paper:
    """The paper with what people decided in review, so that a new log keeps it."""
    # Another job may be writing a log that has not ended, and reading it then can fail.
    ended = [log for log in logs if log.inspect.status != "started"]
    rulings = latest_rulings(ended, paper.entries)
    samples = []
    for sample in paper.samples:
        id = str(sample.id)
        decided = {
            "decisions": memory.decisions.get(paper.entries[id].view),
            "ruling": rulings[id]._asdict() if id in rulings else None,
        }
        if kept := {name: value for name, value in decided.items() if value}:
            sample = sample.model_copy(update={"metadata": (sample.metadata or {}) | kept})
        samples.append(sample)
    return replace(paper, samples=samples)
