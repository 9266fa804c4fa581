"""A person settles what the reader could not, blind to the model and the key."""

from collections.abc import Sequence
from pathlib import Path

from neuroboard_eval.errors import UserError
from neuroboard_eval.results.selection import select
from neuroboard_eval.review.apply import apply_verdicts
from neuroboard_eval.review.changes import Changes, Standing, changes
from neuroboard_eval.review.listing import blind_sheets, harm_sheet
from neuroboard_eval.review.matters import find_matters, question_code
from neuroboard_eval.review.rescoring import rescore
from neuroboard_eval.review.rewrite import in_turn
from neuroboard_eval.review.sheets import FORMS
from neuroboard_eval.review.verdicts import Entered, check, read_rows
from neuroboard_eval.review.workbook import workbook_bytes

__all__ = ["Changes", "Entered", "apply_review", "read_rows", "rescore", "write_review"]


def write_review(
    log_dir: str | Path,
    out: str | Path,
    *,
    harm: bool = False,
    decided: bool = False,
    bank: str | None = None,
) -> dict[str, int]:
    """Write a workbook of what needs a person, and return the number of rows on each sheet.

    Args:
        log_dir: A folder, or a URL that Inspect can read.
        out: The .xlsx file. One that someone has filled in is never overwritten.
        harm: List wrong answers to rate, in place of the blind sheets. This shows keys.
        decided: Also list what has been decided already.
        bank: The name of the bank, where the folder has logs of several.
    """
    path = Path(out).expanduser()
    _check_free(path)
    selection = select(log_dir, bank)
    sheets = (harm_sheet if harm else blind_sheets)(selection, decided)
    content = workbook_bytes(sheets, max(entry.n_options for entry in selection.questions.values()))
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    except OSError as error:
        raise UserError(
            f"{path} cannot be written ({error.strerror}). Close it, or name another file with -o."
        ) from error
    return {FORMS[kind].title: len(rows) for kind, rows in sheets.items()}


def _check_free(path: Path) -> None:
    if path.suffix.lower() != ".xlsx":
        raise UserError(f"{path.name} must end in .xlsx. Name another file with -o.")
    try:
        rows = read_rows(path) if path.exists() else []
        taken = any(row.decision or row.why or row.by or not row.code for row in rows)
    except UserError:
        taken = True
    if taken:
        raise UserError(f"{path} holds someone's work, and is kept. Name another file with -o.")


def apply_review(
    log_dir: str | Path, rows: Sequence[Entered], *, by: str = "", bank: str | None = None
) -> Changes:
    """Check every decision, then record each in the logs that it touches. Twice is as once.

    Args:
        log_dir: A folder, or a URL that Inspect can write to.
        rows: From `read_rows`.
        by: The author of rows that name none. By default, the user's login name.
        bank: The name of the bank, where the folder has logs of several.
    """
    selection = select(log_dir, bank)
    starts = {row.code.lower().partition("-")[0] for row in rows}
    ids = {id for id in selection.questions if question_code(id, selection) in starts}
    ids |= {row.id for row in rows}
    matters = find_matters(selection, lambda id, log: id in ids)
    verdicts = check((row._replace(by=row.by or by) for row in rows), matters)
    before = Standing.of(selection)
    with in_turn(log_dir):
        new, written = apply_verdicts(verdicts, selection)
    notes = [f"Decisions: {len(new)} new or changed, {len(verdicts) - len(new)} already applied."]
    empty = [matters.get(row.code) for row in rows if not row.decision]
    if standing := sum(any(matter.signed) for matter in empty if matter):
        notes.append(
            f"Rows left empty whose earlier decision stands: {standing}. `undo` takes one back."
        )
    after = Standing.of(select(log_dir, bank)) if written else before
    return changes(before, after, written, notes)
