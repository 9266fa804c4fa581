"""A running study's own files: locks, journals and converted images."""

import shutil
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from neuroboard_eval.bank.model import digest
from neuroboard_eval.errors import UserError
from neuroboard_eval.folders import cache_folder


def workspace(log_dir: str) -> Path:
    """Inside the log folder, which is private already. A remote folder has one on this machine."""
    if "://" in log_dir:
        return cache_folder() / "studies" / digest(log_dir.rstrip("/"))
    return Path(log_dir) / ".neuroboard"


@contextmanager
def claim(log_dir: str, models: Iterable[str]) -> Iterator[Path]:
    """Keeps other runs off these models' logs, and lends a scratch folder until the end."""
    folder, names = workspace(log_dir), sorted(set(models))
    scratch = folder / f"run-{digest(names[0])}"
    with ExitStack() as stack:
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            for name in names:
                stack.enter_context(FileLock(folder / f"{digest(name)}.lock", timeout=0))
                shutil.rmtree(folder / f"run-{digest(name)}", ignore_errors=True)  # a killed run's
            scratch.mkdir(exist_ok=True)
        except Timeout:
            raise UserError(
                f"Another run is already asking {name} for {log_dir}. Wait for it, or stop it."
            ) from None
        except OSError as error:
            raise UserError(
                f"Cannot write to {log_dir}: {error.strerror}. Choose another --log-dir."
            ) from None
        stack.callback(shutil.rmtree, scratch, ignore_errors=True)
        yield scratch
