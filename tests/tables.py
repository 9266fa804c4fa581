"""Synthetic results tables: `row` and `scored` for worked cases, `study` for a whole study."""

from datetime import UTC, datetime, timedelta

import numpy as np
import pandas as pd

from neuroboard_eval.answers import LETTERS, Ballot, vote
from neuroboard_eval.results.model import COLUMNS, HARMS, BankFacts, Results, Run

PARTS = ("history", "exam", "labs")
BOARD_CONDITIONS = ("text", "multimodal", *(f"no_{part}" for part in PARTS))
CONDITIONS = (
    *BOARD_CONDITIONS,
    *(f"wrong_{part}" for part in PARTS),
    *("shuffled", "options_only", "wrong_image"),
    *("chain_of_thought", "confidence", "schema", "retrieval"),
)
SUBSPECIALTIES = (
    *("Pediatrics", "Tumor", "Spine", "Vascular", "Functional", "General", "Trauma"),
    *("Peripheral nerve", "Neuroradiology", "Pain", "Neuropathology", "Neuroanatomy"),
    "Critical care",
)
MODALITIES = ("MRI", "CT", "Angiography", "Photograph", "Nuclear", "Radiograph", "Histology")
RESIDENTS = {name: 0.62 + 0.02 * i for i, name in enumerate(SUBSPECIALTIES)}
NON_ANSWERS = {"?": "unreadable", "!": "refused", "~": "truncated", "_": "abstained"}
_SYMBOLS = NON_ANSWERS | {"-": "missing"}
_NAMES = ("aurora-pro", "birch-4-mini", "cedar-large-instruct", "delta", "elm-27b-it", "fir-flash")
# What each condition adds to the log-odds of knowing the answer.
_EFFECTS = {
    **{"multimodal": 0.5, "no_history": -1.3, "no_exam": -0.5, "no_labs": -0.4},
    **{"wrong_history": -1.8, "wrong_exam": -0.7, "wrong_labs": -0.5, "wrong_image": -0.2},
    **{"options_only": -4.0, "chain_of_thought": 0.2, "retrieval": 0.8},
}


def cast(symbols, voter="m", **fields):
    """Ballots from letters. `?` is unreadable, `!` refused, `~` cut, `_` abstained, `-` failed."""
    return tuple(
        Ballot(voter, _SYMBOLS[symbol])
        if symbol in _SYMBOLS
        else Ballot(voter, "answered", LETTERS.index(symbol), LETTERS.index(symbol), **fields)
        for symbol in symbols
    )


def row(model, question_id, ballots, *, key=0, condition="text", **columns):
    """One row, voted from `ballots`: a string for `cast`, or Ballots. The key is A unless given."""
    ballots = cast(ballots, model) if isinstance(ballots, str) else tuple(ballots)
    result = vote(ballots)
    missing = result.outcome == "missing"
    correct = None if missing else result.choice == key
    return {
        **dict.fromkeys(COLUMNS),
        **dict.fromkeys(("has_image", "stopped_early", "unshuffled", "reviewed"), False),
        **result._asdict(),
        "model": model,
        "display": model.rpartition("/")[2],
        "kind": "model",
        "members": (),
        "parts": (),
        "condition": condition,
        "baseline": {"text": None, "wrong_image": "multimodal"}.get(condition, "text"),
        "question_id": str(question_id),
        "n_options": 5,
        "key": key,
        "missing": missing,
        "correct": correct,
        "correct_before_review": correct,
        "ballots": ballots,
        **columns,
    }


def scored(model, marks, **columns):
    """One row for each mark: 1 is right, 0 wrong and None a failed request."""
    symbols = {1: "A", 0: "B", None: "-"}
    return [row(model, f"q{i:04}", symbols[mark], **columns) for i, mark in enumerate(marks)]


def table(*groups):
    """A results table from lists of rows."""
    rows = [one for group in groups for one in group]
    labels = sorted({name for one in rows for name in one} - set(COLUMNS))
    return pd.DataFrame(rows, columns=[*COLUMNS, *labels], dtype=object).astype(COLUMNS)


def model_names(count):
    """Invented names of uneven length, the strongest model first."""
    return [f"lab{i % 4}/{_NAMES[i % 6]}{f'-v{i // 6}' if i > 5 else ''}" for i in range(count)]


