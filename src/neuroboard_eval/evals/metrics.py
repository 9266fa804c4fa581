"""A log's own metrics, counted as the report counts."""

from collections import Counter, defaultdict
from math import nan

from inspect_ai.scorer import Metric, SampleScore, Value, metric

from neuroboard_eval.answers.wilson import wilson
from neuroboard_eval.evals.marks import Mark, pool


# Unreduced, because Inspect's reducers vote on right or wrong and not on the option.
@metric(scores="unreduced")
def exam_metrics() -> Metric:
    """Accuracy with its Wilson interval, and what stands behind it. The question is the unit."""

    def compute(scores: list[SampleScore]) -> Value:
        epochs: dict[str, list[Mark]] = defaultdict(list)
        for sample in scores:
            epochs[str(sample.sample_id)].append(Mark.of(sample.score))
        marks = [pool(marks) for marks in epochs.values()]
        votes = [(mark, mark.vote) for mark in marks]
        voted = [(mark, vote) for mark, vote in votes if vote.outcome != "missing"]
        correct = sum(vote.choice == mark.key for mark, vote in voted)
        low, high = wilson(correct, len(voted))
        outcomes = Counter(ballot.outcome for mark, _ in voted for ballot in mark.ballots)
        unanimous = [vote.unanimous for _, vote in voted if vote.unanimous is not None]
        single = sum(
            sum(ballot.choice == mark.key for ballot in mark.ballots) / len(mark.ballots)
            for mark, _ in voted
        )
        return {
            "accuracy": _share(correct, len(voted)),
            "ci_low": low,
            "ci_high": high,
            "n": len(voted),
            "missing": len(marks) - len(voted),
            "correct": correct,
            **{
                outcome: _share(outcomes[outcome], outcomes.total())
                for outcome in ("unreadable", "refused", "truncated", "abstained")
            },
            **({"consistency": _share(sum(unanimous), len(unanimous))} if unanimous else {}),
            "ties": sum(vote.tie for _, vote in voted),
            "answered_accuracy": _share(correct, sum(v.choice is not None for _, v in voted)),
            "ballot_accuracy": _share(single, len(voted)),
        }

    return compute


def _share(count: float, total: int) -> float:
    return count / total if total else nan
