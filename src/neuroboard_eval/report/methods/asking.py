"""Which models were asked, when, in what words and with which settings."""

from collections.abc import Iterator, Mapping
from datetime import UTC, date
from types import SimpleNamespace
from typing import Any

from neuroboard_eval.evals.prompts import BUILT_IN
from neuroboard_eval.report import wording as w
from neuroboard_eval.report.document import Part, Record, Verbatim, tabulate
from neuroboard_eval.report.evidence import Evidence, grouped
from neuroboard_eval.report.privacy import public_settings, without_folders
from neuroboard_eval.results.model import Run

# The settings that a log would show if they had been sent, each with the words by which providers
# know it. Of any other setting, the log's silence proves nothing.
_TRACED = {
    "temperature": ("temperature", "do_sample"),
    "max_tokens": ("max_",),
    "reasoning_effort": ("reasoning", "thinking", "effort"),
    "reasoning_tokens": ("reasoning", "thinking", "effort"),
    **{name: (name,) for name in ("top_p", "top_k", "seed", "verbosity")},
    **{name: (name,) for name in ("frequency_penalty", "presence_penalty")},
}
# Spelled out, because strftime follows the locale.
_MONTHS = (
    *("January", "February", "March", "April", "May", "June", "July"),
    *("August", "September", "October", "November", "December"),
)


def models(evidence: Evidence) -> Iterator[Part]:
    runs = evidence.results.runs
    if live := [run for run in runs if run.kind != "recorded"]:
        versions = {
            name: w.listed(sorted({run.versions.get(name, "unknown") for run in live}))
            for name in ("neuroboard-eval", "inspect-ai")
        }
        times = w.span(run.repeats for run in live)
        if any(row.stopped_early for row in evidence.rows("accuracy")):
            times = f"up to {max(run.repeats for run in live)}"
        yield " ".join(
            [
                f"We queried {_names(evidence, live)} ({_dates(live)}, UTC) with neuroboard-eval "
                f"{versions['neuroboard-eval']} on Inspect AI {versions['inspect-ai']}. Each "
                f"question was asked {'once' if times == '1' else f'{times} times'} under each "
                "condition, each time in a fresh conversation. The table of models gives the "
                "versions that the providers reported and the settings that were sent.",
                *unsent(evidence),
            ]
        )
    if recorded := [run for run in runs if run.kind == "recorded"]:
        yield (
            f"The answers of {_names(evidence, recorded)} were gathered elsewhere and imported "
            "into neuroboard-eval, so their dates, prompts and settings are not in the logs."
        )
    yield tabulate(
        "Models, versions, dates and settings",
        "Settings are as they stood in most requests, under the provider's own names; anything not "
        "listed was left at the provider's default. Dates are in UTC.",
        "",
        _setups(evidence),
        {
            "Model": lambda row: evidence.name(row.model),
            "Identifier": lambda row: w.printable(row.voter),
            "Conditions": lambda row: row.conditions,
            "Version served": lambda row: row.served,
            "Dates": lambda row: row.dates,
            "Repeats": lambda row: row.repeats,
            "Settings sent": lambda row: row.sent,
            "Requested but not sent": lambda row: row.unsent,
        },
    )


def unsent(evidence: Evidence) -> Iterator[str]:
    """A sentence for each setting that was asked for and never reached a provider."""
    voters: dict[str, dict[str, None]] = {}
    for run in evidence.results.runs:
        for voter, sent in run.sent.items():
            name = evidence.name(voter if run.kind == "ensemble" else run.model)
            for setting in _dropped(run, sent):
                voters.setdefault(setting, {})[name] = None
    for setting, names in voters.items():
        yield (
            f"The setting {setting} was requested but not sent for {w.listed(names)}, so the "
            "provider's default applied."
        )


def _dropped(run: Run, sent: Mapping[str, Any]) -> list[str]:
    return [
        f"{name} = {value}"
        for name, value in public_settings(run.requested).items()
        if name in _TRACED and not any(word in key for word in _TRACED[name] for key in sent)
    ]


def _untraced(run: Run, sent: Mapping[str, Any]) -> str:
    """Requests such as a system message, which a log does not list among the settings sent."""
    rest = _settings({n: v for n, v in run.requested.items() if n not in (*_TRACED, *sent)})
    return f"; also requested {rest}" if rest else ""


