"""From a folder of logs to the results table."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from math import nan
from pathlib import Path
from typing import Any

import pandas as pd

from neuroboard_eval.answers import Ballot
from neuroboard_eval.evals.header import StudyRecord
from neuroboard_eval.evals.marks import Mark
from neuroboard_eval.results.logs import Log
from neuroboard_eval.results.model import COLUMNS, LABEL_PREFIX, BankFacts, LeftOut, Results, Run
from neuroboard_eval.results.prices import Price, list_price
from neuroboard_eval.results.selection import Selection, Series, select


def results_table(log_dir: str | Path, *, bank: str | None = None) -> pd.DataFrame:
    """One row for each model, condition and question. `results.model.COLUMNS` describes it."""
    return load_results(log_dir, bank=bank).table


def load_results(log_dir: str | Path, *, bank: str | None = None) -> Results:
    """The results table, and all else that the report reads, from the logs alone.

    Args:
        log_dir: A folder, or a URL that Inspect can read.
        bank: The name of the bank to use, where there are several. By default, the newest log's.
    """
    with _collector_paused():
        return results_of(select(log_dir, bank))


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Reading makes millions of objects and no cycles, and searching them took half its time."""
    was_running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_running:
            gc.enable()


def results_of(selection: Selection) -> Results:
    """The results of logs that are already chosen."""
    studies = _studies(selection)
    displays = _displays(selection, studies)
    table = pd.DataFrame(
        [
            row
            for series in selection.series
            for row in _rows(series, selection, displays[series.model], studies[series.model])
        ],
        columns=list(COLUMNS),
        dtype=object,
    ).astype(COLUMNS)
    for name in sorted({name for entry in selection.questions.values() for name in entry.labels}):
        labels = [selection.questions[id].labels.get(name) for id in table["question_id"]]
        table[LABEL_PREFIX + name] = pd.Series(labels, dtype=object)

    rulings = selection.rulings
    withdrawn = table["question_id"].isin([id for id in rulings if rulings[id].withdrawn])
    study = next((log.header.study for log in selection.logs if log.header.study), StudyRecord())
    # A study names members as it displays them, which says which setup of a model is meant.
    owners = {its.display: model for model, its in studies.items()}
    ensembles = {
        name: tuple(owners[member] for member in members)
        for name, members in study.ensembles.items()
        if owners.keys() >= set(members)
    }
    unformed = [
        LeftOut(name, "This ensemble is left out, because one of its members has no log.")
        for name in study.ensembles.keys() - ensembles.keys()
    ]
    return Results(
        table=table[~withdrawn].reset_index(drop=True),
        bank=BankFacts(**selection.logs[0].header.bank.model_dump()),
        runs=[_run(series) for series in selection.series],
        left_out=sorted(selection.left_out + unformed, key=lambda left: left.log),
        withdrawn=table[withdrawn].reset_index(drop=True),
        corrected_keys=tuple(
            id
            for id, entry in selection.questions.items()
            if id in rulings and rulings[id].key_for(entry.key) != entry.key
        ),
        ensembles=ensembles,
        residents=study.residents,
    )


def _studies(selection: Selection) -> dict[str, StudyRecord]:
    """What the latest study file said of each model, with the most recently run last."""
    models = {log: series.model for series in selection.series for log in series.logs}
    studies = dict.fromkeys(models.values(), StudyRecord())
    for log in reversed(selection.logs):
        if log in models and log.header.study:
            del studies[models[log]]
            studies[models[log]] = log.header.study
    return studies


def _displays(selection: Selection, studies: dict[str, StudyRecord]) -> dict[str, str]:
    """The study file's name for each model, else its name without the provider, if unique.

    Where a study's settings changed, its name goes with the newest.
    """
    owners = {study.display: model for model, study in studies.items() if study.display}
    given = {model: display for display, model in owners.items() if display not in studies}
    recorded = {s.model for s in selection.series if s.logs[0].header.kind != "model"}
    names = {
        model: given.get(model) or (model if model in recorded else model.rpartition("/")[2])
        for model in studies
    }
    taken = list(names.values())
    return {m: name if m in given or taken.count(name) == 1 else m for m, name in names.items()}


def _rows(
    series: Series, selection: Selection, display: str, study: StudyRecord
) -> list[tuple[Any, ...]]:
    header = series.logs[0].header
    who = (series.model, display, header.kind, header.members, header.condition, header.baseline)
    rows = []
    for id, log in series.sources.items():
        entry, key = selection.questions[id], selection.key(id)
        mark = log.answers[id].mark if log else Mark(key, ())
        facts = log.answers[id].metadata if log else {}
        vote = mark.vote
        missing = vote.outcome == "missing"
        correct = None if missing else vote.choice == key
        as_read = mark.as_read.vote if mark.unreviewed else vote
        rows.append((
            *who, id, entry.subspecialty, entry.modality, entry.has_image, entry.parts,
            entry.n_options, entry.human_accuracy, key, vote.choice, vote.outcome, missing, correct,
            vote.tie, vote.agreement, vote.unanimous, bool(log and log.header.stop_early),
            mark.ballots, _cost(mark.ballots, log, study) if log else nan,
            bool(facts.get("unshuffled")), facts.get("held_back"),
            bool(mark.unreviewed) or key != entry.key,
            None if missing else as_read.choice == entry.key,
            mark.harm if correct is False and mark.harm_of in (None, vote.choice) else None,
        ))  # fmt: skip
    return rows


def _cost(ballots: tuple[Ballot, ...], log: Log, study: StudyRecord) -> float:
    total = 0.0
    for ballot in ballots:
        if ballot.input_tokens is None or ballot.output_tokens is None:
            # A failed or filtered request is not billed. Any other reply's cost is unknown.
            if ballot.outcome == "missing" or ballot.rule == "content filter":
                continue
            return nan
        price = Price(*study.price) if study.price else list_price(ballot.voter, log.began.date())
        if price is None:
            return nan
        total += price.of(ballot.input_tokens, ballot.output_tokens, ballot.batch)
    return total if any(ballot.input_tokens is not None for ballot in ballots) else nan


def _run(series: Series) -> Run:
    answers = [log.answers[id] for id, log in series.sources.items() if log]
    first = series.logs[0]
    # Replies that a study carried forward were asked when its earlier logs were made.
    times = [log.began for log in series.logs] + [
        datetime.fromisoformat(ended)
        for log in series.logs
        if (ended := log.inspect.stats.completed_at)
    ]
    sent: dict[str, list[dict[str, Any]]] = {}
    for answer in answers:
        for voter, settings in answer.sent.items():
            sent.setdefault(voter, []).append(settings)
    packages = first.inspect.eval.packages
    return Run(
        model=series.model,
        condition=first.header.condition,
        kind=first.header.kind,
        started=min(times),
        finished=max(times),
        repeats=first.header.repeats * first.epochs,
        template=None if first.header.kind == "recorded" else first.header.template,
        requested={n: v for n, v in first.setup if n not in ("members", "prompt", "source")},
        sent={voter: _usual(seen) for voter, seen in sent.items()},
        served=tuple(sorted({b.served for a in answers for b in a.mark.ballots if b.served})),
        versions={
            "neuroboard-eval": first.header.package,
            "inspect-ai": packages.get("inspect_ai", "unknown"),
        },
    )


def _usual(seen: list[dict[str, Any]]) -> dict[str, Any]:
    """The commonest settings: a request that was asked again with more room has others."""
    kinds = {str(settings): settings for settings in seen}
    return max(kinds.values(), key=seen.count)
