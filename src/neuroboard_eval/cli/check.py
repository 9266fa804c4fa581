"""`neuroboard check`."""

from collections.abc import Sequence
from pathlib import Path

import click

from neuroboard_eval.bank.options import BankOptions
from neuroboard_eval.cli.options import bank_options
from neuroboard_eval.errors import UserError

_PREVIEW = "preview.html"
_INDENT = 19


@click.command("check")
@click.argument("source", metavar="[BANK]", required=False)
@click.option(
    "--preview",
    is_flag=False,
    flag_value=_PREVIEW,
    metavar="[PAGE]",
    help=f"Write a private page of each question as models will see it.  [default: {_PREVIEW}]",
)
@click.option(
    "--template",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Write a workbook to fill in with your own questions, and check nothing.",
)
@bank_options
def command(
    source: str | None, preview: str | None, template: Path | None, bank_options: BankOptions
) -> None:
    """Show what is read from a bank, and every problem with its row. Nothing is sent to a model.

    BANK is a workbook, a Word file, CSV, JSON, Markdown or text, or the name of a public bank.
    Errors stop a run and give exit status 1. Warnings do not.

    \b
    Example:
      neuroboard check questions.xlsx --preview
      neuroboard check questions.xlsx --columns question:Stem,answer:Key
      neuroboard check --template questions.xlsx
    """
    from neuroboard_eval.bank.doubts import doubts
    from neuroboard_eval.bank.load import check_bank, problem_lines, stopping_errors, way_forward
    from neuroboard_eval.bank.summary import describe

    if template:
        _write_template(template.expanduser())
        return
    if preview and not preview.lower().endswith((".html", ".htm")):
        if source:
            raise UserError(f"The preview {preview} must end in .html, as in --preview {_PREVIEW}.")
        source, preview = preview, _PREVIEW  # typed as `--preview BANK`
    checked = check_bank(source, bank_options)
    bank = checked.bank
    left_out = f", and {bank.skipped:,} more not read" * bool(bank.skipped)
    _say(
        f"{bank.name}: {len(bank.items):,} question{'s' * (len(bank.items) != 1)}{left_out}",
        bold=True,
    )
    for note in checked.notes:
        _say(note, "  ", "    ")
    click.echo()
    for heading, fact in describe(bank).items() if bank.items else ():
        for index, line in enumerate(fact.split("\n")):
            _say(line, f"  {'' if index else heading}".ljust(_INDENT), " " * _INDENT)
    warnings, errors = checked.warnings + doubts(checked), checked.file_errors + checked.errors
    _list(f"Warnings ({len(warnings):,})", problem_lines(warnings), "yellow")
    _list(f"Errors ({len(errors):,})", problem_lines(errors), "red")
    click.echo()
    if preview and bank.items:
        from neuroboard_eval.report.preview import write_preview

        write_preview(bank, page := Path(preview).expanduser())
        _say(f"Wrote {page}. It holds the questions and their keys, so keep it private.")
    if stopping_errors(checked, bank_options):
        raise UserError(way_forward(checked, bank_options))
    _say(
        f"Ready to run, leaving out {bank.skipped:,} with errors."
        if errors
        else "No errors. Ready to run."
    )


def _list(heading: str, lines: Sequence[str], colour: str) -> None:
    if lines:
        click.secho(f"\n{heading}", fg=colour, bold=True)
    for line in lines:
        _say(line, "  ", "    ")


def _say(text: str, first: str = "", later: str = "", bold: bool = False) -> None:
    """Prints a user's text as text, whatever the terminal's encoding. A pipe gets whole lines."""
    import shutil
    import sys
    import textwrap

    text = first + "".join(char if char.isprintable() else " " for char in text)
    if sys.stdout.isatty():
        width = shutil.get_terminal_size().columns
        text = textwrap.fill(
            text, width, subsequent_indent=later, break_long_words=False, break_on_hyphens=False
        )
    encoding = sys.stdout.encoding or "utf-8"
    click.secho(text.encode(encoding, "backslashreplace").decode(encoding), bold=bold or None)


def _write_template(path: Path) -> None:
    from neuroboard_eval.bank.template import template_workbook

    if path.suffix.lower() != ".xlsx":
        raise UserError(f"{path.name} must end in .xlsx, as in --template questions.xlsx.")
    content = template_workbook()
    try:
        with path.open("xb") as file:
            file.write(content)
    except OSError as error:
        raise UserError(f"{path} was not written ({error.strerror}). Give another name.") from error
    _say(f"Wrote {path}. Replace its two examples with your questions, then check it.")