def _setups(evidence: Evidence) -> list[Record]:
    """A row for each model, or member of an ensemble, and each way in which it was asked."""
    groups: dict[tuple[str, str, str, str], list[Run]] = {}
    for run in evidence.results.runs:
        unknown = "Answers imported" if run.kind == "recorded" else "Not recorded"
        described = {
            (
                voter,
                (_settings(sent) or "None") + _untraced(run, sent),
                ", ".join(_dropped(run, sent)),
            )
            for voter, sent in run.sent.items()
        }
        if not described and run.kind != "recorded" and run.requested:
            unknown += f"; requested {_settings(run.requested)}"
        for setup in sorted(described or {(run.model, unknown, "")}):
            groups.setdefault((w.printable(run.model), *setup), []).append(run)
    rows = [
        SimpleNamespace(
            model=model,
            voter=voter,
            conditions=_conditions(evidence, runs),
            served=_served(evidence, runs, voter),
            dates="" if runs[0].kind == "recorded" else _dates(runs),
            repeats=w.span(run.repeats for run in runs),
            sent=sent,
            unsent=dropped,
        )
        for (model, voter, sent, dropped), runs in groups.items()
    ]
    return sorted(rows, key=lambda row: (*evidence.order, row.model).index(row.model))


def _settings(settings: Mapping[str, Any]) -> str:
    return ", ".join(f"{name} = {value}" for name, value in public_settings(settings).items())


def _names(evidence: Evidence, runs: list[Run]) -> str:
    names = {
        f"the members of “{name}”" if run.kind == "ensemble" else name
        for run in runs
        for name in [evidence.name(run.model)]
    }
    return w.listed(sorted(names, key=str.casefold))


def _served(evidence: Evidence, runs: list[Run], voter: str) -> str:
    served = {name for run in runs for name in run.served}
    if voter != runs[0].model:
        # An ensemble's run lists the versions of all its members together.
        table = evidence.results.table
        cast = table.loc[table["model"] == runs[0].model, "ballots"]
        served = {b.served for ballots in cast for b in ballots if b.voter == voter and b.served}
    return w.printable(", ".join(sorted(map(without_folders, served))))


def _conditions(evidence: Evidence, runs: list[Run]) -> str:
    used = [c for c in evidence.conditions if any(run.condition == c for run in runs)]
    every = len(used) == len(evidence.conditions) > 1
    rest = [c for c in evidence.conditions if c not in used]
    if len(used) > len(rest) + 1:
        others = w.listed(f"“{w.condition_name(c).lower()}”" for c in rest)
        return "All" if every else f"All but {others}"
    return w.capital(w.listed(w.condition_name(c).lower() for c in used))


def _dates(runs: list[Run]) -> str:
    days = sorted(time.astimezone(UTC).date() for r in runs for time in (r.started, r.finished))
    return " to ".join(dict.fromkeys(map(_day, (days[0], days[-1]))))


def _day(day: date) -> str:
    return f"{day.day} {_MONTHS[day.month - 1]} {day.year}"


def prompts(evidence: Evidence) -> Iterator[Part]:
    """Built-in prompts are printed. A user's own may quote questions as examples, so it is not."""
    runs = [run for run in evidence.results.runs if run.template is not None]
    groups = grouped(runs, lambda run: run.template)
    for template in sorted(groups, key=lambda text: (*BUILT_IN, text).index(text)):
        group = groups[template]
        use = f"conditions: {_conditions(evidence, group).lower()}"
        if {run.model for run in group} != {run.model for run in runs}:
            use += f"; models: {_names(evidence, group)}"
        if template in BUILT_IN:
            yield (
                f"This prompt was used ({use}), with the question and its lettered options in "
                "place of the words in braces:"
            )
            yield Verbatim(str(template))
        else:
            yield (
                f"A prompt of the authors' own was used ({use}). It is not printed here, since it "
                "may quote questions. [Author: insert it.]"
            )
    if primed := [run for run in runs if "system_message" in run.requested]:
        yield f"A system message was given to {_names(evidence, primed)}. [Author: insert it.]"
