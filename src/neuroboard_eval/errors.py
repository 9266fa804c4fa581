"""The one error for input that the user can mend."""

from collections.abc import Iterable

import click

_SHOWN = 20


class UserError(click.ClickException, ValueError):
    """Bad input. The message names the file, the row and the remedy.

    Both `neuroboard` and `inspect` are click programs, so they print it without a traceback and
    exit with status 1.
    """


def refuse(faults: Iterable[str], remedy: str) -> None:
    """Raise one error for all of a file's faults, if it has any."""
    if lines := list(dict.fromkeys(faults)):
        more = [f"... and {len(lines) - _SHOWN} more."] if len(lines) > _SHOWN else []
        raise UserError("\n".join(map(one_line, [*lines[:_SHOWN], *more, remedy])))


def one_line(text: str) -> str:
    """A user's text for the terminal, where a control character would be obeyed."""
    return "".join(character if character.isprintable() else " " for character in text)
