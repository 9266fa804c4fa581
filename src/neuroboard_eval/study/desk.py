"""One model's requests: tried first, paced, retried, and stopped when hopeless."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from time import monotonic

from neuroboard_eval.evals.replies import Reply, Request
from neuroboard_eval.study.job import Job
from neuroboard_eval.study.ledger import Ledger
from neuroboard_eval.study.pacer import Pacer
from neuroboard_eval.study.plan import ModelPlan
from neuroboard_eval.study.purse import Purse

_TRIAL_PATIENCE = 10  # seconds: a wrong key or name is refused well within this
_TIME_TO_LOG = 0.3
_LONGEST_WAIT = 120
_HOPELESS = 30  # questions in a row that fail
_HOPELESS_IF_SILENT = 5  # where a server that is down or hung has not replied once
_REMEDIES = {
    "key": "The key was refused. Check it.",
    "quota": "The quota or credit is used up. Top it up, or wait for it to renew.",
    "model": "The provider is out of reach or does not know this model. Check its name and URL.",
    "images": "It takes no images. Give it `images: false` in the study file.",
}


class Halted(Exception):
    """Ends a task whose model can be asked no more."""


class Desk:
    """Every request to one model passes through here."""

    def __init__(
        self,
        plan: ModelPlan,
        ledger: Ledger,
        budget: float | None,
        pacer: Pacer,
        announce: Callable[[str, list[str]], None],
    ) -> None:
        self.plan, self.ledger, self.pacer, self.announce = plan, ledger, pacer, announce
        self._purse = Purse(plan, ledger, budget)
        self.has_begun = False
        self._paused_until = 0.0
        # Each of these is by condition.
        self._halts: dict[str, str] = {}
        self._errors: dict[str, str] = {}
        self._trials: dict[str, asyncio.Event] = {}
        self._failing: dict[str, set[str]] = defaultdict(set)
        self._in_flight: Counter[str] = Counter()

    def trouble_of(self, job: Job) -> str:
        return self._halts.get(job.condition) or self._errors.get(job.condition, "")

    async def before_question(self, job: Job, question_id: str) -> None:
        """Ends a halted job, once the replies that are on their way have been kept."""
        self.has_begun = True
        if reason := self._halts.get(job.condition):
            while self._in_flight[job.condition]:
                await asyncio.sleep(0.05)
            await asyncio.sleep(_TIME_TO_LOG)
            raise Halted(reason)

    async def reply(self, job: Job, request: Request) -> Reply:
        view = request.view or ""
        if known := job.memory.replies.get(view, {}).get(request.repeat):
            await self.pacer.wait(job.shows_images)
            return known
        # The first request goes alone, so that a wrong key or name costs one and not hundreds.
        trial = None
        if job.condition in self._trials:
            await self._trials[job.condition].wait()
        else:
            trial = self._trials[job.condition] = asyncio.Event()
            asyncio.get_running_loop().call_later(_TRIAL_PATIENCE, trial.set)
        self._in_flight[job.condition] += 1
        try:
            reply = await self._persist(job, request, trial is not None)
        finally:
            self._in_flight[job.condition] -= 1
            if trial:
                trial.set()
        if reply.stop != "failed":
            job.memory.note(view, reply._replace(repeat=request.repeat))
        return reply

    async def _persist(self, job: Job, request: Request, trial: bool) -> Reply:
        """Retries here, since Inspect's own heed no Retry-After and wait out a dead quota."""
        settings = self.plan.settings
        batch = settings.batch if settings.batch and not trial else False
        changes = {
            "batch": batch,
            # Inspect also fetches a batch's results under this, and one slip would lose them all.
            "max_retries": settings.max_retries if batch else 0,
            "temperature": settings.temperature,
            "max_tokens": settings.max_tokens,
            "attempt_timeout": settings.attempt_timeout,
        }
        request = request._replace(config=request.config.model_copy(update=changes))
        retries = 0 if batch else settings.max_retries or 0
        replies_before = self._replies()
        deadline = monotonic() + (settings.timeout or 0)
        failures = 0
        while True:
            reply = await self._attempt(job, request)
            if reply.stop != "failed":
                self._failing[job.condition].clear()
                self.ledger.add(self.plan.row, "replies")
                return reply._replace(latency=None) if settings.batch else reply
            if job.condition in self._halts:
                return reply
            if self._has_disproved(job, reply):
                reply = reply._replace(fault=None)
            failures += 1
            # A rate limit is expected to pass, and a wrong address is not.
            allowed = min(retries, 1) if reply.fault else retries * (1 + (reply.status == 429))
            if reply.retry_after is None or failures > allowed or monotonic() > deadline:
                if reply.status == 429 and allowed and replies_before == self._replies():
                    reply = reply._replace(fault="quota")  # a limit that let nothing through
                self._give_up(job, request, reply)
                return reply
            wait = min(max(reply.retry_after, 2 ** (failures - 2)), _LONGEST_WAIT)
            if reply.status == 429:
                self._paused_until = max(self._paused_until, monotonic() + wait)
            else:
                await asyncio.sleep(wait)

    async def _attempt(self, job: Job, request: Request) -> Reply:
        """One request, when the rate limit and the budget allow, unless the job has halted."""
        condition = job.condition
        while (pause := self._paused_until - monotonic()) > 0 and condition not in self._halts:
            await asyncio.sleep(min(pause, 1))
        await self.pacer.wait(job.shows_images)
        while condition not in self._halts:
            if self._purse.can_pay(condition):
                with self.pacer.heap.request():
                    return await self._purse.ask(condition, request)
            if self._purse.is_empty(condition):
                reason = f"The budget of ${self._purse.budget:g} for this run is spent."
                self._halt(self.plan.jobs, reason)
            await asyncio.sleep(0.05)
        return Reply(str(request.model), f"Not asked. {self._halts[condition]}", "failed")

    def _replies(self) -> float:
        return self.ledger.get(self.plan.row, "replies")

    def _has_disproved(self, job: Job, reply: Reply) -> bool:
        """A model that has answered exists, and one that has answered on an image takes them."""
        if reply.fault == "images":
            return not job.shows_images or bool(job.memory.replies)
        return reply.fault == "model" and self._replies() > 0

    def _give_up(self, job: Job, request: Request, reply: Reply) -> None:
        self.ledger.add(self.plan.row, "errors")
        self._errors[job.condition] = reply.text
        failing = self._failing[job.condition]
        failing.add(request.question_id)
        # A server that is down fails every condition. A refused schema or image fails one.
        is_down = reply.retry_after is not None and not job.shows_images
        hopeless = _HOPELESS_IF_SILENT if is_down and not self._replies() else _HOPELESS
        if reply.fault:
            jobs = [j for j in self.plan.jobs if j.shows_images or reply.fault != "images"]
            self._halt(jobs, f"{_REMEDIES[reply.fault]} ({reply.text})")
        elif len(failing) >= hopeless:
            reason = f"{hopeless} questions in a row failed. ({reply.text})"
            self._halt(self.plan.jobs if is_down else [job], reason)

    def _halt(self, jobs: Iterable[Job], reason: str) -> None:
        conditions = [job.condition for job in jobs]
        self._halts = dict.fromkeys(conditions, reason) | self._halts
        self.announce(reason, [] if len(self._halts) == len(self.plan.jobs) else conditions)
