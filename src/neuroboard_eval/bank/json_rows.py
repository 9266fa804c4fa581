"""JSON and JSONL records as rows, under a header of their field names."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from neuroboard_eval.bank.files import check_shape
from neuroboard_eval.bank.grid import Row, even_rows
from neuroboard_eval.errors import UserError

# Numbers stay as typed, so 1.50 keeps its zero. A bare NaN is how pandas writes an empty cell.
_DECODER = json.JSONDecoder(parse_float=str, parse_int=str, parse_constant=lambda _: None)
_BETWEEN_VALUES = r"(?:[\s,\ufeff]|(?://|#|```)[^\n]*)*+"


class _Broken(str):
    """What is wrong with a line."""


def json_rows(text: str, path: Path) -> list[Row]:
    """Rows are numbered by line in JSONL, and by position in a JSON list."""
    check_shape(path, text.count("\n{"), 1)
    values = []
    for value in _values(text, path):
        values.append(value)
        check_shape(path, len(values), 1)
    if len(values) == 1:
        values = list(enumerate(_records(values[0][1]), 1))
    records = [(number, _lifted(value)) for number, value in values]
    names = list({name: 0 for _, record in records if isinstance(record, dict) for name in record})
    check_shape(path, len(records), len(names))
    return even_rows([Row(0, names), *(_row(n, record, names) for n, record in records)], path)


def _values(text: str, path: Path) -> Iterator[tuple[int, Any]]:
    """Each top-level value with its line, whether it takes one line or many."""
    skip = re.compile(_BETWEEN_VALUES).match
    line, counted, end = 1, 0, 0
    while (gap := skip(text, end)) and (start := gap.end()) < len(text):
        line += text.count("\n", counted, start)
        counted = start
        line_end = text.find("\n", start) % (len(text) + 1)
        whole_line = text[start:line_end].rstrip()
        # Decoding a line alone keeps one broken record from spoiling the next.
        alone = whole_line[0] != "[" and whole_line != "{" and not _runs_on(text, line_end)
        try:
            value, end = _DECODER.raw_decode(whole_line if alone else text, 0 if alone else start)
            end += start if alone else 0
        except (ValueError, RecursionError) as error:
            reason = getattr(error, "msg", "Nested too deeply")
            remedy = f"This is not valid JSON ({reason}). Check its commas, quotes and brackets."
            if not alone:
                place = f"{path.name}, line {getattr(error, 'lineno', line)}"
                raise UserError(f"{place}: {remedy}") from error
            value, end = _Broken(remedy), line_end
        yield line, value


def _runs_on(text: str, line_end: int) -> bool:
    """Whether the next line is indented and starts no record, as in pretty-printed JSON."""
    return re.match(r'\n[ \t]*"|\n[ \t]+[^\s{]', text[line_end : line_end + 100]) is not None or (
        text[line_end - 1] == "["
    )


def _records(document: Any) -> list[Any]:
    """The records of a list, of `{"questions": [...]}`, of `{id: record}`, or one record."""
    if isinstance(document, list):
        return document
    if not isinstance(document, dict) or {"question", "options"} & set(map(str.lower, document)):
        return [document]
    lists = [v for v in document.values() if v and isinstance(v, list) and isinstance(v[0], dict)]
    if len(lists) == 1:
        return lists[0]
    if lists:
        groups = {name: group for name, group in document.items() if isinstance(group, list)}
        return [_with("group", name, record) for name, group in groups.items() for record in group]
    if all(isinstance(record, dict) for record in document.values()):
        return [_with("id", name, record) for name, record in document.items()]
    return [document]


def _with(field: str, value: str, record: Any) -> Any:
    return {field: value, **record} if isinstance(record, dict) else record


def _lifted(record: Any) -> Any:
    """Makes columns of the fields inside `metadata`, or inside a `question` that is an object."""
    if isinstance(record, dict):
        for name in ("metadata", "question"):
            if isinstance(record.get(name), dict):
                inner = record.pop(name)
                record = inner | record
    return record


def _row(number: int, record: Any, names: list[str]) -> Row:
    if isinstance(record, dict):
        return Row(number, [_text(record.get(name)) for name in names])
    if isinstance(record, _Broken):
        return Row(number, [], str(record))
    return Row(number, [], "This is not a record. Write each one as {...} with named fields.")


def _text(value: Any) -> str:
    if isinstance(value, str):
        return value.strip()
    return "" if value in (None, [], {}) else json.dumps(value, ensure_ascii=False)
