"""A folder's BM25 index, kept in the user's cache."""

import hashlib
import json
import os
import shutil
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import bm25s
from filelock import FileLock

from neuroboard_eval.errors import UserError
from neuroboard_eval.folders import cache_folder
from neuroboard_eval.literature.folder import Listing
from neuroboard_eval.literature.model import Passage, Unreadable
from neuroboard_eval.literature.text import split_passages, terms

MAX_PAGES = 50_000
_FORMAT = 1
"""Raise it when reading, cutting or terms change, so that stored indexes are built again."""


class Index(NamedTuple):
    passages: list[Passage]
    """In reading order."""
    unreadable: list[Unreadable]
    bm25: Any


def open_index(folder: Path, listing: Listing) -> Index:
    cache = cache_folder()
    place = hashlib.sha256(os.fsencode(folder.resolve())).hexdigest()[:16]
    home = cache / "literature" / place
    store = home / f"{listing.fingerprint}-{_FORMAT}-{bm25s.__version__}"
    try:
        home.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        home.mkdir(mode=0o700, exist_ok=True)
        # A second process waits here, and then finds the index built.
        with FileLock(home / "lock", mode=0o600):
            # An index that is absent, half written or damaged is built again.
            with suppress(OSError, ValueError, EOFError, KeyError, TypeError):
                return _load(store)
            for stale in filter(Path.is_dir, home.iterdir()):
                shutil.rmtree(stale)
            index = _build(folder, listing)
            _save(index, store)
            return index
    except OSError as error:
        raise UserError(
            f"The index of {folder} cannot be stored in {cache}: {error.strerror}. "
            "Set NEUROBOARD_CACHE to a folder that has room and can be written to."
        ) from None


def _build(folder: Path, listing: Listing) -> Index:
    from neuroboard_eval.literature.documents import estimate_pages, read_document

    pages = sum(map(estimate_pages, listing.files.values()))
    if pages > MAX_PAGES:
        raise UserError(
            f"{folder} holds about {pages:,.0f} pages, and the limit is {MAX_PAGES:,}. "
            "Move some files out of it."
        )
    passages, unreadable = [], []
    for name, path in listing.files.items():
        document = read_document(path)
        for page, text in document.pages:
            passages += [Passage(name, page, piece) for piece in split_passages(text)]
        if document.fault:
            unreadable.append(Unreadable(name, document.fault))
    # Numbering terms as they come gives the same scores in every run, and spares memory.
    numbers: dict[str, int] = {}
    corpus = [[numbers.setdefault(t, len(numbers)) for t in terms(p.text)] for p in passages]
    if not numbers:
        faults = sorted(listing.unreadable + unreadable)[:10]
        raise UserError(
            f"{folder} holds no text to search. Put PDF, Word, Markdown or text files in it."
            + "".join(f"\n  {file}: {reason}" for file, reason in faults)
        )
    bm25 = bm25s.BM25()
    bm25.index((corpus, numbers), show_progress=False)
    return Index(passages, unreadable, bm25)


def _save(index: Index, store: Path) -> None:
    store.mkdir(mode=0o700)
    index.bm25.save(store, allow_pickle=False, show_progress=False)
    # Written last, so that an interrupted save never loads.
    with (store / "passages.json").open("w", encoding="utf-8") as file:
        json.dump([index.passages, index.unreadable], file, ensure_ascii=False)
    for path in store.iterdir():
        path.chmod(0o600)


def _load(store: Path) -> Index:
    passages, unreadable = json.loads((store / "passages.json").read_bytes())
    bm25 = bm25s.BM25.load(store, allow_pickle=False, show_progress=False)
    return Index([Passage(*p) for p in passages], [Unreadable(*u) for u in unreadable], bm25)
