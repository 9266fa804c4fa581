"""XLSX, XLS and ODS."""

from pathlib import Path

from python_calamine import CalamineError, CalamineWorkbook

from neuroboard_eval.bank.files import unreadable
from neuroboard_eval.bank.grid import Row, Sheet, even_rows


def read_workbook(path: Path) -> list[Sheet]:
    try:
        with CalamineWorkbook.from_path(path) as book:
            grids = {n: book.get_sheet_by_name(n).to_python(False) for n in book.sheet_names}
    except (OSError, CalamineError) as error:
        raise unreadable(path, error) from error
    return [
        Sheet(name, even_rows([Row(n, [_text(c) for c in r]) for n, r in enumerate(grid, 1)]))
        for name, grid in grids.items()
    ]


def _text(value: object) -> str:
    return f"{value:.15g}" if isinstance(value, float) else str(value).strip()
