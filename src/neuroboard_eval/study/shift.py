"""One worker's models, run to the end through Inspect's `eval_set`."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from inspect_ai import Task, eval, eval_set
from inspect_ai.log import EvalLog
from inspect_ai.model import GenerateConfig, Model
from inspect_ai.util import AdaptiveConcurrency

from neuroboard_eval.errors import UserError
from neuroboard_eval.evals.replies import Reply, Request
from neuroboard_eval.results.logs import find_logs
from neuroboard_eval.study.desk import Desk
from neuroboard_eval.study.job import Job
from neuroboard_eval.study.ledger import Ledger
from neuroboard_eval.study.model import Study
from neuroboard_eval.study.pacer import Pacer
from neuroboard_eval.study.plan import make_plan
from neuroboard_eval.study.settings import connect

# Inspect lowers this by itself when a provider signals a rate limit.
_CONNECTIONS = AdaptiveConcurrency(min=2, start=40, max=100)
_IMAGES_AT_ONCE = 18  # each request in flight holds several copies of its image


def work(study: Study, rows: Sequence[int], scratch: Path, report: Callable[..., None]) -> None:
    """Writes the logs that these models lack, and reports what is still missing."""
    plan = make_plan(study, rows)
    ledger, pacer = Ledger(scratch, len(study.models)), Pacer()
    tasks: list[Task] = []
    desks: list[Desk] = []
    unreachable: dict[int, str] = {}
    for its in plan.models:
        announce = partial(_announce, report, its.row)
        desk = Desk(its, ledger, study.budget, pacer, announce)
        desks.append(desk)
        requests = sum(job.requests for job in its.jobs)
        ledger.add(its.row, "planned", requests)
        try:
            model = connect(its.candidate, asking=requests > 0) if its.jobs else None
        except UserError as error:
            announce(unreachable.setdefault(its.row, error.message), [])
        else:
            tasks += [_task(job, desk, model, scratch) for job in its.jobs]
    report(planned=list(rows), notes=plan.notes)

    logs: list[EvalLog] = []
    with suppress(KeyboardInterrupt):
        logs = _evaluate(tasks, study.log_dir, desks) if tasks else []
    if len(logs) < len(tasks):  # an interrupted `eval_set` returns none, not even the whole ones
        logs = _logs_of(tasks, study.log_dir)
    ended = {log.eval.task_version: log for log in logs}
    for desk in desks:
        gaps = []
        for job in desk.plan.jobs:
            log = ended.get(job.version)
            if log and log.status == "success":
                job.finish()
                continue
            missing = sum(job.requests_for(sample) > 0 for sample in job.samples)
            reason = unreachable.get(desk.plan.row) or desk.trouble_of(job)
            if not reason and log and log.error and log.status == "error":
                reason = log.error.message
            gaps.append([job.condition, missing, len(job.samples), reason])
        report(row=desk.plan.row, gaps=gaps)


def _announce(report: Callable[..., None], row: int, reason: str, only: list[str]) -> None:
    report(row=row, halted=reason, only=only)


def _task(job: Job, desk: Desk, model: Model | None, scratch: Path) -> Task:
    async def from_study(request: Request) -> Reply:
        return await desk.reply(job, request)

    settings = desk.plan.settings
    task = job.sitting.task(
        name=f"neuroboard_eval/{job.condition}",
        model=model,
        settings=GenerateConfig(adaptive_connections=_CONNECTIONS).merge(settings),
        source=from_study,
        image_cache=str(scratch),
        version=job.version,
        before_question=partial(desk.before_question, job),
    )
    if not settings.batch:
        requests = _IMAGES_AT_ONCE if job.shows_images else _CONNECTIONS.max
        requests = min(requests, settings.max_connections or requests)
        task.max_samples = requests // job.sitting.repeats + 2
    return task


def _evaluate(tasks: list[Task], log_dir: str, desks: list[Desk]) -> list[EvalLog]:
    options: dict[str, Any] = {
        "log_dir": log_dir,
        "model": None,
        "max_tasks": 2 * len(desks),
        "log_realtime": False,  # the journal does its job
        # Each flush copies the whole log, and holds up replies for as long as its samples take.
        "log_buffer": min(max(max(len(task.dataset) for task in tasks) // 40, 20), 100),
        "log_format": "eval",
        "score_display": False,
        "ctl_server": False,
        "display": "none",
        "log_level": "error",
    }
    try:
        return eval_set(
            tasks, log_dir_allow_dirty=True, retry_attempts=1, retry_immediate=False, **options
        )[1]
    except Exception:
        # Before and after its tasks, `eval_set` reads every log in the folder. It fails on one
        # that is damaged, or that another worker is just writing.
        if not any(desk.has_begun for desk in desks):
            return list(eval(tasks, **options))
        logs = _logs_of(tasks, log_dir)
        if sum(log.status != "started" for log in logs) < len(tasks):
            raise
        return logs


def _logs_of(tasks: list[Task], log_dir: str) -> list[EvalLog]:
    """The newest log of each task that has one."""
    newest = {log.inspect.eval.task_version: log.inspect for log in find_logs(log_dir)[0][::-1]}
    return [newest[task.version] for task in tasks if task.version in newest]
