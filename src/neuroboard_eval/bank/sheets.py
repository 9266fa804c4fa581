"""The one table reader: any table file as rows of displayed text."""

from pathlib import Path

from neuroboard_eval.bank.files import format_of, read_text
from neuroboard_eval.bank.grid import Row, Sheet, find_header, header_key
from neuroboard_eval.errors import UserError

__all__ = ["TABLE_FORMATS", "Row", "Sheet", "find_header", "header_key", "read_sheets"]

WORKBOOK_FORMATS = (".xlsx", ".xlsm", ".xls", ".ods")
JSON_FORMATS = (".json", ".jsonl", ".ndjson")
TABLE_FORMATS = (*WORKBOOK_FORMATS, ".csv", ".tsv", *JSON_FORMATS)


def read_sheets(path: str | Path, *, keep_faults: bool = False) -> list[Sheet]:
    """Reads a workbook's sheets, or a CSV, TSV, JSON or JSONL file as one sheet.

    Args:
        path: The file, which may be gzipped.
        keep_faults: Return a damaged row with its `fault` set. Otherwise it is an error.
    """
    path = Path(path).expanduser()
    sheets = _read(path)
    faults = [
        f"{path.name}, {f'sheet {sheet.name}, ' if sheet.name else ''}row {row.number}: {row.fault}"
        for sheet in sheets
        for row in sheet.rows
        if row.fault
    ]
    if faults and not keep_faults:
        raise UserError("\n".join(faults))
    return sheets


def _read(path: Path) -> list[Sheet]:
    kind = format_of(path)
    if kind in WORKBOOK_FORMATS:
        from neuroboard_eval.bank.workbook import read_workbook

        return read_workbook(path)
    if kind in JSON_FORMATS:
        from neuroboard_eval.bank.json_rows import json_rows

        return [Sheet("", json_rows(read_text(path), path))]
    if kind in (".csv", ".tsv", ".txt"):
        from neuroboard_eval.bank.delimited import delimited_rows

        return [Sheet("", delimited_rows(read_text(path), path))]
    raise UserError(f"{path.name} is not a table. Save it as one of {', '.join(TABLE_FORMATS)}.")
