"""`neuroboard review`."""

from pathlib import Path

import click

from neuroboard_eval.bank.options import BankOptions
from neuroboard_eval.cli.options import bank_options
from neuroboard_eval.cli.working import working
from neuroboard_eval.errors import one_line


@click.command("review")
@click.argument("log_dir")
@click.option(
    "-o",
    "--out",
    type=click.Path(path_type=Path),
    help="The workbook to write.  [default: review.xlsx, or harm.xlsx]",
)
@click.option("--harm", is_flag=True, help="List wrong answers to rate. This workbook shows keys.")
@click.option("--all", "decided", is_flag=True, help="Also list what is decided already.")
@click.option("--apply", type=click.Path(path_type=Path), help="A filled-in workbook to apply.")
@click.option("--key", "keyed", multiple=True, metavar="ID=LETTER", help="Correct a key.")
@click.option("--withdraw", multiple=True, metavar="ID", help="Take a question out of the results.")
@click.option("--rescore", is_flag=True, help="Read every reply again. People's decisions stay.")
@click.option("--by", default="", metavar="NAME", help="Who decided.  [default: your login name]")
@click.option("--reason", default="", help="Why, for --key, --withdraw and --rescore.")
@click.option(
    "--bank",
    help="With --rescore, a bank to take corrected keys and labels from. "
    "Otherwise which bank, if the folder holds logs of several.",
)
@bank_options
def command(
    log_dir: str,
    out: Path | None,
    harm: bool,
    decided: bool,
    apply: Path | None,
    keyed: tuple[str, ...],
    withdraw: tuple[str, ...],
    rescore: bool,
    by: str,
    reason: str,
    bank: str | None,
    bank_options: BankOptions,
) -> None:
    """Let a person settle unread replies, split votes and doubtful keys. No request is made.

    \b
    Example:
      neuroboard review logs -o review.xlsx
      neuroboard review logs --apply review.xlsx
      neuroboard review logs --key q12=C --withdraw q40 --reason "Erratum"
      neuroboard review logs --rescore --bank questions.xlsx
    """
    deciding = bool(apply or keyed or withdraw)
    if sum((bool(out or harm or decided), deciding, rescore)) > 1:
        raise click.UsageError("Write a workbook, apply decisions or score again: one at a time.")
    if any(not all(pair.rpartition("=")) for pair in keyed):
        raise click.BadParameter("Write it as ID=LETTER, such as q12=C.", param_hint="--key")
    from neuroboard_eval import review
    from neuroboard_eval.bank import load_bank

    name = Path(bank).name if bank else None
    if rescore:
        corrected = load_bank(bank, **vars(bank_options)) if bank else None
        with working("Scoring again"):
            done = review.rescore(log_dir, corrected, by=by, reason=reason)
    elif deciding:
        rows = review.read_rows(apply) if apply else []
        for pair in keyed:
            id, _, letter = pair.rpartition("=")
            rows.append(review.Entered(f"--key {pair}", id=id, decision=letter, why=reason))
        for id in withdraw:
            rows.append(review.Entered(f"--withdraw {id}", id=id, decision="withdraw", why=reason))
        with working("Applying decisions"):
            done = review.apply_review(log_dir, rows, by=by, bank=name)
    else:
        out = out or Path("harm.xlsx" if harm else "review.xlsx")
        with working("Reading the logs"):
            counts = review.write_review(log_dir, out, harm=harm, decided=decided, bank=name)
        click.echo(f"To decide: {', '.join(f'{n} on {sheet}' for sheet, n in counts.items())}.")
        click.echo(f"Wrote {out}. It holds questions, so keep it private.")
        return
    for line in done.lines:
        click.echo(one_line(line))
    logs = f"{done.logs or 'no'} log{'' if done.logs == 1 else 's'}"
    click.echo(f"Outcomes changed: {done.outcomes}. Rewrote {logs} in {log_dir}.")
