"""What logs may hold that a published report must not: local paths and free-text settings."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

import pandas as pd

from neuroboard_eval.results.model import Results

# A local model is named by its path, as in hf//home/me/model, vllm/./model or hf/C:\models\x.
_FOLDERS = re.compile(
    r"(?:(?<![^/\s(\[=])(?:/(?=\S)|~[^/\\\s]*[/\\]|\.\.?[/\\]|[A-Za-z]:[/\\])|[^/\s(\[=]*\\)"
    r"(?:[^\[\]]*[/\\](?=[^/\\\s\]]))?"
)
_CHOICES = ("effort", "verbosity", "level", "mode", "summary", "type", "device")
WITHHELD = "(set)"


def without_folders(name: str) -> str:
    return _FOLDERS.sub("", name) or "local model"


def public_names(names: Iterable[str]) -> dict[str, str]:
    """Each name without its folders. Those that would then be the same are numbered."""
    originals = sorted(set(names))
    public = {name: name for name in originals if without_folders(name) == name}
    for name in originals:
        short, number = without_folders(name), 1
        while name not in public:
            candidate = f"{short} ({number})" if number > 1 else short
            if candidate not in public.values():
                public[name] = candidate
            number += 1
    return public


def public_settings(settings: Mapping[str, Any]) -> dict[str, str]:
    """Numbers and fixed choices. Any other value, such as a system message, is withheld."""
    shown = {}
    for name, value in settings.items():
        if isinstance(value, bool):
            shown[name] = str(value).lower()
        elif isinstance(value, int | float):
            shown[name] = f"{value:.10g}"
        elif value is not None:
            plain = name.endswith(_CHOICES) and re.fullmatch(r"[\w./:-]{1,24}", str(value))
            shown[name] = str(value) if plain else WITHHELD
    return shown


def publishable(results: Results) -> Results:
    """The same results, with no folder in any model's name."""
    tables = [table for table in (results.table, results.withdrawn) if len(table)]
    models = public_names(
        [name for table in tables for name in table["model"].unique()]
        + [name for table in tables for team in table["members"].unique() for name in team]
        + [name for run in results.runs for name in (run.model, *run.sent)]
    )
    displays = public_names(name for table in tables for name in table["display"].unique())

    def renamed(table: pd.DataFrame) -> pd.DataFrame:
        if table.empty or all(old == new for old, new in (*models.items(), *displays.items())):
            return table
        return table.assign(
            model=table["model"].map(models),
            display=table["display"].map(displays),
            members=table["members"].map(lambda team: tuple(models[name] for name in team)),
            ballots=table["ballots"].map(
                lambda cast: tuple(b._replace(voter=models.get(b.voter, b.voter)) for b in cast)
            ),
        )

    runs = [
        replace(
            run,
            model=models[run.model],
            sent={models[voter]: settings for voter, settings in run.sent.items()},
        )
        for run in results.runs
    ]
    either = displays | models
    return replace(
        results,
        table=renamed(results.table),
        withdrawn=renamed(results.withdrawn),
        runs=runs,
        ensembles={
            name: tuple(either.get(member, member) for member in team)
            for name, team in results.ensembles.items()
        },
    )
