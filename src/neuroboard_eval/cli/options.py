"""Options that several commands share."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from neuroboard_eval.bank.options import KEY_STYLES, BankOptions


def bank_options(command: Callable[..., None]) -> Callable[..., None]:
    """Adds --columns, --keys, --images and --skip-bad, passed on as `bank_options: BankOptions`."""

    @click.option(
        "--columns",
        multiple=True,
        metavar="OURS:YOURS,...",
        help="Which column of the bank is which, such as question:Stem,answer:Key.",
    )
    @click.option(
        "--keys",
        type=click.Choice(KEY_STYLES, case_sensitive=False),
        help="How keys are written: a letter, the option's text, or a position from 0 or from 1.",
    )
    @click.option(
        "--images", metavar="FOLDER", help="The folder of pictures, if not beside the bank."
    )
    @click.option(
        "--skip-bad", is_flag=True, help="Leave out questions with errors. The report counts them."
    )
    @wraps(command)
    def gather(
        *args: Any,
        columns: tuple[str, ...],
        keys: str | None,
        images: str | None,
        skip_bad: bool,
        **others: Any,
    ) -> None:
        command(*args, bank_options=BankOptions.parse(columns, keys, images, skip_bad), **others)

    return gather
