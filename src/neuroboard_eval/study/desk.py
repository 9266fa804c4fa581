"""One model's requests: tried first, paced, retried, paid for, and stopped when hopeless."""

import asyncio
from collections.abc import Callable
from math import nan
from time import monotonic

from neuroboard_eval.evals.provider import ask_provider
from neuroboard_eval.evals.replies import Reply, Request
from neuroboard_eval.study.estimate import tokens_in
from neuroboard_eval.study.ledger import Ledger
from neuroboard_eval.study.pacer import Pacer
from neuroboard_eval.study.plan import Job, ModelPlan, shows_images

_TRIAL_PATIENCE = 10  # seconds: a wrong key or name is refused well within this
_TIME_TO_LOG = 0.3
_LONGEST_WAIT = 120
_HOPELESS = 30  # questions in a row that fail
_REMEDIES = {
    "key": "The key was refused. Check it.",
    "quota": "The quota or credit is used up. Top it up, or wait for it to renew.",
    "model": "The provider does not know this model. Check its name and base URL.",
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
        announce: Callable[[str], None],
    ) -> None:
        self.plan, self.ledger, self.budget = plan, ledger, budget
        self.pacer, self.announce = pacer, announce
        self.last_error = ""
        self._halts: dict[bool, str] = {}  # by whether it holds for requests with images
        self._trials: dict[str, asyncio.Event] = {}
        self._with_images = {job.condition: shows_images(job.sitting.paper) for job in plan.jobs}
        self._failing: set[str] = set()
        self._paused_until = 0.0
        self._in_flight = dict.fromkeys(self._with_images, 0)
        self._dearest: dict[str, float] = {}

    def halt_of(self, job: Job) -> str | None:
        return self._halts.get(self._with_images[job.condition])

    async def before_question(self, job: Job, question_id: str) -> None:
        """Ends a halted job, once the replies that are on their way have been kept."""
        if reason := self.halt_of(job):
            while self._in_flight[job.condition]:
                await asyncio.sleep(0.05)
            await asyncio.sleep(_TIME_TO_LOG)
            raise Halted(reason)

    async def reply(self, job: Job, request: Request) -> Reply:
        view = request.view or ""
        if known := job.memory.replies.get(view, {}).get(request.repeat):
            await self.pacer.wait()
            return known
        # The first request goes alone, so that a wrong key or name costs one and not hundreds.
        trial = None
        if job.condition in self._trials:
            await self._trials[job.condition].wait()
        else:
            trial = self._trials[job.condition] = asyncio.Event()
            if self.budget is None:  # a budget needs to learn what a request costs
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
        changes = {"max_retries": 0, "batch": False if trial else settings.batch}
        request = request._replace(config=request.config.model_copy(update=changes))
        replies_before = self._replies()
        deadline = monotonic() + (settings.timeout or 0)
        failures = 0
        while True:
            while (pause := self._paused_until - monotonic()) > 0 and not self.halt_of(job):
                await asyncio.sleep(min(pause, 1))
            await self.pacer.wait()
            reply = await self._pay(job, request)
            if reply.stop != "failed":
                self._failing.clear()
                self.ledger.add(self.plan.row, "replies")
                return reply._replace(latency=None) if settings.batch else reply
            if self.halt_of(job):
                return reply
            failures += 1
            # A rate limit is expected to pass, so it gets twice the patience.
            allowed = (settings.max_retries or 0) * (2 if reply.status == 429 else 1)
            if reply.retry_after is None or failures > allowed or monotonic() > deadline:
                if reply.status == 429 and allowed and replies_before == self._replies():
                    reply = reply._replace(fault="quota")  # a limit that let nothing through
                self._give_up(request, reply)
                return reply
            wait = min(max(reply.retry_after, 2 ** (failures - 2)), _LONGEST_WAIT)
            if reply.status == 429:
                self._paused_until = max(self._paused_until, monotonic() + wait)
            else:
                await asyncio.sleep(wait)

    async def _pay(self, job: Job, request: Request) -> Reply:
        """One attempt, unless the model has halted or its cost could pass the budget."""
        row, price = self.plan.row, self.plan.price
        expected = self._dearest.get(job.condition, max(self._dearest.values(), default=0))
        await self._await_funds(job, expected)
        if reason := self.halt_of(job):
            return Reply(str(request.model), f"Not asked. {reason}", "failed")
        self.ledger.add(row, "committed", expected)
        try:
            reply = await ask_provider(request)
            cost = 0.0
            if reply.input_tokens is not None or reply.stop != "failed":
                read = reply.input_tokens or tokens_in(request.messages[-1].text)
                written = reply.output_tokens or tokens_in(reply.text)
                cost = price.of(read, written, reply.batch) if price else nan
                self._dearest[job.condition] = max(self._dearest.get(job.condition, 0), cost)
            self.ledger.add(row, "spent", cost)
        finally:
            self.ledger.add(row, "committed", -expected)
        return reply

    async def _await_funds(self, job: Job, expected: float) -> None:
        """Requests in flight may cost less than was set aside, so this waits before it halts."""
        while self.budget is not None and not self.halt_of(job):
            left = self.budget - self.ledger.total("spent") - expected
            if left <= 0:
                self._halt(f"The budget of ${self.budget:g} for this run is spent.")
            elif left > self.ledger.total("committed"):
                return
            await asyncio.sleep(0.05)

    def _replies(self) -> float:
        return self.ledger.get(self.plan.row, "replies")

    def _give_up(self, request: Request, reply: Reply) -> None:
        self.ledger.add(self.plan.row, "errors")
        self.last_error = reply.text
        self._failing.add(request.question_id)
        if reply.fault:
            self._halt(f"{_REMEDIES[reply.fault]} ({reply.text})", reply.fault == "images")
        elif len(self._failing) >= _HOPELESS:
            self._halt(f"{_HOPELESS} questions in a row failed. ({reply.text})")

    def _halt(self, reason: str, only_images: bool = False) -> None:
        self._halts.setdefault(True, reason)
        if not only_images:
            self._halts.setdefault(False, reason)
        self.announce(reason)
