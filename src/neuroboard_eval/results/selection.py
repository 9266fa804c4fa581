"""Which answer counts, where a folder holds reruns, interrupted runs and edited questions."""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from neuroboard_eval.errors import UserError
from neuroboard_eval.evals.decisions import Ruling
from neuroboard_eval.evals.header import Entry
from neuroboard_eval.results.logs import Log, find_logs
from neuroboard_eval.results.model import LeftOut
from neuroboard_eval.results.setups import names_for


@dataclass(frozen=True)
class Series:
    """One system, in one setup, under one condition."""

    model: str
    logs: list[Log]
    """Those that may supply an answer, the most trusted first."""
    sources: dict[str, Log | None]
    """For each question that was to be asked, the log that holds its answer."""


@dataclass(frozen=True)
class Selection:
    """What counts in a folder of logs."""

    logs: list[Log]
    """All those of the bank, newest first."""
    series: list[Series]
    questions: dict[str, Entry]
    """Each question as the newest log has it: its key and labels hold for every model."""
    rulings: dict[str, Ruling]
    left_out: list[LeftOut]

    def key(self, id: str) -> int:
        """The key that counts, after any correction in review."""
        banks_key = self.questions[id].key
        return self.rulings[id].key_for(banks_key) if id in self.rulings else banks_key


def select(log_dir: str | Path, bank: str | None = None) -> Selection:
    """Choose one answer for each system, condition and question.

    Args:
        log_dir: A folder, or a URL that Inspect can read.
        bank: The name of the bank to use, where there are several. By default, the newest log's.
    """
    found, left_out = find_logs(log_dir)
    if not found:
        raise UserError(
            f"{log_dir} holds no neuroboard-eval logs. Give the folder that `inspect eval`, "
            "`neuroboard run` or `neuroboard record` wrote to."
        )
    logs = _of_one_bank(found, bank)
    reason = "It is of another bank. To report that one, name it with --bank."
    left_out += [LeftOut(log.name, reason) for log in found if log not in logs]

    questions: dict[str, Entry] = {}
    views: dict[str, dict[str, Entry]] = defaultdict(dict)
    for log in reversed(logs):
        questions |= log.header.questions
        views[log.header.condition] |= log.header.questions

    names = names_for((log.system, log.setup) for log in logs)
    groups: dict[tuple[str, str], list[Log]] = defaultdict(list)
    for log in logs:
        groups[names[log.system, log.setup], log.header.condition].append(log)
    series = []
    for (model, condition), group in sorted(groups.items()):
        current = {
            id: (questions[id].version, views[condition][id].view)
            for id in _still_in_bank(group[0], logs)
        }
        series.append(_series(model, group, current))
        left_out += filter(None, (_why_not_whole(log, series[-1], current) for log in group))
    return Selection(logs, series, questions, latest_rulings(logs, questions), left_out)


def latest_rulings(logs: list[Log], questions: dict[str, Entry]) -> dict[str, Ruling]:
    """The latest decision on each question as it now stands, whichever log holds it."""
    made = [
        (answer.ruling, id)
        for log in logs
        for id, answer in log.answers.items()
        if answer.ruling and id in questions and answer.metadata["version"] == questions[id].version
    ]
    return {id: ruling for ruling, id in sorted(made, key=lambda pair: pair[0].at)}


def _of_one_bank(logs: list[Log], name: str | None) -> list[Log]:
    """The logs that share questions with the newest, directly or through one another."""
    first = next((log for log in logs if name in (None, log.header.bank.name)), None)
    if first is None:
        names = ", ".join(sorted({log.header.bank.name for log in logs}))
        raise UserError(f"No log is of a bank named {name!r}. The logs are of: {names}.")
    signs = {
        log: {log.header.bank.fingerprint}
        | {f"{id} {entry.version}" for id, entry in log.header.questions.items()}
        for log in logs
    }
    known = signs.pop(first)
    while linked := [log for log in signs if not known.isdisjoint(signs[log])]:
        known.update(*(signs.pop(log) for log in linked))
    return [log for log in logs if log not in signs]


def _still_in_bank(log: Log, logs: list[Log]) -> list[str]:
    """A log's questions, less those that a later baseline shows to be gone from the same file."""
    for later in logs[: logs.index(log)]:
        if later.header.condition == "text" and later.header.bank.name == log.header.bank.name:
            return [id for id in log.header.questions if id in later.header.questions]
    return list(log.header.questions)


def _series(model: str, group: list[Log], current: dict[str, tuple[str, str]]) -> Series:
    trusted = sorted(group, key=lambda log: not log.finished)
    # A vote of three is another measure than a single reply, so the two never share a series.
    widest = max(trusted, key=lambda log: (log.finished, len(log.planned & current.keys())))
    logs = [log for log in trusted if _ballots_each(log) == _ballots_each(widest)]
    if widest.header.kind == "recorded":
        logs = trusted[:1]  # It took over all the earlier replies that still count.
    sources: dict[str, Log | None] = {}
    for id, shown in current.items():
        if any(id in log.planned for log in logs):
            holders = [log for log in logs if _shown(log, id) == shown]
            whole = (log for log in holders if log.answers[id].mark.vote.outcome != "missing")
            sources[id] = next(whole, None) if len(holders) > 1 else None
            sources[id] = sources[id] or next(iter(holders), None)
    return Series(model, logs, sources)


def _ballots_each(log: Log) -> int:
    return log.header.repeats * log.epochs


def _shown(log: Log, id: str) -> tuple[str, str] | None:
    answer = log.answers.get(id)
    return (answer.metadata["version"], answer.metadata["view"]) if answer else None


def _why_not_whole(log: Log, series: Series, current: dict[str, tuple[str, str]]) -> LeftOut | None:
    used = sum(source is log for source in series.sources.values())
    stale = sum(_shown(log, id) != current.get(id) for id in log.answers)
    superseded = len(log.answers) - used - stale
    reasons = []
    if not log.finished:
        ended = "was cancelled" if log.inspect.status == "cancelled" else "did not finish"
        reasons.append(f"The run {ended}; {used} of its {len(log.planned)} questions are used.")
    elif not log.answers:
        reasons.append("It has no scores. Score it with `inspect score`.")
    if superseded:
        reasons.append(f"Superseded by another run, for {superseded} of its questions.")
    if stale:
        reasons.append(f"{stale} of its questions have since been edited or removed.")
    return LeftOut(log.name, " ".join(reasons)) if reasons else None
