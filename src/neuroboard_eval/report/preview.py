"""A private page that shows each question exactly as a model will see it."""

from collections.abc import Iterator
from importlib.resources import files
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory

from jinja2 import Environment, StrictUndefined

from neuroboard_eval.answers import LETTERS
from neuroboard_eval.bank import Bank, Picture, Question
from neuroboard_eval.errors import UserError
from neuroboard_eval.evals.preview import previews

_SIGNATURE = b'<meta name="generator" content="neuroboard check">'
_View = tuple[list[str], str, tuple[Picture, ...]]
"""The conditions that show the same thing, their prompt and their pictures."""


def write_preview(bank: Bank, page: Path) -> None:
    """Streams the page, so that one picture is in memory at a time. Each is stored once."""
    stored: set[str] = set()

    def is_new(picture: Picture) -> bool:
        before = len(stored)
        stored.add(picture.digest)
        return len(stored) > before

    source = files("neuroboard_eval.report").joinpath("preview.html.j2").read_text("utf-8")
    template = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True
    ).from_string(source)
    pieces = template.generate(
        bank=bank, questions=_questions(bank), is_new=is_new, letters=LETTERS
    )
    try:
        _check_replaceable(page)
        page.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=page.parent) as scratch:
            partial = Path(scratch, page.name)
            partial.touch(mode=0o600)
            with partial.open("w", encoding="utf-8") as file:
                file.writelines(pieces)
            partial.replace(page)
    except OSError as error:
        raise UserError(f"{page} cannot be written ({error.strerror}). Choose another.") from error


def _check_replaceable(page: Path) -> None:
    if page.exists():
        with page.open("rb") as file:
            if _SIGNATURE not in file.read(300):
                raise UserError(f"{page} exists and is not an earlier preview. Give another name.")


def _questions(bank: Bank) -> Iterator[tuple[Question, list[_View]]]:
    for question, shown in groupby(previews(bank), key=lambda preview: preview[0]):
        conditions: dict[tuple[str, tuple[Picture, ...]], list[str]] = {}
        for _, condition, prompt, pictures in shown:
            conditions.setdefault((prompt, pictures), []).append(condition)
        yield question, [(names, *view) for view, names in conditions.items()]
