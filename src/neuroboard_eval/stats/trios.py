"""The search for the best three models to vote together."""

import hashlib
from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from neuroboard_eval.stats.columns import shaped
from neuroboard_eval.stats.estimates import paired_test
from neuroboard_eval.stats.frames import MAIN_CONDITIONS, matrix, single_models, under
from neuroboard_eval.stats.ranking import shared

FOLDS = 10
_FOLD_OVERLAP = 1 + FOLDS / (FOLDS - 1)
"""How much variance the folds' shared questions add (Nadeau and Bengio 2003)."""
_KEY, _NO_CHOICE = -2, -1
Choices = NDArray[np.int8]
"""Models by questions: the wrong option that was chosen, or `_KEY`, or `_NO_CHOICE`."""


class _Search(NamedTuple):
    trios: NDArray[np.intp]
    """Best first, each with its most accurate member first, who wins ties."""
    correct: NDArray[np.int64]
    best_single: int


def trios(table: pd.DataFrame) -> pd.DataFrame:
    """Every trio, scored on the same questions that ordered it."""
    parts = []
    for condition, names, choices in _panels(table):
        search, n = _search(choices), choices.shape[1]
        own = (choices == _KEY).sum(axis=1)[search.trios]
        columns = {
            "condition": condition,
            "members": [" + ".join(trio) for trio in names[search.trios]],
            "n": n,
            "apparent_accuracy": search.correct / n,
            "best_member_accuracy": own[:, 0] / n,
            "apparent_gain": (search.correct - own[:, 0]) / n,
            "spread": (own[:, 0] - own[:, 2]) / n,
        }
        parts.append(pd.DataFrame(columns))
    return shaped("trios", pd.concat(parts) if parts else ())


def best_trio(table: pd.DataFrame) -> pd.DataFrame:
    """What choosing the best trio is worth on questions that had no say in the choice."""
    rows = []
    for condition, names, choices in _panels(table):
        overall, n = _search(choices), choices.shape[1]
        trio_right, single_right, stable = np.zeros(n, bool), np.zeros(n, bool), 0
        for fold in range(FOLDS):
            held_out = np.arange(n) % FOLDS == fold
            chosen = _search(choices.compress(~held_out, axis=1))
            trio_right[held_out] = _voted(*choices[chosen.trios[0]])[held_out] == _KEY
            single_right[held_out] = choices[chosen.best_single, held_out] == _KEY
            stable += set(chosen.trios[0]) == set(overall.trios[0])
        rows.append(
            {
                "condition": condition,
                "members": " + ".join(names[overall.trios[0]]),
                "n": n,
                "trios": len(overall.trios),
                "folds": FOLDS,
                "apparent_accuracy": overall.correct[0] / n,
                "cv_accuracy": trio_right.mean(),
                "cv_single_accuracy": single_right.mean(),
                "gained": (trio_right & ~single_right).sum(),
                "lost": (single_right & ~trio_right).sum(),
                "stability": stable / FOLDS,
            }
        )
    if not rows:
        return shaped("best_trio")
    out = pd.DataFrame(rows)
    test = paired_test(*(out[count] / _FOLD_OVERLAP for count in ("gained", "lost", "n")))
    return shaped("best_trio", out.assign(**test, gain=test["difference"]))


def _panels(table: pd.DataFrame) -> Iterator[tuple[str, NDArray[np.object_], Choices]]:
    for condition, rows in single_models(under(table, *MAIN_CONDITIONS)).groupby("condition"):
        code = rows["choice"].astype(float).fillna(_NO_CHOICE)
        code = code.mask(code == rows["key"], _KEY).mask(rows["missing"])
        panel = shared(matrix(rows.assign(code=code), "code"))
        if panel.shape[1] >= 3 and len(panel) >= FOLDS:
            # Hashing deals the folds at random, and in the same way on every machine.
            dealt = sorted(panel.index, key=lambda name: hashlib.sha256(name.encode()).digest())
            choices = np.ascontiguousarray(panel.loc[dealt].to_numpy(np.int8).T)
            yield str(condition), panel.columns.to_numpy(object), choices


def _search(choices: Choices) -> _Search:
    order = np.argsort(-(choices == _KEY).sum(axis=1), kind="stable")
    ranked = choices[order]
    places, correct = [], []
    for a, b in combinations(range(len(order) - 1), 2):
        places += [(a, b, c) for c in range(b + 1, len(order))]
        correct.append((_voted(ranked[a], ranked[b], ranked[b + 1 :]) == _KEY).sum(axis=1))
    counts = np.concatenate(correct)
    best_first = np.argsort(-counts, kind="stable")
    return _Search(order[np.array(places)[best_first]], counts[best_first], int(order[0]))


def _voted(first: Choices, second: Choices, third: Choices) -> Choices:
    """`answers.vote` for three voters, on arrays."""
    earliest = np.where(first != _NO_CHOICE, first, second)
    outvoted = (second == third) & (third != _NO_CHOICE)
    return np.where(outvoted | (earliest == _NO_CHOICE), third, earliest)
