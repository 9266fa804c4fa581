"""Reading an image's bytes from its own file, or from inside a workbook or document."""

import io
import zlib
from functools import lru_cache
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

from neuroboard_eval.errors import UserError

MAX_FILE_BYTES = 200_000_000


def read_stored(path: Path, member: str | None) -> bytes:
    try:
        if not path.is_file():
            raise OSError("there is no such file")
        status = path.stat()
        if member is None:
            _check_size(status.st_size)
            return path.read_bytes()
        archive = _archive(path.absolute(), status.st_mtime_ns, status.st_size)
        size = archive.getinfo(member).file_size
        _check_size(size)
        with archive.open(member) as entry:
            return entry.read(size)
    except (OSError, KeyError, EOFError, BadZipFile, zlib.error) as error:
        raise UserError(f"cannot be read: {error}.") from error


def _check_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise OSError(f"it is larger than {MAX_FILE_BYTES // 10**6} MB. Save a smaller copy")


@lru_cache(maxsize=2)
def _archive(path: Path, modified: int, size: int) -> ZipFile:
    """Kept, because reading the table of contents for each of many pictures takes minutes."""
    return ZipFile(_Unheld(path, size))


class _Unheld(io.RawIOBase):
    """A file that is open only during a read: Windows cannot save over one that is held open."""

    def __init__(self, path: Path, size: int) -> None:
        self._path, self._size, self._position = path, size, 0

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        self._position = max(0, offset + (0, self._position, self._size)[whence])
        return self._position

    def readinto(self, buffer: Any) -> int:
        with self._path.open("rb") as file:
            file.seek(self._position)
            count = file.readinto(buffer)
        self._position += count
        return count
