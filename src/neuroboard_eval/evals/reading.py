"""From a reply to a ballot."""

import re
from collections.abc import Sequence

from neuroboard_eval.answers import (
    LETTERS,
    Ballot,
    Reading,
    read_answer,
    read_citations,
    read_confidence,
)
from neuroboard_eval.evals.replies import Reply


def read_reply(reply: Reply, options: Sequence[str], schema: bool = False) -> Reading:
    """What the reply chose, in the bank's own order of options."""
    if reply.stop == "failed":
        return Reading(None, "missing", "failed request", "")
    if reply.stop == "content_filter":
        return Reading(None, "refused", "content filter", "")
    order = reply.order or range(len(options))
    # The schema asks for a letter, so there "B" is no blood group.
    strict = schema and re.fullmatch(r'\s*\{\s*"answer"\s*:\s*"([A-J])"\s*\}\s*', reply.text)
    if strict and strict[1] in LETTERS[: len(options)]:
        reading = Reading(LETTERS.index(strict[1]), "answered", "schema", strict[1])
    else:
        shown = [options[index] for index in order]
        reading = read_answer(reply.text, shown, truncated=reply.stop == "max_tokens")
    return reading if reading.choice is None else reading._replace(choice=order[reading.choice])


def as_ballot(reply: Reply, reading: Reading, passages: int | None = None) -> Ballot:
    """The reply without its text. `passages` is how many it was given to cite."""
    if reading.outcome == "missing":
        return Ballot(
            reply.voter,
            "missing",
            input_tokens=reply.input_tokens,
            output_tokens=reply.output_tokens,
        )
    choice = reading.choice
    cited = None if passages is None else read_citations(reply.text)
    return Ballot(
        voter=reply.voter,
        outcome=reading.outcome,
        choice=choice,
        position=reply.order.index(choice) if reply.order and choice is not None else choice,
        rule=reading.rule,
        confidence=read_confidence(reply.text),
        latency=reply.latency,
        input_tokens=reply.input_tokens,
        output_tokens=reply.output_tokens,
        characters=len(reply.text),
        served=reply.served,
        batch=reply.batch,
        citations=None if cited is None else len(cited),
        valid_citations=None if cited is None else sum(0 < n <= (passages or 0) for n in cited),
    )
