"""The analysis as the sections read it: rows in a fixed order, with names and pens."""

import re
from collections.abc import Callable, Hashable, Iterable
from math import nan
from types import SimpleNamespace
from typing import Any, TypeVar

import pandas as pd

from neuroboard_eval.report.charts.style import pens
from neuroboard_eval.report.document import Record
from neuroboard_eval.report.wording import CONDITIONS, printable
from neuroboard_eval.results.model import Results
from neuroboard_eval.stats import Analysis

Key = TypeVar("Key", bound=Hashable)


class Evidence:
    """Everything that the sections may draw on. They select and format, and compute nothing."""

    def __init__(
        self, results: Results, analysis: Analysis, margin: float | None, hard_share: float
    ) -> None:
        self.results, self.analysis = results, analysis
        self.margin, self.hard_share = margin, hard_share
        self.withdrawn = results.withdrawn["question_id"].nunique() if len(results.withdrawn) else 0
        self._records: dict[str, list[Record]] = {}
        accuracy = _records(analysis.tables["accuracy"])
        ranking = _records(analysis.tables.get("ranking", pd.DataFrame()))
        present = {row.condition for row in accuracy}
        self.conditions = [c for c in CONDITIONS if c in present] + sorted(present - {*CONDITIONS})
        self.main = [c for c in ("text", "multimodal") if c in present] or self.conditions[:1]
        """The conditions under which models are ranked against each other."""
        ranked = [row.model for c in self.conditions for row in ranking if row.condition == c]
        self.order = list(dict.fromkeys(ranked + [row.model for row in accuracy]))
        """Models and ensembles, the most accurate first."""
        kinds = {row.model: row.kind for row in accuracy}
        self.ensembles = [model for model in self.order if kinds[model] == "ensemble"]
        self.models = [model for model in self.order if kinds[model] != "ensemble"]
        self.pens = pens(self.models, self.ensembles)
        self._names = {printable(m): printable(name) for m, name in analysis.display.items()}

    def name(self, model: str) -> str:
        return self._names.get(model, model)

    def members(self, row: Record) -> list[str]:
        """The models that a row's `members` joins. A name may hold the joiner: `GPT + RAG`."""
        names = "|".join(map(re.escape, sorted(self._names, key=len, reverse=True)))
        return re.findall(rf"({names}|.+?)(?: \+ |$)", row.members)

    def rows(self, table: str, **where: Any) -> list[Record]:
        """A table's rows that match; a list matches any of its values. An empty cell is NaN.

        They come by condition, then by model in the order of `order`. A ranking keeps its own.
        """
        if table not in self._records:
            records = _records(self.analysis.tables.get(table, pd.DataFrame()))
            for column, order in (("model", self.order), ("condition", self.conditions)):
                if records and column in vars(records[0]) and (table, column) != _OWN_ORDER:
                    places = {name: place for place, name in enumerate(order)}
                    records.sort(key=lambda r: places.get(getattr(r, column), len(places)))
            self._records[table] = records
        wanted = {k: v if isinstance(v, list | tuple) else [v] for k, v in where.items()}
        return [
            record
            for record in self._records[table]
            if all(getattr(record, column) in values for column, values in wanted.items())
        ]


_OWN_ORDER = ("ranking", "model")


def grouped(records: Iterable[Record], key: Callable[[Record], Key]) -> dict[Key, list[Record]]:
    groups: dict[Key, list[Record]] = {}
    for record in records:
        groups.setdefault(key(record), []).append(record)
    return groups


def by_condition(records: Iterable[Record]) -> dict[str, list[Record]]:
    return grouped(records, lambda record: record.condition)


def _records(table: pd.DataFrame) -> list[Record]:
    cells = table.astype(object).where(table.notna(), nan).to_dict("records")
    return [
        SimpleNamespace(
            **{str(k): printable(v) if isinstance(v, str) else v for k, v in row.items()}
        )
        for row in cells
    ]
