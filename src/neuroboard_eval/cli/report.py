"""`neuroboard report`."""

from pathlib import Path

import click


def _ensembles(
    _: click.Context, __: click.Parameter, given: tuple[str, ...]
) -> dict[str, list[str]]:
    ensembles: dict[str, list[str]] = {}
    for text in given:
        name, equals, members = text.partition("=")
        # An `=` after a comma or a bracket belongs to a member's name, as in `a [temperature=1]`.
        if not equals or "," in name or "[" in name:
            name, members = "", text
        name = name.strip() or "ensemble"
        if name in ensembles:
            raise click.BadParameter(f"Two ensembles are called {name}. Name each: NAME=a,b,c.")
        ensembles[name] = _split(members)
    return ensembles


def _split(members: str) -> list[str]:
    """At the commas outside brackets."""
    names: list[str] = []
    for piece in members.split(","):
        if names and names[-1].count("[") > names[-1].count("]"):
            names[-1] += f",{piece}"
        else:
            names.append(piece)
    return [name.strip() for name in names if name.strip()]


@click.command("report")
@click.argument("log_dir")
@click.option(
    "-o",
    "--out",
    metavar="FOLDER",
    default="report",
    show_default=True,
    help="The folder to write.",
)
@click.option(
    "--ensemble",
    "ensembles",
    multiple=True,
    metavar="[NAME=]A,B,C",
    callback=_ensembles,
    help="Vote these models' logged answers. A tie goes to the first. May be repeated.",
)
@click.option(
    "--residents",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A table of residents' mean scores by subspecialty.",
)
@click.option(
    "--margin", type=float, help="Test equivalence within this difference: 0.05 is 5 points."
)
@click.option(
    "--hard-share",
    default=0.7,
    show_default=True,
    help="The share of models that must miss a question for it to count as hard.",
)
@click.option("--bank", metavar="NAME", help="Which bank, if the folder holds logs of several.")
def command(
    log_dir: str,
    out: str,
    ensembles: dict[str, list[str]],
    residents: Path | None,
    margin: float | None,
    hard_share: float,
    bank: str | None,
) -> None:
    """Turn logs into a page, tables, figures and a Word file that are safe to publish.

    LOG_DIR is a folder or an s3:// URL. No request is made to any model.

    \b
    Example:
      neuroboard report logs -o report
      neuroboard report logs -o report --ensemble trio=gpt-5,claude-opus-4-1,gemini-2.5-pro
    """
    from neuroboard_eval.report import write_report

    page = write_report(
        log_dir,
        out,
        ensembles=ensembles,
        residents=residents,
        margin=margin,
        hard_share=hard_share,
        bank=bank,
    )
    click.echo(f"Wrote {page}, with manuscript.docx, tables and figures beside it.")
