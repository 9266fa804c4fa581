"""The answer field of a reply in JSON."""

import json
import re

_FIELD = re.compile(
    r"""(?:["']|(?<=\{))(?:(?:final|correct|best|selected)[_ ]?)?(answer|choice|option)["']?"""
    r"""\s{0,9}:\s{0,9}("(?:[^"\\]|\\.){0,2000}"|'[^'\n]{0,2000}'|\[[^\[\]]{0,2000}\]|[-.\w]+)""",
    re.I,
)


def answer_field(text: str) -> str | None:
    """The value of the answer field, if the reply ends in JSON, or in something like it."""
    fields = list(_FIELD.finditer(text)) if "{" in text else []
    fields = [field for field in fields if field[1].lower() == "answer"][-1:] or fields
    if len(fields) != 1 or "answer" in text[fields[0].end() :].partition("}")[2].lower():
        return None
    try:
        value = json.loads(fields[0][2], strict=False, parse_int=str, parse_float=str)
    except ValueError:
        return fields[0][2].strip("'")
    return " and ".join(map(str, value)) if isinstance(value, list) else str(value)
