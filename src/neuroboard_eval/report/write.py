"""From logs to a folder that is ready to publish."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from neuroboard_eval.errors import UserError
from neuroboard_eval.report.charts.export import export, house_style
from neuroboard_eval.report.compose import compose
from neuroboard_eval.report.csv_file import csv_bytes
from neuroboard_eval.report.evidence import Evidence
from neuroboard_eval.report.folder import check_folder, replace_report
from neuroboard_eval.report.page import page_bytes
from neuroboard_eval.report.privacy import publishable
from neuroboard_eval.report.word import WORD_FILE, word_bytes
from neuroboard_eval.results.model import Results
from neuroboard_eval.results.residents import read_residents
from neuroboard_eval.stats import analyse

PAGE = "report.html"


def write_report(
    logs: str | Path | Results,
    out: str | Path,
    *,
    ensembles: Mapping[str, Sequence[str]] | None = None,
    residents: Mapping[str, float] | str | Path | None = None,
    margin: float | None = None,
    hard_share: float = 0.7,
    bank: str | None = None,
) -> Path:
    """Write the page, the Word file, the tables and the figures.

    Args:
        logs: A log folder, local or on S3, or results already loaded.
        out: The folder to write. An earlier report in it is replaced.
        ensembles: Members by ensemble name, voted from their logs. They add to the study file's.
        residents: Residents' mean scores by subspecialty, from 0 to 1, or a table file of them.
            They replace the study file's.
        margin: The difference in accuracy, from 0 to 1, within which two results are equivalent.
        hard_share: The share of models that must miss a question for it to count as hard.
        bank: Which bank to report, where the folder holds logs of several.

    Returns:
        The path of the page.
    """
    if margin is not None and not 0 < margin < 1:
        raise UserError(f"The margin is {margin:g}. Give a proportion, such as 0.05 for 5 points.")
    if not 0 < hard_share <= 1:
        raise UserError(f"The hard share is {hard_share:g}. Give a proportion, such as 0.7.")
    if "://" in str(out):
        raise UserError("The report is written to a local folder. Write it there, then upload it.")
    out = Path(out).expanduser()
    check_folder(out, None if isinstance(logs, Results) else logs)
    if isinstance(residents, str | Path):
        residents = read_residents(residents)
    results = logs if isinstance(logs, Results) else _load(logs, bank)
    results = replace(
        results,
        ensembles=results.ensembles | {name: tuple(m) for name, m in (ensembles or {}).items()},
        residents=results.residents if residents is None else dict(residents),
    )
    replace_report(out, _files(weigh(results, margin, hard_share)))
    return out / PAGE


def _load(logs: str | Path, bank: str | None) -> Results:
    from neuroboard_eval.results import load_results

    return load_results(logs, bank=bank)


def weigh(results: Results, margin: float | None = None, hard_share: float = 0.7) -> Evidence:
    """Analyse the results under the names that may be published."""
    if results.table.empty:
        raise UserError("Every question in the logs was withdrawn or removed. Run the bank again.")
    results = publishable(results)
    analysis = analyse(
        results.table,
        ensembles=results.ensembles,
        residents=results.residents,
        withdrawn=results.withdrawn,
        margin=margin,
        hard_share=hard_share,
    )
    return Evidence(results, analysis, margin, hard_share)


def _files(evidence: Evidence) -> dict[str, bytes]:
    """Every file is made before any is written, so that a failure leaves the last report whole."""
    with house_style() as fonts:
        document = compose(evidence)
        pictures = {figure.name: export(figure.canvas, fonts) for figure in document.figures}
    tables = evidence.analysis.tables
    return {
        **{f"tables/{name}.csv": csv_bytes(table) for name, table in tables.items()},
        **{
            f"figures/{name}.{kind}": content
            for name, files in pictures.items()
            for kind, content in files._asdict().items()
        },
        WORD_FILE: word_bytes(document, pictures),
        PAGE: page_bytes(document, pictures, sorted(tables)),
    }
