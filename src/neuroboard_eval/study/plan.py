"""What a study still has to do: a job for each model and condition."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path
from uuid import uuid4

from inspect_ai.dataset import Sample
from inspect_ai.model import GenerateConfig

from neuroboard_eval.answers.vote import is_settled
from neuroboard_eval.bank import Bank
from neuroboard_eval.bank.model import digest
from neuroboard_eval.errors import UserError
from neuroboard_eval.evals.conditions import built_in
from neuroboard_eval.evals.header import StudyRecord
from neuroboard_eval.evals.paper import Paper, pilot_ids, set_paper
from neuroboard_eval.evals.reading import read_reply
from neuroboard_eval.evals.retrieval import with_passages
from neuroboard_eval.evals.sitting import Sitting
from neuroboard_eval.results.logs import Log, find_logs
from neuroboard_eval.results.prices import Price, list_price
from neuroboard_eval.results.selection import latest_rulings
from neuroboard_eval.results.setups import setup_of
from neuroboard_eval.study.memory import Memory
from neuroboard_eval.study.model import GROUPS, IN_PROCESS, Candidate, Study
from neuroboard_eval.study.settings import settings_of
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

    def requests_for(self, sample: Sample) -> int:
        """The most requests that this question still needs."""
        repeats, entry = self.sitting.repeats, self.sitting.paper.entries[str(sample.id)]
        known = self.memory.replies.get(entry.view, {})
        replies = [known[repeat] for repeat in range(repeats) if repeat in known]
        remaining = repeats - len(replies)
        if remaining and self.sitting.stop_early:
            options, schema = sample.choices or [], self.sitting.paper.condition.schema
            if is_settled([read_reply(r, options, schema).choice for r in replies], remaining):
                return 0
        return remaining

    @property
    def requests(self) -> int:
        return sum(map(self.requests_for, self.samples))


@dataclass
class ModelPlan:
    """One model's jobs. It has none if its logs are whole and current."""

    row: int
    candidate: Candidate
    settings: GenerateConfig
    price: Price | None
    jobs: list[Job]


@dataclass
class Plan:
    bank: Bank
    papers: list[Paper]
    models: list[ModelPlan]
    notes: list[str]


def make_plan(study: Study, rows: Collection[int]) -> Plan:
    """The plan for some of the study's models, given by their places in its list."""
    settings = settings_of(study)
    bank = study.load_bank()
    papers, notes = _papers(study, bank)
    logs, _ = find_logs(study.log_dir)
    models = []
    for row in rows:
        candidate = study.models[row]
        jobs = [
            job
            for paper in papers
            if candidate.images or not shows_images(paper)
            if (job := _job(study, candidate, settings[row], paper, logs))
        ]
        models.append(ModelPlan(row, candidate, settings[row], _price(study, candidate), jobs))
    return Plan(bank, papers, models, notes)


def shows_images(paper: Paper) -> bool:
    return any("pictures" in (sample.metadata or {}) for sample in paper.samples)


def _papers(study: Study, bank: Bank) -> tuple[list[Paper], list[str]]:
    only = pilot_ids(bank, study.pilot)
    papers: dict[str, Paper] = {}
    notes = []
    for experiment in study.experiments:
        names = GROUPS.get(experiment, (experiment,))
        refusals = []
        for name in (name for name in names if name not in papers):
            if name == "retrieval":
                condition = with_passages(Path(study.literature or ""), study.passages)
            else:
                condition = built_in(name, bank)
            try:
                papers[name] = set_paper(bank, condition, only)
            except UserError as refusal:
                refusals.append(refusal)
        # A group, such as the three ablations, goes ahead with the parts that the bank has.
        if len(refusals) == len(names):
            raise refusals[0]
        notes += [refusal.message for refusal in refusals]
    return list(papers.values()), notes


def _price(study: Study, candidate: Candidate) -> Price | None:
    if candidate.price:
        return Price(candidate.price.input, candidate.price.output)
    if candidate.provider in IN_PROCESS:
        return Price(0, 0)
    price = list_price(candidate.model, date.today())
    if price is None and study.budget is not None:
        raise UserError(
            f"A budget needs every model's price, and that of {candidate.model} is unknown. In the "
            "study file, give it `price: {input: 1.25, output: 10}`, in dollars a million tokens."
        )
    return price


def _job(
    study: Study, candidate: Candidate, settings: GenerateConfig, paper: Paper, logs: list[Log]
) -> Job | None:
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
    rulings = latest_rulings(logs, paper.entries)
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
