"""Counts and spending, in a small file that all of a run's processes map into memory.

Each model's row has one writer, so no lock is needed, and a budget holds across processes.
"""

import mmap
from pathlib import Path
from typing import Literal, get_args

Column = Literal["planned", "replies", "errors", "spent", "committed"]
"""`committed` is the expected cost of requests in flight. `spent` is NaN at an unknown price."""
_COLUMNS: tuple[Column, ...] = get_args(Column)


class Ledger:
    """One row for each model of the study, in the study file's order."""

    def __init__(self, scratch: Path, models: int, *, create: bool = False) -> None:
        path = scratch / "ledger"
        if create:
            path.write_bytes(bytes(8 * models * len(_COLUMNS)))
        with path.open("r+b") as file:
            self._map = mmap.mmap(file.fileno(), 0)
        self._cells = memoryview(self._map).cast("d")

    def get(self, row: int, column: Column) -> float:
        return self._cells[row * len(_COLUMNS) + _COLUMNS.index(column)]

    def add(self, row: int, column: Column, amount: float = 1) -> None:
        self._cells[row * len(_COLUMNS) + _COLUMNS.index(column)] += amount

    def total(self, column: Column) -> float:
        return sum(self._cells[_COLUMNS.index(column) :: len(_COLUMNS)])

    def close(self) -> None:
        self._cells.release()
        self._map.close()
