"""How often the intervals cover the truth, and how often the tests find what is not there.

    python benchmarks/simulation.py [--studies 2000]

Each line draws that many seeded studies with a known truth and analyses them with the report's own
code. Intervals should cover 95% of the time and tests should err at most 5% of the time.
"""

import argparse

import numpy as np
import pandas as pd
from scipy.special import ndtr, ndtri

from neuroboard_eval.answers import Ballot
from neuroboard_eval.evals.shuffle import shuffled_order
from neuroboard_eval.stats import inference, smallest_detectable
from neuroboard_eval.stats.classical import pooled_t_p, welch_p
from neuroboard_eval.stats.confidence import calibration
from neuroboard_eval.stats.controls import options_only
from neuroboard_eval.stats.estimates import contrast, proportion
from neuroboard_eval.stats.models import omnibus, pairwise
from neuroboard_eval.stats.positions import shuffled
from neuroboard_eval.stats.residents import residents
from neuroboard_eval.stats.trios import best_trio

DEFAULTS = {
    **{"kind": "model", "condition": "text", "baseline": None, "key": 0, "n_options": 5},
    **{"subspecialty": "Spine", "modality": None, "human_accuracy": np.nan, "agreement": 1.0},
    **dict.fromkeys(("missing", "has_image", "stopped_early", "unshuffled"), False),
    "unanimous": None,
}


def answers(rng, accuracy, shared):
    """Right or wrong, where `shared` (of variance below 1) is what the answers have in common."""
    common, variance = shared
    noise = rng.normal(0, np.sqrt(1 - variance), np.broadcast(common, accuracy).shape)
    return common + noise < ndtri(accuracy)


def difficulty(rng, shape, variance=0.6):
    return rng.normal(0, np.sqrt(variance), shape), variance


def frame(right, axes, **columns):
    """A results table from an array of outcomes, whose axes are the named columns."""
    index = pd.MultiIndex.from_product([np.arange(size).astype(str) for size in right.shape])
    rows = index.to_frame(index=False, name=axes)
    flat = {name: np.broadcast_to(values, right.shape).ravel() for name, values in columns.items()}
    right = right.ravel()
    outcomes = {"right": right.astype(int), "correct": right, "choice": 1 - right}
    return rows.assign(**{k: v for k, v in DEFAULTS.items() if k not in axes} | outcomes | flat)


def covered(out, truth, prefix=""):
    return ((out[f"{prefix}ci_low"] <= truth) & (truth <= out[f"{prefix}ci_high"])).mean()


def found(p):
    return np.mean(np.asarray(p) < 0.05)


def paired_counts(rng, studies, n, difference, discordance):
    shares = [(discordance + difference) / 2, (discordance - difference) / 2]
    both_wrong = (1 - discordance) / 4
    gained, lost, _, both = rng.multinomial(n, [*shares, both_wrong, 3 * both_wrong], studies).T
    return gained, lost, both


def one_accuracy(rng, studies):
    for n, truth in ((20, 0.8), (150, 0.95), (476, 0.7)):
        low, high = inference.wilson_limits(rng.binomial(n, truth, studies), n)
        yield f"Wilson covers, n={n}", np.mean((low <= truth) & (truth <= high))


def two_models(rng, studies):
    for n in (20, 150, 476):
        low, high = inference.tango_limits(*paired_counts(rng, studies, n, 0.05, 0.18)[:2], n)
        yield f"Tango covers, n={n}", np.mean((low <= 0.05) & (high >= 0.05))
        gained, lost, both = paired_counts(rng, studies, n, 0, 0.18)
        yield f"McNemar errs, n={n}", found(inference.mcnemar_p(gained, lost, n))
    yield "  the pooled t-test errs", found(pooled_t_p(both + gained, both + lost, n))
    gained, lost, both = paired_counts(rng, studies, n, 0.05, 0.18)
    yield "Equivalence errs at the margin", found(inference.equivalence_p(gained, lost, n, 0.05))
    yield "McNemar finds 5 points, n=476", found(inference.mcnemar_p(gained, lost, n))
    yield "  Welch's test finds them", found(welch_p(both + gained, both + lost, n))
    for n in (30, 476):
        smallest = smallest_detectable(n, 0.3)
        gained, lost, _ = paired_counts(rng, studies, n, smallest, 0.3)
        p = inference.mcnemar_p(gained, lost, n)
        yield f"McNemar finds the smallest detectable (80%), n={n}", found(p)


def many_models(rng, studies):
    right = answers(rng, np.full(6, 0.75), difficulty(rng, (studies, 150, 1)))
    table = frame(right, ["condition", "question_id", "model"])
    tests = omnibus(table)
    yield "Cochran's Q errs, 6 models, n=150", found(tests["p"])
    yield "  ANOVA errs", found(tests["anova_p"])
    pairs = pairwise(table).groupby("condition")
    yield "Any of 15 pairs errs after Holm", found(pairs["p_holm"].min())
    yield "  uncorrected", found(pairs["p"].min())


