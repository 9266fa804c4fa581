"""The arguments that every task takes, as `inspect eval -T` hands them over."""

from collections.abc import Iterator, Mapping
from contextlib import chdir, contextmanager
from difflib import get_close_matches
from pathlib import Path
from typing import Any, TypedDict

import click
from inspect_ai.model import get_model

from neuroboard_eval.bank import Bank, load_bank
from neuroboard_eval.bank.options import Columns
from neuroboard_eval.errors import UserError

BankSource = str | Path | Bank | None
MAX_REPEATS = 100

# Inspect loads its plugins, and so this module, before it moves into a task file's folder.
_STARTED_IN = Path.cwd()


class Options(TypedDict, total=False):
    """What every task takes beside `bank` and `repeats`."""

    template: str | Path | None
    """A prompt holding {question} and {options}, or the path of a file with one."""
    pilot: int | None
    """Ask only this many questions: a fixed sample, stratified by subspecialty."""
    stop_early: bool
    """Stop repeats once the vote is settled."""
    columns: Columns | None
    keys: str | None
    images: str | Path | None
    skip_bad: bool


@contextmanager
def users_folder() -> Iterator[None]:
    """For a task file: relative paths mean what they meant where the command was typed."""
    with chdir(_STARTED_IN):
        yield


def as_typed(value: Any) -> Any:
    """`-T` splits text at commas and turns digits into a number. This puts a path back together."""
    if isinstance(value, list):
        return ",".join(map(str, value))
    return str(value) if isinstance(value, int | float) else value


def open_bank(source: BankSource, options: Options) -> Bank:
    for name in options:
        if name not in Options.__annotations__:
            known = ["bank", "repeats", *Options.__annotations__]
            nearest = get_close_matches(name, known, 1, 0)[0]
            raise UserError(f"This task has no argument `{name}`. Did you mean `{nearest}`?")
    if isinstance(source, Bank):
        return source
    reading: Mapping[str, Any] = {
        "columns": options.get("columns"),
        "keys": options.get("keys"),
        "images": as_typed(options.get("images")),
        "skip_bad": options.get("skip_bad", False),
    }
    return load_bank(as_typed(source), **reading)


def members_base_url() -> str | None:
    """The `--model-base-url` of an ensemble. Inspect drops it when there is no `--model`.

    The questions would then go to the provider, and not to the server that the user named.
    """
    context = click.get_current_context(silent=True)
    flags = context.params if context else {}
    if flags.get("m") and not flags.get("model"):
        raise UserError("-M does not reach an ensemble's members. Give `args` in a study file.")
    if context and context.command.name == "eval-retry":
        return get_model().explicit_base_url  # the log's own
    return flags.get("model_base_url")


def whole_number(name: str, value: Any, most: int) -> int:
    if isinstance(value, bool) or not isinstance(value, int) or not 1 <= value <= most:
        raise UserError(f"`{name}` is {value!r}. Give a whole number from 1 to {most:,}.")
    return value


def one_of(name: str, value: Any, allowed: tuple[str, ...]) -> str:
    if str(value).lower() not in allowed:
        raise UserError(f"`{name}` is {value!r}. Give one of: {', '.join(allowed)}.")
    return str(value).lower()
