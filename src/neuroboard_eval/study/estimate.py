"""What a study would ask and cost, worked out before anything is sent."""

from dataclasses import dataclass
from urllib.parse import urlsplit

from neuroboard_eval.errors import UserError
from neuroboard_eval.study.model import IN_PROCESS
from neuroboard_eval.study.plan import ModelPlan
from neuroboard_eval.study.settings import connect

# Tokens at the low and the high end. The high end allows for hidden reasoning, which any model of
# unknown make may do.
_IMAGE = (250, 1600)
_REPLY = (10, 2000)
_WORKING = (200, 3000)
_PROMPT_SPREAD = (0.8, 1.3)
_STARTED_BY_INSPECT = ("vllm", "sglang")


@dataclass(frozen=True)
class Estimate:
    """One model's share of a run."""

    name: str
    requests: int
    """At most, where repeats stop early."""
    cost: tuple[float, float] | None
    service: str
    problem: str | None
    """Why it cannot be asked, such as a missing key."""


def tokens_in(text: str) -> int:
    return len(text.encode(errors="replace")) // 4 + 1


def estimate(plan: ModelPlan) -> Estimate:
    requests = sum(job.requests for job in plan.jobs)
    service, problem = _service(plan) if requests else ("none", None)
    cost = (_cost(plan, 0), _cost(plan, 1)) if plan.price or not requests else None
    return Estimate(plan.candidate.name, requests, cost, service, problem)


def _cost(plan: ModelPlan, end: int) -> float:
    read = written = 0.0
    for job in plan.jobs:
        sitting = job.sitting
        template = sitting.header.template
        reply = (_WORKING if job.condition == "chain_of_thought" else _REPLY)[end]
        reply = min(reply, plan.settings.max_tokens or reply)
        spared = (sitting.repeats - 1) // 2 if sitting.stop_early and end == 0 else 0
        for sample in job.samples:
            count = max(job.requests_for(sample) - spared, 0)
            text = "\n".join([template, str(sample.input), *(sample.choices or ())])
            images = len((sample.metadata or {}).get("pictures", ()))
            read += count * (tokens_in(text) * _PROMPT_SPREAD[end] + images * _IMAGE[end])
            written += count * reply
    return plan.price.of(read, written, bool(plan.settings.batch)) if plan.price else 0


def _service(plan: ModelPlan) -> tuple[str, str | None]:
    """Who would receive the questions, and what stands in the way."""
    candidate = plan.candidate
    if candidate.provider in IN_PROCESS:
        return "this computer", None
    url, problem = candidate.base_url, None
    # Connecting to these could start a server and load a model.
    if candidate.provider not in _STARTED_BY_INSPECT:
        try:
            api = connect(candidate).api
            url = api.base_url or str(getattr(getattr(api, "client", None), "base_url", ""))
        except UserError as error:
            problem = error.message
    service = candidate.model.removeprefix("openai-api/").partition("/")[0]
    host = urlsplit(url or "").hostname
    return f"{service} ({host})" if host else service, problem