def pooled_over_models(rng, studies):
    """Ten models, on questions that are hard for all, and that a condition changes for all."""
    accuracy, axes = np.linspace(0.6, 0.9, 10), ["condition", "question_id", "model"]
    for n in (5, 20, 104):
        common, _ = difficulty(rng, (studies, n, 1), 0.4)
        common = common + difficulty(rng, (studies, n, 10), 0.3)[0]

        def draw(change, n=n, common=common):
            own, _ = difficulty(rng, (studies, n, 1), 0.15)
            return answers(rng, accuracy + change, (common + own, 0.85))

        before = draw(0)
        out = proportion(frame(before, axes), ["condition"])
        yield f"Pooled accuracy covers, n={n}", covered(out, accuracy.mean())
        out = contrast(frame(draw(-0.1), axes, baseline_right=1 * before), ["condition"])
        yield f"Pooled difference covers, n={n}", covered(out, -0.1)
        out = contrast(frame(draw(0), axes, baseline_right=1 * before), ["condition"])
        yield f"Pooled difference errs, n={n}", found(out["p"])
    yield "  unclustered", found(inference.mcnemar_p(out["gained"], out["lost"], out["rows"]))


def against_residents(rng, studies):
    for n in (8, 36, 200):
        shared = difficulty(rng, (studies, n), 0.4)
        people = ndtr((ndtri(0.75) - shared[0]) / np.sqrt(0.6))
        for truth in (0.75, 0.9):
            right = answers(rng, truth, shared)
            table = frame(right, ["model", "question_id"], human_accuracy=people)
            overall = residents(table, {"Spine": 0.75}).query("category == 'all'")
            for source, out in overall.groupby("source"):
                if truth == 0.75:
                    yield f"Gap to residents ({source}) errs, n={n}", found(out["p"])
                else:
                    yield f"Gap to residents ({source}) covers, n={n}", covered(out, 0.15)


def controls(rng, studies):
    n, axes = 120, ["model", "question_id"]
    n_options = rng.choice([2, 4, 5, 10], n)
    right = rng.random((studies, n)) < 1 / n_options
    table = frame(right, axes, n_options=n_options, condition="options_only")
    yield "A guesser is above chance, mixed option counts", found(options_only(table)["p"])

    for name, repeats, pinned, bias in (
        ("A fair model prefers a position, three orders", 3, 0, 0),
        ("  one order", 1, 0, 0),
        ("  one order, 'None of the above' in half the questions", 1, 0.5, 0),
        ("A model that picks A one time in ten is found", 3, 0, 0.1),
    ):
        table = frame(right, axes, condition="shuffled", baseline="text")
        table["ballots"] = [
            _shuffled(rng, repeats, rng.random() < pinned, bias) for _ in table.index
        ]
        yield name, found(shuffled(table)["position_p"])


def _shuffled(rng, repeats, pinned, bias):
    options = ["one", "two", "three", "four", "None of the above" if pinned else "five"]
    stem, liked = str(rng.random()), int(rng.integers(5))
    orders = [shuffled_order(stem, options, repeat) for repeat in range(repeats)]
    shown = [0 if rng.random() < bias else order.index(liked) for order in orders]
    return tuple(Ballot("m", "answered", o[p], p) for o, p in zip(orders, shown, strict=True))


def brier_score(rng, studies):
    stated = rng.uniform(0.5, 1, (studies, 120))
    table = frame(rng.random(stated.shape) < stated, ["model", "question_id"])
    table["ballots"] = [
        (Ballot("m", "answered", choice, confidence=confidence),)
        for choice, confidence in zip(table["choice"], stated.ravel(), strict=True)
    ]
    yield "Brier interval covers, n=120", covered(calibration(table), 1 / 6, "brier_")


def trio_search(rng, studies):
    """Eight equal models, so that whichever trio looks best is only lucky."""

    def panel(n, models):
        right = answers(rng, np.full(models, 0.7), difficulty(rng, (n, 1)))
        choice = np.where(right, 0, rng.integers(1, 5, right.shape))
        return frame(right, ["question_id", "model"], choice=choice)

    truth = best_trio(panel(200_000, 3)).iloc[0]["cv_accuracy"]
    out = pd.concat(best_trio(panel(150, 8)) for _ in range(studies // 4))
    yield "Best trio: apparent accuracy minus the truth", out["apparent_accuracy"].mean() - truth
    yield "  cross-validated", out["cv_accuracy"].mean() - truth
    yield "  the interval of its gain covers", covered(out, truth - 0.7)


SCENARIOS = (
    *(one_accuracy, two_models, many_models, pooled_over_models),
    *(against_residents, controls, brier_score, trio_search),
)

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--studies", type=int, default=2000)
    studies = parser.parse_args().studies
    for seed, scenario in enumerate(SCENARIOS):
        for name, share in scenario(np.random.default_rng(seed), studies):
            print(f"{name:<58}{share:7.1%}", flush=True)
