"""Each model's count, errors, spend and time left: a live table, or lines in a pipe."""

from collections.abc import Iterable
from math import isnan
from time import monotonic
from typing import Self

from rich.console import Console
from rich.live import Live
from rich.table import Table
from rich.text import Text

from neuroboard_eval.errors import one_line
from neuroboard_eval.study.ledger import Ledger

_PIPE_INTERVAL = 15  # seconds


class Progress:
    def __init__(self, names: dict[int, str], ledger: Ledger) -> None:
        self._names, self._ledger = {row: one_line(name) for row, name in names.items()}, ledger
        self._console = Console(markup=False, highlight=False, emoji=False, soft_wrap=True)
        self._live = Live(console=self._console, auto_refresh=False, transient=True)
        self._began: set[int] = set()
        self._first_reply: dict[int, tuple[float, float]] = {}
        self._halted: set[int] = set()
        self._last: dict[int, list[str]] = {}
        self._said: set[str] = set()
        self._printed = monotonic()
        self._ended = False

    def __enter__(self) -> Self:
        if self._console.is_terminal:
            self._live.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._live.stop()
        self._ended = True
        self._print(self._began)

    def begin(self, rows: Iterable[int], notes: Iterable[str]) -> None:
        self._began |= set(rows)
        for note in notes:
            self.say(f"Left out: {note}")

    def halt(self, row: int, reason: str, only: list[str]) -> None:
        """`only` names the conditions that stopped, if the model goes on with others."""
        if not only:
            self._halted.add(row)
        self.say(f"{self._names[row]} stopped{' ' if only else ''}{', '.join(only)}. {reason}")

    def say(self, line: str) -> None:
        if line not in self._said:
            self._said.add(line)
            self._console.print(one_line(line))

    def refresh(self) -> None:
        for row in self._began - self._first_reply.keys():
            # The pace is taken from here, since start-up says nothing of it.
            if replies := self._ledger.get(row, "replies"):
                self._first_reply[row] = monotonic(), replies
        if self._console.is_terminal:
            table = Table.grid(padding=(0, 2))
            for row in self._names:
                table.add_row(*map(Text, [self._names[row], *self._cells(row)]))
            self._live.update(table, refresh=True)
        elif monotonic() - self._printed > _PIPE_INTERVAL:
            self._printed = monotonic()
            self._print(row for row in self._began if self._cells(row) != self._last.get(row))

    def _print(self, rows: Iterable[int]) -> None:
        for row in sorted(rows):
            self._last[row] = self._cells(row)
            self._console.print(f"{self._names[row]}: {', '.join(self._cells(row))}")

    def _cells(self, row: int) -> list[str]:
        if row not in self._began:
            return ["starting"]
        planned, replies, errors, spent = (
            self._ledger.get(row, column) for column in ("planned", "replies", "errors", "spent")
        )
        if not planned:
            return ["nothing to ask"]
        cells = [
            f"{replies:,.0f} of {planned:,.0f} replies",
            f"{errors:,.0f} errors",
            "cost unknown" if isnan(spent) else f"${spent:,.2f}",
        ]
        left = planned - replies - errors
        since, before = self._first_reply.get(row, (0, replies))
        if row in self._halted:
            cells.append("stopped")
        elif replies > before and left > 0 and not self._ended:
            seconds = (monotonic() - since) * left / (replies - before)
            cells.append(
                f"{seconds / 60:.0f} min left" if seconds > 90 else f"{seconds:.0f} s left"
            )
        return cells
