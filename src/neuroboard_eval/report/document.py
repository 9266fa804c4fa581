"""What a report says, written once for both the page and the Word file."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from neuroboard_eval.report.charts.canvas import Canvas
from neuroboard_eval.report.wording import EMPTY

Record = Any
"""One row of an analysis table, with its columns as attributes."""
Columns = Mapping[str, Callable[[Record], str]]

MOST_ROWS = 500
"""A longer table is left to its CSV file."""
_NUMERIC = re.compile(rf"[<>+−{EMPTY}]?[\d.,/–]*( \(.*\))?\**")


@dataclass
class Table:
    """A formatted table. A supplementary one is folded on the page and comes last in Word."""

    title: str
    note: str
    sources: Sequence[str]
    """The stems of the CSV files that hold its unrounded figures."""
    header: list[str]
    groups: dict[str, list[list[str]]]
    """Rows under their subheading, which may be empty."""
    supplementary: bool = False
    label: str = ""

    @property
    def numeric(self) -> list[bool]:
        """Which columns are set to the right."""
        rows = [row for group in self.groups.values() for row in group]
        return [
            column > 0 and all(_NUMERIC.fullmatch(row[column]) for row in rows)
            for column in range(len(self.header))
        ]


def tabulate(
    title: str,
    note: str,
    source: str,
    records: Sequence[Record],
    columns: Columns,
    *,
    by: Callable[[Record], str] = lambda _: "",
    supplementary: bool = False,
) -> Table | None:
    """A table of the records, if there are any. A column with nothing in it is left out."""
    if not records:
        return None
    sources = source.split()
    if len(records) > MOST_ROWS:
        note = f"This table has {len(records):,} rows, so it is given only as a file."
        return Table(title, note, sources, [], {}, supplementary=True)
    cells = {name: [cell(record) for record in records] for name, cell in columns.items()}
    cells = {name: column for name, column in cells.items() if set(column) - {EMPTY, ""}}
    groups: dict[str, list[list[str]]] = {}
    for record, *row in zip(records, *cells.values(), strict=True):
        groups.setdefault(by(record), []).append(row)
    header = [re.sub(r" (?=%|CI\)|[Ps]$)", "\N{NO-BREAK SPACE}", name) for name in cells]
    return Table(title, note, sources, header, groups, supplementary)


@dataclass
class Figure:
    name: str
    """The stem of its files."""
    title: str
    caption: str
    canvas: Canvas
    label: str = ""


@dataclass(frozen=True)
class Finding:
    """Sentences for the head of the report."""

    text: str


@dataclass(frozen=True)
class Absent:
    """Something that the logs cannot support, where the statistics do not say so themselves."""

    what: str
    why: str


@dataclass(frozen=True)
class Verbatim:
    """Text whose line breaks matter, such as a prompt."""

    text: str


Block = str | Table | Figure | Verbatim
Part = Block | Finding | Absent | None


@dataclass
class Section:
    title: str
    findings: list[str] = field(default_factory=list)
    blocks: list[Block] = field(default_factory=list)
    absent: list[Absent] = field(default_factory=list)

    @classmethod
    def of(cls, title: str, parts: Iterable[Part]) -> "Section":
        section = cls(title)
        for part in parts:
            if isinstance(part, Finding):
                section.findings.append(part.text)
            elif isinstance(part, Absent):
                section.absent.append(part)
            elif part:
                section.blocks.append(part)
        return section


@dataclass
class Document:
    title: str
    summary: str
    scope: str
    cautions: list[str]
    results: list[Section]
    absent: list[Absent]
    left_out: list[tuple[str, str]]
    """Logs, with the reason for each."""
    methods: list[Section]
    to_supply: list[tuple[str, str]]
    """Topics that only the author can report on, with what to say."""
    references: list[str]

    def __post_init__(self) -> None:
        for number, figure in enumerate(self.figures, 1):
            figure.label = f"Figure {number}"
            # Two columns of a bank can differ only in what a file name cannot hold.
            if any(other.name == figure.name for other in self.figures[: number - 1]):
                figure.name += f"_{number}"
        for prefix, supplementary in (("", False), ("S", True)):
            tables = [table for table in self.tables if table.supplementary == supplementary]
            for number, table in enumerate(tables, 1):
                table.label = f"Table {prefix}{number}"

    @property
    def figures(self) -> list[Figure]:
        return [block for block in self._blocks() if isinstance(block, Figure)]

    @property
    def tables(self) -> list[Table]:
        return [block for block in self._blocks() if isinstance(block, Table)]

    def _blocks(self) -> list[Block]:
        return [block for section in (*self.results, *self.methods) for block in section.blocks]
