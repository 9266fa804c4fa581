"""The one error for input that the user can mend."""

import click


class UserError(click.ClickException, ValueError):
    """Bad input. The message names the file, the row and the remedy.

    Both `neuroboard` and `inspect` are click programs, so they print it without a traceback and
    exit with status 1.
    """
