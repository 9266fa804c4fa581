"""Where a picture is, and its one form for every provider."""

import base64
import hashlib
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import astuple, dataclass
from functools import lru_cache
from pathlib import Path

from neuroboard_eval.bank.images.framing import AS_STORED, Framing
from neuroboard_eval.errors import UserError

_DAMAGED = "is damaged or incomplete ({}). Save it again as PNG or JPEG."
# One decoded image at a time keeps memory flat, however many threads ask.
_decoding = threading.Lock()
_usable: set[str] = set()


@dataclass(frozen=True)
class Picture:
    """Where an image is. Its bytes are read only when a request needs them."""

    path: Path
    digest: str
    """A hash of the image's own bytes, so that a changed file is a changed question."""
    member: str | None = None
    """The entry inside `path`, for a picture pasted into a workbook or document."""
    framing: Framing = AS_STORED

    def data_uri(self, cache: Path | None = None) -> str:
        """The picture as every provider accepts it. A conversion is kept in `cache`, if given."""
        with _decoding:
            return _data_uri(self, cache)

    def original(self) -> bytes:
        """The image's own bytes, metadata and all."""
        data = _read(self.path, self.member)
        if _digest(data, self.framing) != self.digest:
            raise UserError(
                f"The image {_name(self.path, self.member)} has changed since the bank was read. "
                "Run the command again."
            )
        return data


def open_picture(path: Path, member: str | None = None, framing: Framing = AS_STORED) -> Picture:
    """Check an image file, or the entry `member` of a workbook or document, by its content.

    For a picture pasted into an Office file, pass `Framing.of(pic)` so that its crop applies.
    """
    from neuroboard_eval.bank.images.convert import check

    data = _read(path, member)
    digest = _digest(data, framing)
    if digest not in _usable:
        with _decoding, _explained(path, member):
            check(data, framing)
        _usable.add(digest)
    return Picture(path.absolute(), digest, member, framing)


@lru_cache(maxsize=8)
def _data_uri(picture: Picture, cache: Path | None) -> str:
    data = _sendable(picture, cache)
    kind = "png" if data.startswith(b"\x89PNG") else "jpeg"
    return f"data:image/{kind};base64,{base64.b64encode(data).decode()}"


def _sendable(picture: Picture, cache: Path | None) -> bytes:
    from neuroboard_eval.bank.images.convert import already_fine, convert

    kept = cache / picture.digest if cache else None
    if kept and kept.exists():
        return kept.read_bytes()
    data = picture.original()
    with _explained(picture.path, picture.member):
        if fine := already_fine(data, picture.framing):
            return fine
        if not kept:
            return convert(data, picture.framing)

    from filelock import FileLock

    kept.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(kept.with_suffix(".lock")):
        if not kept.exists():
            with _explained(picture.path, picture.member):
                converted = convert(data, picture.framing)
            partial = kept.with_suffix(".partial")
            partial.write_bytes(converted)
            partial.replace(kept)
    return kept.read_bytes()


def _read(path: Path, member: str | None) -> bytes:
    from neuroboard_eval.bank.images.stored import read_stored

    with _explained(path, member):
        return read_stored(path, member)


def _name(path: Path, member: str | None) -> str:
    return f"{member.rpartition('/')[2]} in {path.name}" if member else path.name


@contextmanager
def _explained(path: Path, member: str | None) -> Iterator[None]:
    try:
        yield
    # Decoders raise errors of nearly every type on a damaged file.
    except Exception as error:
        fault = error.message if isinstance(error, UserError) else _DAMAGED.format(error)
        raise UserError(f"The image {_name(path, member)} {fault}") from error


def _digest(data: bytes, framing: Framing) -> str:
    hashed = hashlib.sha256(data)
    if framing != AS_STORED:
        hashed.update(repr(astuple(framing)).encode())
    return hashed.hexdigest()[:16]
