"""Getting a public bank's questions and images."""

import csv
import io
import json
import shutil
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from tempfile import TemporaryFile
from typing import IO

import httpx
from rich.console import Console
from rich.progress import Progress

from neuroboard_eval.bank.public.catalogue import PUBLIC_BANKS, Source
from neuroboard_eval.bank.public.selection import SELECTIONS, Record
from neuroboard_eval.errors import UserError


def questions_of(name: str, folder: Path) -> list[Record]:
    """The bank's rows in the documented columns. Its images are saved under `folder`."""
    bank = PUBLIC_BANKS[name]
    with _downloaded(bank.source, bank.file, folder) as file:
        lines = io.TextIOWrapper(file, encoding="utf-8-sig", newline="")
        is_csv = bank.file.endswith(".csv")
        records = list(
            csv.DictReader(lines) if is_csv else map(json.loads, filter(str.strip, lines))
        )
        if len(records) != bank.rows:
            raise ValueError(f"it has {len(records):,} rows, not {bank.rows:,}")
        questions = list(SELECTIONS[bank.source.name](records))
    if wanted := [
        image for row in questions for image in row.get("image", "").split("\n") if image
    ]:
        with (
            _downloaded(bank.source, "images.zip", folder) as file,
            zipfile.ZipFile(file) as archive,
        ):
            members = {PurePosixPath(member).name: member for member in archive.namelist()}
            (folder / "images").mkdir(exist_ok=True)
            for image in (PurePosixPath(path).name for path in wanted):
                with (
                    archive.open(members[image]) as packed,
                    (folder / "images" / image).open("wb") as out,
                ):
                    shutil.copyfileobj(packed, out)
    return questions


@contextmanager
def _downloaded(source: Source, file: str, folder: Path) -> Iterator[IO[bytes]]:
    """The file, kept only while it is read. A failure to read it is blamed on the download."""
    address = f"{source.address}/{source.revision}/{file}"
    try:
        with TemporaryFile(dir=folder) as saved:
            with (
                httpx.stream("GET", address, follow_redirects=True, timeout=30) as response,
                Progress(console=Console(stderr=True)) as progress,
            ):
                response.raise_for_status()
                size = int(response.headers.get("Content-Length", 0))
                task = progress.add_task(f"Downloading {file}", total=size or None)
                for block in response.iter_bytes():
                    saved.write(block)
                    progress.update(task, completed=response.num_bytes_downloaded)
            saved.seek(0)
            yield saved
    except httpx.HTTPError as error:
        reason = str(error).partition(" for url")[0] or type(error).__name__
        raise UserError(
            f"Could not download {address} ({reason}). Check the connection and try again, or "
            "set NEUROBOARD_CACHE to a copy of the cache folder of a computer that has the bank."
        ) from error
    except (ValueError, KeyError, TypeError, csv.Error, zipfile.BadZipFile) as error:
        raise UserError(
            f"What came from {address} is not the expected file ({error}). A proxy or a sign-in "
            "page may be in the way. Try again on another network."
        ) from error
