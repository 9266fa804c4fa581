"""Putting checked decisions into the logs."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import UTC, datetime
from getpass import getuser

from inspect_ai.log import EvalLog, EvalSample, ProvenanceData, read_eval_log

from neuroboard_eval.evals.decisions import Ruling
from neuroboard_eval.results.logs import Log
from neuroboard_eval.results.selection import Selection
from neuroboard_eval.results.writing import save
from neuroboard_eval.review.matters import Place
from neuroboard_eval.review.rewrite import adopt_outside_edit, decide, score_again, signature
from neuroboard_eval.review.sheets import KEEP, NO_ANSWER, UNDO, WITHDRAW
from neuroboard_eval.review.verdicts import Verdict


def apply_verdicts(verdicts: Sequence[Verdict], selection: Selection) -> tuple[set[str], int]:
    """Returns the codes of the decisions that were new somewhere, and how many logs were written.

    Each log is replaced whole and a decision that it has already is passed over, so applying again
    finishes what a crash broke off.
    """
    by_log: dict[Log, dict[str, list[tuple[Place, Verdict]]]] = defaultdict(
        lambda: defaultdict(list)
    )
    for verdict in verdicts:
        for place in verdict.matter.places:
            by_log[place.log][place.id].append((place, verdict))
    now = datetime.now(UTC)
    new: set[str] = set()
    written = 0
    for log, by_id in by_log.items():
        whole = read_eval_log(log.location)
        entered = [
            verdict.matter.code
            for sample in whole.samples or ()
            for place, verdict in by_id.get(str(sample.id), ())
            if place.epoch in (None, sample.epoch)
            and sample.scores
            and _enter(whole, sample, place.slot, verdict, selection, now)
        ]
        if entered:
            save(whole, log.location)
            new.update(entered)
            written += 1
    return new, written


def _enter(
    log: EvalLog,
    sample: EvalSample,
    slot: str,
    verdict: Verdict,
    selection: Selection,
    now: datetime,
) -> bool:
    adopt_outside_edit(sample)
    made = ProvenanceData(
        timestamp=now,
        author=verdict.by or getuser(),
        reason=verdict.why or None,
        metadata={"about": slot, "decision": verdict.decision},
    )
    signed = signature(verdict.decision, made)
    ruling = None
    if slot == "key":
        banks_key = selection.questions[str(sample.id)].key
        ruling = Ruling(signed["at"], banks_key, verdict.option, verdict.decision == WITHDRAW)
    if _has(sample, slot, verdict, ruling):
        return False
    if ruling:
        sample.metadata["ruling"] = ruling._asdict()
    decide(sample, slot, _value(verdict), None if verdict.decision == UNDO else signed)
    return score_again(log, sample, made, always=True)


def _has(sample: EvalSample, slot: str, verdict: Verdict, ruling: Ruling | None) -> bool:
    decisions = sample.metadata.get("decisions", {})
    held = decisions.get("signed", {}).get(slot)
    if held is None or verdict.decision == UNDO:
        return held is None and verdict.decision == UNDO
    if ruling and {**sample.metadata.get("ruling", {}), "at": ruling.at} != ruling._asdict():
        return False
    if slot == "harm" and decisions.get("harm_of") != verdict.matter.wrong:
        return False
    same = (held["decision"], held["why"]) == (verdict.decision, verdict.why)
    return same and verdict.by in ("", held["by"])


def _value(verdict: Verdict) -> int | str | None:
    """As `evals.decisions.Decisions` has it."""
    if verdict.decision in (KEEP, UNDO):
        return None
    if verdict.matter.kind == "harm":
        return verdict.matter.wrong
    if verdict.option is not None:
        return verdict.option
    return -1 if verdict.decision == NO_ANSWER else verdict.decision
