"""Which files a folder holds, and a fingerprint of them."""

import hashlib
import os
import unicodedata
from pathlib import Path
from typing import NamedTuple

from neuroboard_eval.errors import UserError
from neuroboard_eval.literature.model import Unreadable

KINDS = (".pdf", ".docx", ".md", ".markdown", ".txt")
MAX_FILES = 20_000
_CLUTTER = ("thumbs.db", "desktop.ini", "__macosx")
_UNSUPPORTED = "unsupported kind: save it as PDF, .docx, Markdown or text"


class Listing(NamedTuple):
    files: dict[str, Path]
    """By relative name, in an order that is the same on every system."""
    unreadable: list[Unreadable]
    fingerprint: str


def list_folder(folder: Path) -> Listing:
    if not folder.is_dir():
        raise UserError(f"{folder} is not a folder. Give the folder that holds your literature.")
    files, unreadable = {}, []
    digest = hashlib.sha256()
    for name, path in sorted((_name(path, folder), path) for path in _walk(folder)):
        if not path.is_file():
            unreadable.append(Unreadable(name, "cannot be opened"))
        elif path.suffix.lower() not in KINDS:
            unreadable.append(Unreadable(name, _UNSUPPORTED))
        else:
            try:
                with path.open("rb") as file:
                    content = hashlib.file_digest(file, "sha256").digest()
            except OSError as error:
                unreadable.append(Unreadable(name, f"cannot be opened: {error.strerror}"))
            else:
                # Names count too, since the model is shown them.
                digest.update(name.encode() + b"\0" + content)
                files[name] = path
    return Listing(files, unreadable, digest.hexdigest()[:16])


def _walk(folder: Path) -> list[Path]:
    """Every file, and every subfolder that cannot be listed. Links are followed once."""
    paths: list[Path] = []
    seen = set()
    walk = os.walk(folder, onerror=lambda e: paths.append(Path(e.filename)), followlinks=True)
    for parent, folders, names in walk:
        real = Path(parent).resolve()
        if real in seen:
            folders.clear()
            continue
        seen.add(real)
        folders[:] = sorted(filter(_is_literature, folders))
        paths += [Path(parent, name) for name in names if _is_literature(name)]
        if len(paths) > MAX_FILES:
            raise UserError(f"{folder} holds over {MAX_FILES:,} files. Choose a smaller folder.")
    return paths


def _is_literature(name: str) -> bool:
    return not name.startswith((".", "~$")) and name.lower() not in _CLUTTER


def _name(path: Path, folder: Path) -> str:
    name = path.relative_to(folder).as_posix().encode(errors="replace").decode()
    # macOS stores accents decomposed.
    return unicodedata.normalize("NFC", name)
