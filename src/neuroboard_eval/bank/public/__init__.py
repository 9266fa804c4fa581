"""Public banks by name, downloaded once and kept as ordinary JSONL banks."""

import json
from functools import cache
from pathlib import Path

import click

from neuroboard_eval.bank.public.catalogue import PUBLIC_BANKS, PublicBank
from neuroboard_eval.errors import UserError
from neuroboard_eval.folders import cache_folder

__all__ = ["PUBLIC_BANKS", "PublicBank", "fetch"]


def fetch(name: str) -> Path:
    """The file of a public bank, downloaded if need be. Its licence and credit go to stderr."""
    if name not in PUBLIC_BANKS:
        raise UserError(f"There is no public bank {name}. Choose from {', '.join(PUBLIC_BANKS)}.")
    _announce(name)
    source = PUBLIC_BANKS[name].source
    folder = cache_folder() / f"{source.name}-{source.revision[:8]}"
    try:
        return _stored(name, folder)
    except OSError as error:
        raise UserError(
            f"The bank {name} cannot be saved in {folder} ({error.strerror or error}). "
            "Set NEUROBOARD_CACHE to a folder that has room and can be written to."
        ) from error


@cache
def _announce(name: str) -> None:
    bank = PUBLIC_BANKS[name]
    kind = "Neurosurgery" if bank.is_neurosurgery else "A stand-in, not neurosurgery"
    click.echo(
        f"{name}: {bank.about} {kind}.\n"
        f"  Credit: {bank.source.credit}\n  Licence: {bank.source.licence}",
        err=True,
    )


def _stored(name: str, folder: Path) -> Path:
    path = folder / f"{name}.jsonl"
    if path.exists():
        return path

    from filelock import FileLock

    from neuroboard_eval.bank.public.download import questions_of

    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(path.with_suffix(".lock")):
        if not path.exists():
            if parts := PUBLIC_BANKS[name].joins:
                content = b"".join(_stored(part, folder).read_bytes() for part in parts)
            else:
                rows = questions_of(name, folder)
                content = "".join(json.dumps(row) + "\n" for row in rows).encode()
            # The bank's file appears last and whole, so an interrupted download is just done again.
            partial = path.with_suffix(".partial")
            partial.write_bytes(content)
            partial.replace(path)
    return path
