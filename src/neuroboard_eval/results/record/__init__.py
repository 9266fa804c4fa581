"""Answers gathered elsewhere become standard logs, with no request made."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from neuroboard_eval.bank import Bank
from neuroboard_eval.errors import UserError
from neuroboard_eval.evals.conditions import built_in
from neuroboard_eval.evals.decisions import Ruling
from neuroboard_eval.evals.marks import Mark
from neuroboard_eval.evals.paper import Paper, set_paper
from neuroboard_eval.evals.replies import Reply
from neuroboard_eval.evals.sitting import Sitting
from neuroboard_eval.results.logs import SCORER, Log, as_location, file_name, find_logs
from neuroboard_eval.results.record.checks import (
    NO_REPLY,
    Replies,
    gather,
    with_bank_ids,
    without_placeholders,
)
from neuroboard_eval.results.record.columns import LAYOUTS
from neuroboard_eval.results.record.copied import without_bank_columns, without_marks
from neuroboard_eval.results.record.earlier import Script, earlier_log, join, scripts_in
from neuroboard_eval.results.record.layout import read_cells
from neuroboard_eval.results.record.log import scored_sample, write_log
from neuroboard_eval.results.record.numbers import Numbers, positions_as_letters
from neuroboard_eval.results.selection import latest_rulings

_TOO_MANY_FOR_LUCK = 20


class Recorded(NamedTuple):
    """One system under one condition."""

    system: str
    condition: str
    location: str
    new: bool
    """False if the folder had these replies already."""
    counts: Counter[str]
    """Of questions: `n`, `correct`, `missing`, and `unread`, where no reply chose an option."""


class Recording(NamedTuple):
    logs: list[Recorded]
    notes: list[str]
    """What was left out or assumed, in sentences for the user."""


def record(
    answers: str | Path,
    bank: Bank,
    log_dir: str | Path = "logs",
    *,
    models: Sequence[str] = (),
    condition: str = "text",
    numbers: Numbers | None = None,
) -> Recording:
    """Check a whole table of answers, then write a log for each system and condition in it.

    Args:
        answers: A long table (id, model, reply) or a wide one (id and a column for each model).
        bank: The questions that were answered.
        log_dir: A folder, or a URL that Inspect can write to.
        models: The systems to record, or the name of the one that the table does not name.
        condition: For rows that give none.
        numbers: What replies that are bare numbers mean, where the table does not show it.
    """
    path, folder = Path(answers), as_location(log_dir)
    notes: list[str] = []
    questions = {question.id: question for question in bank.items}
    paper_for = cache(lambda name: set_paper(bank, built_in(name, bank)))
    cells = with_bank_ids(read_cells(path, models, notes), bank, notes)
    cells = [without_placeholders(cell, questions[cell.id]) for cell in cells]
    cells = without_marks(without_bank_columns(cells, questions, notes), questions, notes)
    cells = positions_as_letters(cells, questions, numbers, notes)
    cells = [cell._replace(condition=cell.condition or condition) for cell in cells]
    gathered = gather(cells, questions, paper_for, notes)
    if not gathered:
        raise UserError(" ".join([f"{path.name} holds no replies.", *notes, LAYOUTS]))

    logs, _ = find_logs(folder)
    entries = {id: e for _, name in gathered for id, e in paper_for(name).entries.items()}
    rulings = latest_rulings(logs, entries)
    recorded = []
    for (system, name), replies in gathered.items():
        earlier = earlier_log(logs, system, paper_for(name))
        done, fates = _record(system, paper_for(name), replies, path.name, earlier, rulings, folder)
        recorded.append(done)
        if fates:
            notes.append(f"Earlier replies of {system} under {name}: {fates}.")
        if doubt := _doubt(done):
            notes.append(f"{doubt} To leave it out, delete {file_name(done.location)}.")
    others = {log.system for log in logs if log.header.kind == "recorded"}
    if others := others - {system for system, _ in gathered}:
        notes.append(f"The folder also holds recorded answers of {', '.join(sorted(others))}.")
    return Recording(recorded, notes)


def _doubt(done: Recorded) -> str:
    """Why a column that was recorded may be no system."""
    n = done.counts["n"]
    if done.counts["unread"] == n > 0:
        return f"No option was read from any reply of {done.system}, so it may be no system."
    if done.counts["correct"] == n >= _TOO_MANY_FOR_LUCK:
        return f"{done.system} matches the key on every question, so it may be the key."
    if re.search(r"(?i)\b(ensemble|majority|consensus|vote)\b", done.system):
        return (
            f"{done.system} counts as a model of its own. If it is a vote of the others, "
            "`neuroboard report --ensemble` computes it, and compares it with its members."
        )
    return ""


def _record(
    system: str,
    paper: Paper,
    replies: Replies,
    file: str,
    earlier: Log | None,
    rulings: Mapping[str, Ruling],
    folder: str,
) -> tuple[Recorded, str]:
    before = scripts_in(earlier, paper)
    scripts, fates = join(before, replies, file)
    repeats = max(len(script.replies) for script in scripts.values())
    header = Sitting(paper, repeats, kind="recorded").header
    name = paper.condition.name
    if earlier and earlier.header.same_as(header) and _replies(before) == _replies(scripts):
        marks = {id: answer.mark for id, answer in earlier.answers.items()}
        return Recorded(system, name, earlier.location, False, _tally(marks, rulings)), ""
    unanswered = Script({0: Reply(system, NO_REPLY, "failed")}, {}, {})
    samples = []
    for question in paper.samples:
        script, ruling = scripts.get(str(question.id), unanswered), rulings.get(str(question.id))
        facts: dict[str, Any] = {
            "recorded_from": {str(repeat): source for repeat, source in script.files.items()},
            "decisions": script.decisions,
            "ruling": ruling and ruling._asdict(),
        }
        facts = {fact: value for fact, value in facts.items() if value}
        samples.append(scored_sample(question, list(script.replies.values()), facts))
    marks = {str(sample.id): Mark.of((sample.scores or {})[SCORER]) for sample in samples}
    location = write_log(folder, system, header, samples)
    return Recorded(system, name, location, True, _tally(marks, rulings)), fates


def _replies(scripts: dict[str, Script]) -> dict[str, dict[int, Reply]]:
    return {id: script.replies for id, script in scripts.items()}


def _tally(marks: Mapping[str, Mark], rulings: Mapping[str, Ruling]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for id, mark in marks.items():
        vote = mark.vote
        if id in rulings and rulings[id].withdrawn:
            continue
        if vote.outcome == "missing":
            counts["missing"] += 1
        else:
            counts.update(
                n=1, correct=int(vote.choice == mark.key), unread=int(vote.choice is None)
            )
    return counts
