"""`neuroboard demo`."""

from pathlib import Path

import click


@click.command(short_help="Run a small real study on this computer, with no key.")
@click.option(
    "-o",
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    default="neuroboard-demo",
    show_default=True,
    help="The folder for its logs and report.",
)
@click.option(
    "--questions",
    type=click.IntRange(8, 160),
    default=24,
    show_default=True,
    help="How many questions of the sample bank to ask.",
)
def command(out: Path, questions: int) -> None:
    """Run the four experiments on part of the sample bank, with three small open models.

    It needs no key and no GPU. The first run downloads 1.5 GB of models.

    \b
    Example:
      neuroboard demo -o neuroboard-demo
    """
    from neuroboard_eval.cli.run import run_and_report
    from neuroboard_eval.study.demo import demo_study, download_models

    download_models()
    click.echo(
        f"Asking {questions} sample questions: on text, with images, with parts withheld, and as "
        "an ensemble.\nModels this small score near chance (20%). The demo shows the workflow, "
        "and says nothing of larger models."
    )
    run_and_report(demo_study(out, questions))