def study(
    models=4, questions=120, conditions=CONDITIONS, *, repeats=3, seed=0, humans=False, review=True
):
    """A seeded study with non-answers, failed requests, a few wrong keys and reviewed rows.

    The last model prefers position A. With four models or more, the second sees no images. The
    third has no known price. `humans` fills `human_accuracy`.
    """
    rng = np.random.default_rng(seed)
    bank = [_question(rng, i, humans) for i in range(questions)]
    rows = []
    for m, model in enumerate(model_names(models)):
        ability = 1.9 - 2.6 * m / max(models - 1, 3)
        knack = rng.logistic(size=questions)
        for condition in conditions:
            if m == 1 and models >= 4 and condition in ("multimodal", "wrong_image"):
                continue
            for q, (facts, hidden) in enumerate(bank):
                if not _applies(condition, facts, hidden):
                    continue
                grasp = ability + hidden["ease"] + knack[q] + _EFFECTS.get(condition, 0)
                grasp += rng.normal(0, 0.5)
                guess = hidden["lure"] if rng.random() < 0.35 else int(rng.integers(5))
                ballots = [
                    _ballot(
                        rng, model, m, condition, grasp, hidden["truth"], guess, m == models - 1
                    )
                    for _ in range(repeats)
                ]
                one = row(model, f"q{q:04}", ballots, condition=condition, **facts)
                if m != 2:
                    one["cost"] = sum(b.output_tokens or 0 for b in ballots) * 6e-5 / (m + 1)
                if condition == "retrieval":
                    one["held_back"] = int(rng.random() < 0.05)
                one["unshuffled"] = condition == "shuffled" and q % 25 == 24
                rows.append(_review(rng, one) if review and condition == "text" else one)
    return table(rows)


def results(frame=None, **fields):
    """`Results` around a table, by default `study()`. Keywords replace its fields."""
    frame = study() if frame is None else frame
    start = datetime(2026, 3, 2, 9, tzinfo=UTC)
    settings = {"temperature": 0, "max_tokens": 2048}
    runs = [
        Run(
            model=model,
            condition=condition,
            kind=kind,
            started=start,
            finished=start + timedelta(minutes=20),
            repeats=max(map(len, rows["ballots"])),
            template=None if kind == "recorded" else "{question}\n\n{options}\n\nName one option.",
            requested={} if kind == "recorded" else settings,
            sent={} if kind == "recorded" else {model: settings},
            served=() if kind == "recorded" else (f"{model.rpartition('/')[2]}-2026-01",),
            versions={"neuroboard-eval": "0.1.0", "inspect-ai": "0.3.295"},
        )
        for (model, condition, kind), rows in frame.groupby(["model", "condition", "kind"])
    ]
    asked = frame.drop_duplicates("question_id")
    bank = BankFacts("questions.xlsx", "0f" * 8, len(asked), int(asked["has_image"].sum()), 0, 0)
    return Results(**{"table": frame, "bank": bank, "runs": runs, **fields})


def _question(rng, index, humans):
    key, ease, has_image = int(rng.integers(5)), rng.normal(0, 1.4), index % 9 < 2
    facts = {
        "key": key,
        "subspecialty": SUBSPECIALTIES[int(13 * rng.random() ** 1.4)],
        "has_image": has_image,
        "modality": MODALITIES[int(7 * rng.random() ** 2)] if has_image else None,
        "human_accuracy": round(1 / (1 + np.exp(-1 - ease / 2)), 2) if humans else None,
        "label:Level": ("Recall", "Application", "Judgement")[index % 3],
    }
    miskeyed = index % 60 == 17
    hidden = {
        "ease": 5 if miskeyed else ease,
        "truth": (key + 1) % 5 if miskeyed else key,
        "lure": (key + 2) % 5,
        "parts": PARTS[: int(rng.choice([0, 1, 2, 3], p=[0.3, 0.1, 0.25, 0.35]))],
    }
    return facts | {"parts": hidden["parts"]}, hidden


def _applies(condition, facts, hidden):
    if condition in ("multimodal", "wrong_image"):
        return facts["has_image"]
    part = condition.partition("_")[2]
    return part not in PARTS or part in hidden["parts"]


def _ballot(rng, model, m, condition, grasp, truth, guess, prefers_first):
    if rng.random() < 0.002:
        return Ballot(model, "missing")
    tokens = int(rng.integers(6, 30)) * (15 if condition == "chain_of_thought" else 1)
    use = {
        "latency": float(rng.lognormal(2 - 0.7 * (m % 5), 0.4) * (tokens / 18) ** 0.4),
        "input_tokens": 260,
        "output_tokens": tokens,
        "characters": 4 * tokens,
    }
    if condition != "schema" and rng.random() < 0.02 * (m % 6):
        return Ballot(model, list(NON_ANSWERS.values())[int(4 * rng.random() ** 2)], **use)
    knows = grasp + rng.normal(0, 0.4) > 0
    choice = position = truth if knows else guess if rng.random() < 0.85 else int(rng.integers(5))
    if condition == "shuffled":
        position = int(rng.integers(5))
        if prefers_first and not knows:
            choice, position = int(rng.integers(5)), 0
    if condition == "confidence":
        use["confidence"] = round(20 / (1 + np.exp(-1.2 - rng.normal(grasp / 2, 0.6)))) / 20
    if condition == "retrieval":
        use["citations"] = int(rng.integers(4))
        use["valid_citations"] = int(rng.binomial(use["citations"], 0.9))
    return Ballot(model, "answered", choice, position, "text", **use)


def _review(rng, one):
    if one["correct"] is False and rng.random() < 0.4:
        return one | {"reviewed": True, "harm": HARMS[int(rng.integers(4))]}
    if one["correct"] and one["ballots"][0].choice is not None and rng.random() < 0.02:
        ballots = (one["ballots"][0]._replace(rule="review"), *one["ballots"][1:])
        return one | {"reviewed": True, "correct_before_review": False, "ballots": ballots}
    return one
