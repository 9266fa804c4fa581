"""The output folder: nothing private in it, nothing stale, and nothing of the user's lost."""

import hashlib
import json
import logging
import re
from itertools import chain, count
from pathlib import Path

from neuroboard_eval.errors import UserError

MANIFEST = ".neuroboard-report.json"
"""The files of the last report with their hashes, to tell ours from the user's."""
_OURS = re.compile(r"((tables|figures)/)?\w[\w-]*\.\w+")

logger = logging.getLogger(__name__)


def check_folder(out: Path, log_dir: str | Path | None) -> None:
    """Refuse a place where the report would lie beside questions, before any work is done."""
    if out.exists() and not out.is_dir():
        raise UserError(f"{out} is a file. Name a folder for the report, such as -o report.")
    local = log_dir is not None and "://" not in str(log_dir)
    holds_source = local and Path(str(log_dir)).expanduser().resolve().is_relative_to(out.resolve())
    if holds_source or any(chain(out.glob("*.eval"), out.glob("*/*.eval"))):
        raise UserError(
            f"{out} holds logs, and logs hold your questions, so it would not be safe to publish. "
            f"Give the report a folder of its own, such as -o {out / 'report'}."
        )


def replace_report(out: Path, files: dict[str, bytes]) -> None:
    """Write the files, and remove those of an earlier report that nobody has changed."""
    earlier = _manifest(out)
    hashes = {name: _hash(content) for name, content in files.items()}
    try:
        for name in sorted({*earlier, *files}):
            if (path := out / name).is_file():
                if _hash(path.read_bytes()) in (earlier.get(name), hashes.get(name)):
                    path.unlink()
                else:
                    _set_aside(out, path)
        out.mkdir(parents=True, exist_ok=True)
        # First, so that an interrupted report is still known to be ours.
        (out / MANIFEST).write_text(json.dumps(hashes, indent=1), encoding="utf-8")
        for name, content in files.items():
            (out / name).parent.mkdir(exist_ok=True)
            (out / name).write_bytes(content)
    except OSError as error:
        raise UserError(
            f"Cannot write {error.filename or out}: {error.strerror}. "
            "Close it if another program has it open, or choose another folder."
        ) from error


def _manifest(out: Path) -> dict[str, str]:
    try:
        listed = json.loads((out / MANIFEST).read_text(encoding="utf-8"))
        return {name: digest for name, digest in listed.items() if _OURS.fullmatch(name)}
    except (OSError, ValueError, AttributeError):
        return {}


def _hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _set_aside(out: Path, path: Path) -> None:
    """An author may well have gone on writing in the Word file, or retouched a figure."""
    (out / "edited").mkdir(exist_ok=True)
    names = chain([path.name], (f"{path.stem}-{n}{path.suffix}" for n in count(2)))
    kept = next(place for name in names if not (place := out / "edited" / name).exists())
    path.rename(kept)
    logger.warning("%s is not as the last report left it, so it was kept as %s.", path, kept)
