"""`neuroboard sections`."""

from pathlib import Path

import click

from neuroboard_eval.bank.options import BankOptions
from neuroboard_eval.cli.options import bank_options

_IDS_SHOWN = 20


@click.command("sections")
@click.argument("source", metavar="BANK")
@click.option(
    "-o",
    "--out",
    type=click.Path(path_type=Path),
    default="labelled.xlsx",
    show_default=True,
    help="The workbook to write. An existing file is never replaced.",
)
@click.option(
    "--model",
    help="Label with this Inspect model, which is then sent the stems. By default nothing leaves "
    "this computer.",
)
@bank_options
def command(source: str, out: Path, model: str | None, bank_options: BankOptions) -> None:
    """Label each vignette's history, exam and labs, so that a bank can be ablated.

    The result is a workbook to check and correct, and to use as the bank from then on.

    \b
    Example:
      neuroboard sections questions.xlsx -o labelled.xlsx
      neuroboard sections questions.xlsx -o by-model.xlsx --model openai/gpt-5
    """
    from neuroboard_eval.bank import PARTS, load_bank
    from neuroboard_eval.bank.vignette.labelled import with_labels
    from neuroboard_eval.bank.vignette.labeller import label_offline
    from neuroboard_eval.bank.vignette.workbook import check_output, write_labelled

    out = out.expanduser()
    check_output(out)
    bank = load_bank(source, **vars(bank_options))
    failed: dict[str, str] = {}
    if model:
        from neuroboard_eval.evals.label_parts import ModelLabeller

        click.echo(f"Sending the stems of {bank.name} to {model}, without options, keys or images.")
        questions = with_labels(bank, ModelLabeller(model, failed))
    else:
        questions = with_labels(bank, label_offline)
    write_labelled(questions, out)

    counts = (f"{part} in {sum(part in q.parts for q in questions):,}" for part in PARTS)
    click.echo(f"Of {len(questions):,} questions: {', '.join(counts)}.")
    if kept := sum(bool(q.parts) for q in bank.items):
        click.echo(f"Kept the labels that {kept:,} already had.")
    if bare := sum(not q.parts for q in questions):
        limit = "" if model else " For a language other than English, use --model."
        click.echo(f"Found no vignette in {bare:,}, which ablations will leave out.{limit}")
    if failed:
        ids = ", ".join(list(failed)[:_IDS_SHOWN]) + (", ..." if len(failed) > _IDS_SHOWN else "")
        click.echo(
            f"{model} gave no labels for {len(failed):,}, so these have the offline labeller's: "
            f"{ids}. {next(iter(failed.values()))}"
        )
    if bank.skipped:
        click.echo(
            f"Left out {bank.skipped:,} with errors. Reports on {out.name} will not count them."
        )
    click.echo(f"Wrote {out}. Check its history, exam and labs columns, then use it as the bank.")
