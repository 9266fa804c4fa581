"""JSON and JSONL."""

import json
from pathlib import Path

from neuroboard_eval.bank.grid import Row, even_rows
from neuroboard_eval.errors import UserError


def json_rows(text: str, path: Path) -> list[Row]:
    try:
        if text.lstrip().startswith("["):
            records = list(enumerate(json.loads(text), 1))
        else:
            records = [(n, json.loads(s)) for n, s in enumerate(text.split("\n"), 1) if s.strip()]
    except ValueError as error:
        raise UserError(f"{path.name} is not valid JSON: {error}") from error
    names = list({name: None for _, record in records for name in record})
    rows = [Row(n, [_text(record.get(name)) for name in names]) for n, record in records]
    return even_rows([Row(0, names), *rows])


def _text(value: object) -> str:
    return "" if value is None else value.strip() if isinstance(value, str) else json.dumps(value)
