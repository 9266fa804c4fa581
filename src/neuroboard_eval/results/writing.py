"""Writing a log."""

from inspect_ai.log import EvalLog, recompute_metrics, write_eval_log

from neuroboard_eval.errors import UserError


def save(log: EvalLog, location: str) -> None:
    """Count a log's scores again, and write it.

    Inspect builds the file elsewhere and moves it into place, so a crash leaves the old one whole.
    """
    # A run that broke off has no results, and would pass for a finished one if it gained them.
    if log.results or log.status == "success":
        recompute_metrics(log)
    try:
        write_eval_log(log, location)
    except OSError as error:
        raise UserError(
            f"{location} cannot be written ({error.strerror or error}). Mend that, and run the "
            "command again."
        ) from error
