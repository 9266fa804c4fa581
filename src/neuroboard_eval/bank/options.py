"""The settings that say how to read a bank."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, get_args

from neuroboard_eval.errors import UserError

KeyStyle = Literal["letter", "text", "from0", "from1"]
KEY_STYLES: tuple[KeyStyle, ...] = get_args(KeyStyle)
Columns = Mapping[str, str] | str | Iterable[str]
"""`{"question": "Stem"}`, `"question:Stem,answer:Key"` or a list of such texts."""


@dataclass(frozen=True)
class BankOptions:
    """The keyword arguments of `load_bank`: call it as `load_bank(source, **vars(options))`."""

    columns: dict[str, str] = field(default_factory=dict)
    """For one of our column names, the bank's own."""
    keys: KeyStyle | None = None
    images: str | None = None
    skip_bad: bool = False

    @classmethod
    def parse(
        cls,
        columns: Columns | None = None,
        keys: str | None = None,
        images: str | Path | None = None,
        skip_bad: bool = False,
    ) -> "BankOptions":
        """Checks the settings as a command line, a task or a study file gives them."""
        style = next((style for style in KEY_STYLES if style == str(keys).lower()), None)
        if keys is not None and style is None:
            raise UserError(f"The setting keys is {keys!r}. Use one of {', '.join(KEY_STYLES)}.")
        if skip_bad not in (True, False):
            raise UserError(f"The setting skip_bad is {skip_bad!r}. Use true or false.")
        return cls(_mapping(columns or {}), style, str(images) if images else None, skip_bad)


def spelled(setting: str, value: str = "") -> str:
    """A setting in each of the places where a user may have to type it."""
    flag, value = f"--{setting.replace('_', '-')} {value}".strip(), value or "true"
    return f"{flag} (in a task, -T {setting}={value}; in a study file, {setting}: {value})"


def _mapping(columns: Columns) -> dict[str, str]:
    if isinstance(columns, Mapping):
        return {str(ours): str(theirs or "") for ours, theirs in columns.items()}
    text = ",".join(map(str, columns)) if isinstance(columns, list | tuple) else str(columns)
    mapping: dict[str, str] = {}
    ours = ""
    for pair in filter(str.strip, text.split(",")):
        name, colon, theirs = pair.replace("=", ":", ":" not in pair).partition(":")
        if colon:
            ours = name.strip()
            mapping[ours] = theirs.strip()
        elif ours:
            mapping[ours] += f",{pair}"  # a comma within the column's name
        else:
            raise UserError(
                f"The setting columns is {text!r}. Write it as question:Stem,answer:Key, "
                "with the bank's own column after each colon."
            )
    return mapping
