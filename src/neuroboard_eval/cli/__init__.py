"""The `neuroboard` command. Each subcommand is a module here with a `command`.

Those modules import the rest of the package inside the command, so that `--help` starts at once.
"""

import io
import sys
from importlib import import_module

import click

COMMANDS = ("demo", "check", "sections", "run", "record", "review", "report")


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return import_module(f"{__name__}.{cmd_name}").command if cmd_name in COMMANDS else None


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="neuroboard-eval")
def main() -> None:
    """Evaluate language models on neurosurgery board questions.

    \b
    Example:
      neuroboard check questions.xlsx
      neuroboard run --bank questions.xlsx --model openai/gpt-5
    """
    from dotenv import find_dotenv, load_dotenv

    # Inspect reads this file only when an eval starts, and keys are needed before that.
    load_dotenv(find_dotenv(usecwd=True))
    if isinstance(sys.stdout, io.TextIOWrapper):
        # On Windows a pipe has a narrow encoding, and a name outside it would end the command.
        sys.stdout.reconfigure(errors="backslashreplace")
