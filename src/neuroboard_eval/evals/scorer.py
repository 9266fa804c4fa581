"""The one scorer: read each reply, vote, and compare with the key."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from inspect_ai.scorer import Score, Scorer, Target, scorer
from inspect_ai.solver import TaskState

from neuroboard_eval.answers import LETTERS, Reading
from neuroboard_eval.errors import UserError
from neuroboard_eval.evals.decisions import Decisions
from neuroboard_eval.evals.marks import Mark
from neuroboard_eval.evals.metrics import exam_metrics
from neuroboard_eval.evals.reading import as_ballot, read_reply
from neuroboard_eval.evals.replies import Reply, from_output, replies_in

_QUOTE_LENGTH = 80


@scorer(metrics=[exam_metrics()])
def voted_choice() -> Scorer:
    """Score the option that most of a sample's replies chose.

    After another solver than `ask_voters`, the model's output is the only ballot.
    """

    async def score(state: TaskState, target: Target) -> Score:
        options = [choice.value for choice in state.choices]
        replies = replies_in(state.messages) or [from_output(str(state.model), state.output)]
        return score_replies(replies, options, _key(state, target, options), state.metadata)

    return score


# A log names its scorer without the package, and bare `inspect score` looks that name up. Inspect
# puts no package before the name of a callable from the standard library.
scorer(metrics=[exam_metrics()], name="voted_choice")(partial(voted_choice))


def score_replies(
    replies: Sequence[Reply], options: Sequence[str], key: int, metadata: Mapping[str, Any]
) -> Score:
    """The score of one sample, given the bank's key and the sample's metadata."""
    decisions = Decisions.of(metadata)
    as_read = [read_reply(reply, options, bool(metadata.get("schema"))) for reply in replies]
    readings = [
        _decided(decisions.readings.get(str(number)), reading)
        for number, reading in enumerate(as_read, 1)
    ]
    reviewed = readings != as_read or decisions.settled is not None
    pairs = list(zip(replies, readings, strict=True))
    mark = Mark(
        key=decisions.ruling.key_for(key) if decisions.ruling else key,
        ballots=tuple(as_ballot(*pair, metadata.get("passages")) for pair in pairs),
        settled=decisions.settled,
        unreviewed=tuple(reading.choice for reading in as_read) if reviewed else None,
        harm=decisions.harm,
        harm_of=decisions.harm_of,
    )
    result = mark.vote
    withdrawn = decisions.ruling is not None and decisions.ruling.withdrawn
    # A voter's first request has the run's settings; later ones may have had more room.
    sent = {
        f"sent:{reply.voter}": reply.sent for reply in reversed(replies) if reply.sent is not None
    }
    return Score(
        value=float("nan") if withdrawn else mark.value,
        answer=result.outcome if result.choice is None else LETTERS[result.choice],
        explanation=_explain(pairs, mark),
        metadata=mark.as_metadata() | sent,
    )


def _key(state: TaskState, target: Target, options: list[str]) -> int:
    letters, given = list(LETTERS[: len(options)]), list(target)
    if len(given) == 1 and given[0].strip().upper() in letters:
        return letters.index(given[0].strip().upper())
    if len(given) == 1 and options.count(given[0]) == 1:
        return options.index(given[0])
    raise UserError(f"Sample {state.sample_id} needs the letter of one choice as its target.")


def _decided(decision: Any, reading: Reading) -> Reading:
    if decision is None or reading.outcome == "missing":
        return reading
    if isinstance(decision, int):
        return Reading(decision, "answered", "review", "")
    return Reading(None, decision, "review", "")


def _explain(pairs: Sequence[tuple[Reply, Reading]], mark: Mark) -> str:
    """The vote and each reading, as the viewer shows them."""
    result = mark.vote
    if result.choice is None:
        verdict = f"No answer: {result.outcome}"
    else:
        votes = sum(ballot.choice == result.choice for ballot in mark.ballots)
        verdict = f"Vote: {LETTERS[result.choice]}, {votes} of {len(mark.ballots)}"
    if mark.settled is not None:
        verdict += ", settled in review"
    elif result.tie:
        verdict += ", a tie that goes to the earliest voter"
    lines = [f"{verdict}. Key: {LETTERS[mark.key]}.", ""]
    for number, (reply, reading) in enumerate(pairs, 1):
        read = reading.outcome if reading.choice is None else LETTERS[reading.choice]
        # The viewer renders Markdown, and a code span keeps a model's words as text.
        words = " ".join(reading.evidence[:_QUOTE_LENGTH].replace("`", "'").split())
        quote = f": `{words}`" if words else ""
        lines.append(f"{number}. {reply.voter}: {read} ({reading.rule}{quote})")
    return "\n".join(lines)
