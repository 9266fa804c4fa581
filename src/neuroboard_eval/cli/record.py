"""`neuroboard record`."""

from pathlib import Path
from typing import Literal

import click

from neuroboard_eval.bank.options import BankOptions
from neuroboard_eval.cli.options import bank_options
from neuroboard_eval.cli.working import working


@click.command("record")
@click.argument("answers", type=click.Path(path_type=Path))
@click.option("--bank", required=True, help="The questions that were answered.")
@click.option("--log-dir", default="logs", show_default=True, help="The folder to write logs to.")
@click.option(
    "--model",
    "models",
    multiple=True,
    metavar="NAME",
    help="Record only this system, or name the one that the table leaves out. May be repeated.",
)
@click.option("--condition", default="text", show_default=True, help="For rows that give none.")
@click.option(
    "--numbers",
    type=click.Choice(["text", "from0", "from1"], case_sensitive=False),
    help="What a bare number is: an option's text, or a position from 0 or from 1.",
)
@bank_options
def command(
    answers: Path,
    bank: str,
    log_dir: str,
    models: tuple[str, ...],
    condition: str,
    numbers: Literal["text", "from0", "from1"] | None,
    bank_options: BankOptions,
) -> None:
    """Turn answers gathered elsewhere into standard logs. No request is made.

    ANSWERS is a CSV, XLSX or JSONL table: either id, model and reply (and, if you have them,
    condition, repeat and latency), or id and one column for each model.

    \b
    Example:
      neuroboard record answers.csv --bank questions.xlsx --log-dir logs
    """
    from neuroboard_eval.bank import load_bank
    from neuroboard_eval.errors import one_line
    from neuroboard_eval.results.record import record

    questions = load_bank(bank, **vars(bank_options))
    with working("Recording"):
        done = record(
            answers, questions, log_dir, models=models, condition=condition, numbers=numbers
        )
    width = max(len(f"{log.system}, {log.condition}") for log in done.logs) + 1
    for log in done.logs:
        counts = log.counts
        facts = [f"{counts['correct']} of {counts['n']} right"]
        facts += [f"{counts['unread']} with no option read"] if counts["unread"] else []
        facts += [f"{counts['missing']} missing"] if counts["missing"] else []
        facts += [] if log.new else ["already recorded"]
        click.echo(one_line(f"{f'{log.system}, {log.condition}:':{width}} {', '.join(facts)}"))
    for note in done.notes:
        click.echo(one_line(note))
    if any(log.counts["unread"] for log in done.logs):
        click.echo("`neuroboard review` lets a person settle the replies that were not read.")
    written = sum(log.new for log in done.logs)
    click.echo(f"Wrote {written or 'no new'} log{'' if written == 1 else 's'} to {log_dir}.")
