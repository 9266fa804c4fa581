"""Several options, or several names, in one cell."""

import ast
import json
import re
from typing import Any

from neuroboard_eval.bank.choices import lettered_run
from neuroboard_eval.bank.draft import LETTERS, clean

_TEXT_FIELDS = ("text", "content", "value", "option", "choice", "answer")
_FILE_FIELDS = ("image_path", "path", "file")


def listed_options(cell: str) -> list[str]:
    """The items of a JSON or Python list, of lettered text, or of text with separators."""
    if cell[:1] in ("[", "{"):
        try:
            return [clean(text.strip()) for text in _items(_parsed(cell))]
        except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            pass  # such as "[Na] is low | [K] is high"
    if (found := lettered_run(cell)) and not found[0]:
        return found[1]
    separator = next((mark for mark in "\n|;" if mark in cell), "\n")
    return [item.strip() for item in cell.split(separator) if item.strip()]


def first_number(cell: str) -> int | None:
    """0 or 1, for a JSON object whose options are numbered from there without a gap."""
    if not re.match(r'\{"\d+": "', cell):
        return None
    numbers = sorted(map(int, re.findall(r'[{ ]"(\d{1,3})": ', cell))) or [-1]
    return numbers[0] if numbers in ([*range(n, n + len(numbers))] for n in (0, 1)) else None


def listed_lines(cell: str) -> str:
    """A JSON list of excerpts, or an object of named values, as one a line."""
    try:
        listed = json.loads(cell, parse_float=str, parse_int=str)
    except (ValueError, RecursionError):
        return cell
    if isinstance(listed, dict):
        listed = [f"{name}: {value}" for name, value in listed.items()]
    return clean("\n".join(map(str, listed))) if isinstance(listed, list) else cell


def _parsed(cell: str) -> Any:
    try:
        return json.loads(cell, parse_float=str, parse_int=str)
    except ValueError:
        if re.search(r"'\s+'", cell):  # NumPy prints no commas, and Python would join the items
            cell = re.sub(r"""(?<=['"])\s+(?=['"])""", ", ", cell)
        return ast.literal_eval(cell)


def _items(listed: Any) -> list[str]:
    if isinstance(listed, dict):
        if isinstance(listed.get("text"), list):
            return _items(listed["text"])
        marks = [str(name).strip(" .()")[-1:].upper() for name in listed]
        texts = list(map(_item, listed.values()))
    else:
        fields = ("letter", "label", "key", "id")
        marks = [
            next((str(item[f]).upper() for f in fields if f in item), "")
            if isinstance(item, dict)
            else ""
            for item in listed
        ]
        texts = list(map(_item, listed))
    if len(set(marks)) == len(marks) and set(marks) <= set(LETTERS):
        by_letter = dict(zip(marks, texts, strict=True))
        return [by_letter.get(letter, "") for letter in LETTERS if letter <= max(marks, default="")]
    if isinstance(listed, dict) and all(str(name).isdigit() for name in listed):
        return [_item(listed[name]) for name in sorted(listed, key=int)]
    return texts


def _item(item: Any) -> str:
    if isinstance(item, dict):
        names = (*_TEXT_FIELDS, *_FILE_FIELDS, "label")
        text = next((_item(item[name]) for name in names if name in item), "")
        is_key = any(item.get(flag) is True for flag in ("correct", "is_correct", "isCorrect"))
        return text + " (correct)" * is_key
    if isinstance(item, list):
        return ""
    return "" if item is None else json.dumps(item) if isinstance(item, bool) else str(item)
