"""The `columns` setting, applied to a header."""

import re

from neuroboard_eval.bank.columns import FIELDS, meaning
from neuroboard_eval.bank.draft import LETTERS
from neuroboard_eval.bank.grid import header_key
from neuroboard_eval.errors import UserError

Fields = dict[str, list[int]]
"""The columns of each field. Among the options, -1 is a letter that has no column."""


def mapped_fields(mapping: dict[str, str], names: list[str]) -> Fields:
    """The user's own choices. A column that this sheet lacks is left to inference."""
    keys = [header_key(name) for name in names]

    def find(name: str) -> list[int]:
        if name in names and not name.isdigit():
            return [names.index(name)]
        if span := re.fullmatch(r"(\d{1,4})(?:-(\d{1,4}))?", name):
            wanted = range(int(span[1]) - 1, int(span[2] or span[1]))
            return list(wanted) if 0 <= wanted.start < wanted.stop <= len(names) else []
        return [keys.index(key)] if (key := header_key(name)) and key in keys else []

    fields: Fields = {}
    for ours, theirs in mapping.items():
        each = [find(name) for name in several(theirs)]
        columns = find(theirs) or [column for found in each for column in found if all(each)]
        if columns or not theirs:
            fields[field_named(ours)] = columns
    return fields


def field_named(ours: str) -> str:
    name, rank = meaning(ours) or ("", 0)
    if name == "optionA" and rank < len(LETTERS):
        return LETTERS[rank]
    if name not in FIELDS:
        raise UserError(
            f"The setting columns has {ours!r} before a colon, where it needs A to J or one of: "
            f"{', '.join(FIELDS)}. The bank's own column goes after the colon."
        )
    return name


def several(names: str) -> list[str]:
    return [name.strip() for name in re.split("[+,]", names) if name.strip()]


def lettered_options(chosen: Fields, names: list[str]) -> list[int]:
    """The options' columns, where the user named some and the header may name the rest."""
    taken = {column for columns in chosen.values() for column in columns}
    meanings = {meaning(name): column for column, name in enumerate(names) if column not in taken}
    columns = [
        (chosen.pop(letter, None) or [meanings.get(("optionA", rank), -1)])[0]
        for rank, letter in enumerate(LETTERS)
    ]
    while columns and columns[-1] < 0:
        columns.pop()
    return columns
