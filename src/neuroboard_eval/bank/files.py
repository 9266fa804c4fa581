"""Opening a user's file within the size limits."""

from pathlib import Path

from neuroboard_eval.decoding import decode
from neuroboard_eval.errors import UserError

MEGABYTE = 1024 * 1024
MAX_TEXT_BYTES = 256 * MEGABYTE
"""For a text file, and for the text inside a compressed file, workbook or document."""
MAX_PACKAGE_BYTES = 2048 * MEGABYTE
"""For a workbook or document with its pasted pictures."""
MAX_LINES = 2_000_000
MAX_ROWS = 500_000
MAX_QUESTIONS = 100_000
MAX_COLUMNS = 1_000
MAX_CELLS = 10_000_000


def too_large(path: Path, limit: str) -> UserError:
    return UserError(f"{path.name} is past the limit of {limit}. Split it into smaller files.")


def unreadable(path: Path, error: Exception) -> UserError:
    if isinstance(error, FileNotFoundError):
        return UserError(f"There is no file at {path}. Check its name and folder.")
    reason = getattr(error, "strerror", None) or error
    return UserError(
        f"{path.name} cannot be read ({reason}). Check that it opens and has no password, "
        "and save it again."
    )


def check_size(path: Path, size: int, limit: int = MAX_TEXT_BYTES, note: str = "") -> None:
    if size > limit:
        raise too_large(path, f"{limit // MEGABYTE:,} MB{note}")


def check_questions(path: Path, count: int) -> None:
    if count > MAX_QUESTIONS:
        raise too_large(path, f"{MAX_QUESTIONS:,} questions")


def check_shape(path: Path, rows: int, columns: int) -> None:
    if rows > MAX_ROWS:
        raise too_large(path, f"{MAX_ROWS:,} rows")
    if columns > MAX_COLUMNS:
        raise too_large(path, f"{MAX_COLUMNS:,} columns")
    if rows * columns > MAX_CELLS:
        raise too_large(path, f"{MAX_CELLS:,} cells")


def format_of(path: Path) -> str:
    """The file's extension in lower case, without a final `.gz`."""
    return Path(path.name.lower().removesuffix(".gz")).suffix


def is_gzipped(path: Path) -> bool:
    return path.suffix.lower() == ".gz"


def read_bytes(path: Path) -> bytes:
    """The file's content, unpacked if its name ends in `.gz`."""
    import gzip
    import zlib

    try:
        check_size(path, path.stat().st_size)
        if not is_gzipped(path):
            return path.read_bytes()
        with gzip.open(path) as packed:
            # Seeking unpacks without keeping anything, so a refusal costs no memory.
            check_size(path, packed.seek(MAX_TEXT_BYTES + 1), note=" unpacked")
            packed.seek(0)
            return packed.read()
    except (OSError, EOFError, zlib.error) as error:
        raise unreadable(path, error) from error


def read_text(path: Path) -> str:
    """The text of a file, with plain newlines."""
    content = read_bytes(path)
    if max(content.count(b"\n"), content.count(b"\r")) > MAX_LINES:
        raise too_large(path, f"{MAX_LINES:,} lines")
    if max(content.count(separator) for separator in b",;\t|") > MAX_CELLS:
        raise too_large(path, f"{MAX_CELLS:,} cells")
    text = decode(content)
    if not text.strip():
        raise UserError(f"{path.name} is empty. Save or export it again.")
    if text.count("\0", 0, 1000) > 10:
        raise UserError(f"{path.name} does not hold plain text. Save it as UTF-8 text or as XLSX.")
    return text.replace("\r\n", "\n").replace("\r", "\n")
