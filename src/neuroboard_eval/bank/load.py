"""From a file or a name to a checked bank.

The readers are imported on use, since every Inspect run on the machine imports this module.
"""

from collections import defaultdict
from collections.abc import Iterable
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING

from neuroboard_eval.bank.model import Bank
from neuroboard_eval.bank.options import BankOptions, Columns, spelled
from neuroboard_eval.errors import UserError

if TYPE_CHECKING:
    from neuroboard_eval.bank.checks import Checked
    from neuroboard_eval.bank.draft import Problem

_MOST_LINES = 40


def load_bank(
    source: str | Path | None = None,
    *,
    columns: Columns | None = None,
    keys: str | None = None,
    images: str | Path | None = None,
    skip_bad: bool = False,
) -> Bank:
    """Reads and checks a question bank.

    Args:
        source: A file, or the name of a public bank. By default, the bundled sample.
        columns: For one of our column names, the bank's own, as in `{"question": "Stem"}`.
        keys: How keys are written: `letter`, `text`, `from0` or `from1`. By default, inferred.
        images: The folder of pictures, by default the bank's own. `none` leaves them all out.
        skip_bad: Leave out the questions that have errors, and count them in `Bank.skipped`.

    Raises:
        UserError: With all the errors, each with its place and remedy.
    """
    options = BankOptions.parse(columns, keys, images, skip_bad)
    checked = check_bank(source, options)
    if stopping := stopping_errors(checked, options):
        lines = problem_lines(stopping)
        if (more := len(lines) - _MOST_LINES) > 0:
            lines[_MOST_LINES:] = [f"and {more:,} more, which `neuroboard check` lists."]
        heading = f"{checked.bank.name} cannot be used as it is:"
        raise UserError("\n  ".join([heading, *lines]) + f"\n{way_forward(checked, options)}")
    return checked.bank


def check_bank(source: str | Path | None, options: BankOptions) -> "Checked":
    """What can be read of a bank, with its problems. Raises only if nothing can be."""
    from neuroboard_eval.bank.checks import check_drafts
    from neuroboard_eval.bank.images.finder import ImageFinder
    from neuroboard_eval.bank.readers import read_drafts

    name, path = _locate(source)
    with_images = (options.images or "").lower() != "none"
    reading = read_drafts(path, options.columns, with_images)
    folder = Path(options.images) if options.images else None
    find = ImageFinder(path, folder).find if with_images else None
    return check_drafts(name, reading, options.keys, find)


def stopping_errors(checked: "Checked", options: BankOptions) -> list["Problem"]:
    can_skip = options.skip_bad and checked.bank.items
    return checked.file_errors + ([] if can_skip else checked.errors)


def way_forward(checked: "Checked", options: BankOptions) -> str:
    """The settings that get past the errors, as a command, a task and a study file spell them."""
    advice = ["Mend these and try again."]
    if any(problem.message.startswith("The image") for problem in checked.errors):
        advice += [
            f"If the pictures are in another folder, name it with {spelled('images', 'FOLDER')}.",
            f"To run on the text alone, use {spelled('images', 'none')}.",
        ]
    if checked.bank.items and not checked.file_errors and not options.skip_bad:
        advice.append(
            f"To leave out {checked.bank.skipped:,} with errors and run the other "
            f"{len(checked.bank.items):,}, use {spelled('skip_bad')}."
        )
    return "\n".join(advice)


def problem_lines(problems: Iterable["Problem"]) -> list[str]:
    """One line for each message, with every place where it applies."""
    places: dict[str, list[str]] = defaultdict(list)
    for place, message in problems:
        places[message] += [place] if place else []
    return [f"{_listed(at)}: {message}" if at else message for message, at in places.items()]


def _listed(places: list[str]) -> str:
    """Names a sheet once for a run of its rows."""
    by_sheet = groupby((place.rpartition(", ") for place in places), key=lambda parts: parts[:2])
    return ", ".join("".join(sheet) + ", ".join(p[2] for p in rows) for sheet, rows in by_sheet)


def _sample() -> Path:
    """`datasets` is inside the package in a wheel, and above it in a checkout."""
    package, name = Path(__file__).resolve().parents[1], "datasets/sample/questions.jsonl"
    return package / name if (package / name).exists() else package.parents[1] / name


def _locate(source: str | Path | None) -> tuple[str, Path]:
    """The bank's name and its file."""
    from neuroboard_eval.bank.public import PUBLIC_BANKS, fetch

    if source is None or source == "sample":
        return "sample", _sample()
    if source in PUBLIC_BANKS:
        return str(source), fetch(str(source))
    try:
        path = Path(source).expanduser()
        is_name = not path.suffix and not path.exists()
    except (OSError, RuntimeError, ValueError) as error:
        raise UserError(f"There is no file at {source}. Check its name and folder.") from error
    if is_name:
        names = ", ".join(["sample", *PUBLIC_BANKS])
        raise UserError(f"There is no bank {source}. Give a file, or one of these names: {names}.")
    return path.name, path
