"""Changing a sample's decisions, and its score with them."""

import json
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock
from inspect_ai.log import EvalLog, EvalSample, ProvenanceData, edit_score
from inspect_ai.scorer import Score, ScoreEdit

from neuroboard_eval.answers import LETTERS
from neuroboard_eval.errors import UserError
from neuroboard_eval.evals.marks import Mark
from neuroboard_eval.evals.scorer import score_replies
from neuroboard_eval.results.logs import SCORER, our_score_name
from neuroboard_eval.review.cases import replies_of
from neuroboard_eval.review.sheets import NO_ANSWER

_SCORED = {"value", "answer", "explanation", "metadata"}


@contextmanager
def in_turn(log_dir: str | Path) -> Iterator[None]:
    """Two people who rewrite a folder's logs at once would otherwise undo each other's work."""
    with ExitStack() as stack:
        if "://" not in str(log_dir):
            lock = Path(log_dir).expanduser() / ".neuroboard" / "review.lock"
            try:
                lock.parent.mkdir(mode=0o700, exist_ok=True)
                stack.enter_context(FileLock(lock))
            except OSError as error:
                raise UserError(f"Cannot write to {log_dir}: {error.strerror}.") from error
        yield


def decide(
    sample: EvalSample, slot: str, value: object, signature: Mapping[str, Any] | None
) -> None:
    """Keep a decision in a sample's metadata. Without a signature, take it back."""
    decisions = sample.metadata.setdefault("decisions", {})
    _put(decisions.setdefault("signed", {}), slot, signature)
    if slot.startswith("reply"):
        _put(decisions.setdefault("readings", {}), slot.removeprefix("reply "), value)
    elif slot == "vote":
        _put(decisions, "settled", value)
    elif slot == "harm":
        _put(decisions, "harm", signature and signature["decision"])
        _put(decisions, "harm_of", value)


def _put(mapping: dict[str, Any], name: str, value: object) -> None:
    if value is None:
        mapping.pop(name, None)
    else:
        mapping[name] = value


def adopt_outside_edit(sample: EvalSample) -> bool:
    """Make a decision of a score that someone edited with Inspect alone, so that it lasts."""
    name = our_score_name(sample.scores)
    if not name:
        return False
    score = (sample.scores or {})[name]
    settled = Mark.of(score).settled
    if settled is None or settled == (score.metadata or {}).get("settled"):
        return False
    made = score.history[-1].provenance if score.history else None
    made = made or ProvenanceData(author="unknown")
    decide(sample, "vote", settled, signature(NO_ANSWER if settled < 0 else LETTERS[settled], made))
    return True


def signature(decision: str, made: ProvenanceData) -> dict[str, Any]:
    """Who decided what, why and when. `inspect score` can erase a score's history, but not this."""
    at = made.timestamp.isoformat(timespec="microseconds")
    return {"decision": decision, "by": made.author, "why": made.reason or "", "at": at}


def score_again(log: EvalLog, sample: EvalSample, made: ProvenanceData, always: bool) -> bool:
    """Bring a sample's scores up to date. `always` records an edit that changes no score."""
    key = LETTERS.index(str(sample.target))
    score = score_replies(replies_of(sample), sample.choices or [], key, sample.metadata)
    scores = sample.scores or {}
    names = [name for name in scores if SCORER in name] or [SCORER]
    if not always and names[-1] in scores and _content(scores[names[-1]]) == _content(score):
        return False
    for name in names:
        edit = ScoreEdit(**score.model_dump(include=_SCORED), provenance=made)
        edit_score(log, sample.id, name, edit, recompute_metrics=False, epoch=sample.epoch)
    return True


def _content(score: Score) -> str:
    return json.dumps(score.model_dump(include=_SCORED), sort_keys=True)
