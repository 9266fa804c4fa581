"""Writing a log."""

from inspect_ai.log import EvalLog, recompute_metrics, write_eval_log

from neuroboard_eval.errors import UserError


def save(log: EvalLog, location: str) -> None:
    """Count a log's scores again, and write it."""
    recompute_metrics(log)
    try:
        write_eval_log(log, location)
    except OSError as error:
        raise UserError(
            f"{location} cannot be written ({error.strerror or error}). Mend that, and run the "
            "command again."
        ) from error
