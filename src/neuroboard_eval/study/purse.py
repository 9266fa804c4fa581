"""One model's spending, against a budget that all of a run's processes share."""

from collections import Counter
from math import nan

from neuroboard_eval.evals.provider import ask_provider
from neuroboard_eval.evals.replies import Reply, Request
from neuroboard_eval.study.estimate import tokens_in
from neuroboard_eval.study.ledger import Ledger
from neuroboard_eval.study.plan import ModelPlan


class Purse:
    """Sets aside, for each request in flight, the cost of the dearest reply so far."""

    def __init__(self, plan: ModelPlan, ledger: Ledger, budget: float | None) -> None:
        self._row, self._price, self._ledger, self.budget = plan.row, plan.price, ledger, budget
        self._dearest: dict[str, float] = {}
        self._in_flight: Counter[str] = Counter()

    def is_empty(self, condition: str) -> bool:
        return self.budget is not None and self._left(condition) <= 0

    def can_pay(self, condition: str) -> bool:
        """False is worth waiting on: requests in flight may cost less than was set aside."""
        if self.budget is None:
            return True
        if condition not in self._dearest and self._in_flight[condition]:
            return False  # one at a time, until a reply has shown what they cost
        return self._left(condition) > self._ledger.total("committed")

    async def ask(self, condition: str, request: Request) -> Reply:
        expected = self._expected(condition)
        self._ledger.add(self._row, "committed", expected)
        self._in_flight[condition] += 1
        try:
            reply = await ask_provider(request)
            self._charge(condition, request, reply)
        finally:
            self._in_flight[condition] -= 1
            self._ledger.add(self._row, "committed", -expected)
        return reply

    def _charge(self, condition: str, request: Request, reply: Reply) -> None:
        if reply.input_tokens is None and reply.stop == "failed":
            return
        read = reply.input_tokens or tokens_in(request.messages[-1].text)
        written = reply.output_tokens or tokens_in(reply.text)
        cost = self._price.of(read, written, reply.batch) if self._price else nan
        self._ledger.add(self._row, "spent", cost)
        if reply.stop != "content_filter":  # which says nothing of what an answer costs
            self._dearest[condition] = max(self._dearest.get(condition, 0), cost)

    def _expected(self, condition: str) -> float:
        return self._dearest.get(condition, max(self._dearest.values(), default=0))

    def _left(self, condition: str) -> float:
        return (self.budget or 0) - self._ledger.total("spent") - self._expected(condition)
