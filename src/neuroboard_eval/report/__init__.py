"""The report: one page, one Word file, tables and figures."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from neuroboard_eval.report.write import write_report

__all__ = ["write_report"]


def __getattr__(name: str) -> Any:
    # Imported on use, so that the bank's preview does not wait for matplotlib and pandas.
    if name in __all__:
        from neuroboard_eval.report.write import write_report

        return write_report
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
