"""`neuroboard run`."""

from typing import TYPE_CHECKING, Any

import click

from neuroboard_eval.bank.options import BankOptions
from neuroboard_eval.cli.options import bank_options
from neuroboard_eval.errors import UserError, one_line

if TYPE_CHECKING:
    from neuroboard_eval.study.model import Study
    from neuroboard_eval.study.runner import Outcome

INTERRUPTED = 130


@click.command(short_help="Run every model under every condition, and write the report.")
@click.argument("study_file", required=False, type=click.Path(exists=True, dir_okay=False))
@click.option("--bank", help="A bank's file, or a public bank's name. [default: the sample bank]")
@click.option("--model", multiple=True, help="Inspect's model names, separated by commas.")
@click.option("--experiments", help="Such as text,multimodal,ablation. [default: text]")
@click.option("--repeats", type=int, help="How often each question is asked. [default: 3]")
@click.option("--pilot", type=int, help="Ask only a stratified sample of this many questions.")
@click.option("--stop-early", is_flag=True, help="Stop repeats once the vote is settled.")
@click.option("--budget", type=float, help="The most US dollars that this run may spend.")
@click.option("--literature", metavar="FOLDER", help="Your books and papers, for retrieval.")
@click.option("--log-dir", help="A folder or an s3:// URL. [default: logs]")
@click.option("-o", "--out", "report", help="The report's folder. [default: report]")
@click.option("--only", multiple=True, metavar="NAME", help="Run this model alone, with no report.")
@click.option("--dry-run", is_flag=True, help="Show requests, cost and services, and send nothing.")
@click.option("--no-report", is_flag=True, help="Write the logs alone.")
@bank_options
def command(
    study_file: str | None,
    model: tuple[str, ...],
    only: tuple[str, ...],
    dry_run: bool,
    no_report: bool,
    bank_options: BankOptions,
    **fields: Any,
) -> None:
    """Run every model under every condition, and write the report.

    Options replace the study file's fields. Run it again at any time: it asks only what the logs
    lack. The exit status is 0 only when nothing is missing.

    \b
    Examples:
      neuroboard run study.yaml --dry-run
      neuroboard run --bank questions.xlsx --model openai/gpt-5 --experiments text,ablation
    """
    from neuroboard_eval.study.file import read_study

    given = {
        name: value for name, value in fields.items() if value is not None and value is not False
    }
    given |= {name: value for name, value in vars(bank_options).items() if value}
    study = read_study(study_file, given | ({"models": ",".join(model)} if model else {}))
    if dry_run:
        from neuroboard_eval.study.dry_run import dry_run as describe

        click.echo(describe(study, only))
    else:
        run_and_report(study, only, report=not (no_report or only))


def run_and_report(study: "Study", only: tuple[str, ...] = (), *, report: bool = True) -> None:
    from neuroboard_eval.study.runner import run_study

    outcome = run_study(study, only)
    click.echo(f"Logs, which hold your questions: {study.log_dir}")
    if report and not outcome.interrupted and (outcome.complete or outcome.replies):
        from neuroboard_eval.report import write_report

        try:
            click.echo(f"Report: {write_report(study.log_dir, study.report)}")
        except UserError as error:
            if outcome.complete:
                raise
            click.echo(f"No report: {error.message}")
    if not outcome.complete:
        click.echo(_what_is_missing(outcome), err=True)
        raise SystemExit(INTERRUPTED if outcome.interrupted else 1)
    if report and outcome.interrupted:
        click.echo("The logs are whole. Run the same command again for the report.", err=True)
        raise SystemExit(INTERRUPTED)


def _what_is_missing(outcome: "Outcome") -> str:
    lines = ["The study is not complete."]
    for model, reason in dict.fromkeys((gap.model, gap.reason) for gap in outcome.gaps):
        counts = ", ".join(
            f"{gap.missing:,} of {gap.questions:,} {gap.condition} questions"
            if gap.missing
            else f"the log of {gap.condition}"
            for gap in outcome.gaps
            if (gap.model, gap.reason) == (model, reason)
        )
        lines.append(one_line(f"  {model} is missing {counts}. {reason}".rstrip()))
    lines += [f"  {model} did not finish." for model in outcome.unaccounted]
    return "\n".join(
        [*lines, "Run the same command again to finish. It asks only what is missing."]
    )
