"""Opening a user's file within the size limits."""

from pathlib import Path

from neuroboard_eval.errors import UserError

MEGABYTE = 1024 * 1024
MAX_TEXT_BYTES = 256 * MEGABYTE
"""For a text file, and for the text inside a compressed file, workbook or document."""
MAX_PACKAGE_BYTES = 2048 * MEGABYTE
"""For a workbook or document with its pasted pictures."""
MAX_ROWS = 500_000
MAX_COLUMNS = 1_000
MAX_CELLS = 10_000_000


def too_large(path: Path, limit: str) -> UserError:
    return UserError(f"{path.name} is past the limit of {limit}. Split it into smaller files.")


def format_of(path: Path) -> str:
    """The file's extension in lower case, without a final `.gz`."""
    return Path(path.name.lower().removesuffix(".gz")).suffix


def read_bytes(path: Path) -> bytes:
    """The file's content, unpacked if its name ends in `.gz`."""
    import gzip
    import zlib

    limit = f"{MAX_TEXT_BYTES // MEGABYTE} MB of text"
    try:
        if path.stat().st_size > MAX_TEXT_BYTES:
            raise too_large(path, limit)
        if path.suffix.lower() != ".gz":
            return path.read_bytes()
        with gzip.open(path) as packed:
            # Seeking unpacks without keeping anything, so a refusal costs no memory.
            if packed.seek(MAX_TEXT_BYTES + 1) > MAX_TEXT_BYTES:
                raise too_large(path, limit)
            packed.seek(0)
            return packed.read()
    except (OSError, EOFError, zlib.error) as error:
        raise unreadable(path, error) from error


def read_text(path: Path) -> str:
    """The text of a file in UTF-8, UTF-16 or the Western Windows encoding, with plain newlines."""
    from charset_normalizer import from_bytes

    # Left to choose among all code pages, it reads a lone µ or é as some other alphabet's letter.
    match = from_bytes(
        read_bytes(path), cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1.0
    ).best()
    if match is None or "\0" in str(match):
        raise UserError(f"{path.name} is not a text file that can be read. Save it as UTF-8.")
    return str(match).replace("\r\n", "\n").replace("\r", "\n")


def unreadable(path: Path, error: Exception) -> UserError:
    if isinstance(error, FileNotFoundError):
        return UserError(f"There is no file at {path}. Check its name and folder.")
    reason = getattr(error, "strerror", None) or error
    return UserError(
        f"{path.name} cannot be read ({reason}). Check that it opens and has no password, "
        "and save it again."
    )
