"""What a study still has to do: a job for each model and condition."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from inspect_ai.model import GenerateConfig

from neuroboard_eval.bank import Bank
from neuroboard_eval.errors import UserError
from neuroboard_eval.evals.conditions import built_in
from neuroboard_eval.evals.paper import Paper, pilot_ids, set_paper
from neuroboard_eval.evals.retrieval import with_passages
from neuroboard_eval.results.logs import DAMAGED, find_logs
from neuroboard_eval.results.prices import Price, list_price
from neuroboard_eval.study.job import Job, job_for
from neuroboard_eval.study.model import GROUPS, IN_PROCESS, Candidate, Study
from neuroboard_eval.study.settings import settings_of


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
    # Every model's, so that no worker spends while another refuses the budget.
    prices = [_price(study, candidate) for candidate in study.models]
    logs, others = find_logs(study.log_dir)
    notes += [f"{other.log}. {other.reason}" for other in others if other.reason == DAMAGED]
    models = []
    for row in rows:
        candidate = study.models[row]
        jobs = [
            job
            for paper in papers
            if candidate.images or not paper.shows_images
            if (job := job_for(study, candidate, settings[row], paper, logs))
        ]
        models.append(ModelPlan(row, candidate, settings[row], prices[row], jobs))
    return Plan(bank, papers, models, notes)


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
