"""The best passages for a question, less those that would give it away."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from neuroboard_eval.literature.folder import list_folder
from neuroboard_eval.literature.index import open_index
from neuroboard_eval.literature.leaks import Leaks
from neuroboard_eval.literature.model import Found, Passage
from neuroboard_eval.literature.text import terms

_LOOK_AHEAD = 5
"""An answer can outrank the copy that it belongs to, so lower ranks are examined first."""


class Library:
    def __init__(self, folder: Path) -> None:
        listing = list_folder(folder)
        self._index = open_index(folder, listing)
        self.fingerprint = listing.fingerprint
        self.unreadable = sorted(listing.unreadable + self._index.unreadable)

    def search(self, question: str, options: Sequence[str], k: int) -> Found:
        """At most `k` passages. One that shares no term with the question is never given."""
        passages = self._index.passages
        ranking = self._ranking(" ".join([question, *options]))
        leaks = Leaks(passages, question, options)
        depth = k
        while True:
            for at in ranking[: depth + _LOOK_AHEAD].tolist():
                leaks.examine(at)
            # By text, since a folder often holds one work twice.
            given: dict[str, Passage] = {}
            held_back = 0
            for at in ranking[:depth].tolist():
                if at in leaks.held:
                    held_back += 1
                else:
                    given.setdefault(passages[at].text, passages[at])
            if len(given) == k or depth >= len(ranking):
                return Found(list(given.values()), held_back)
            depth += k - len(given)

    def _ranking(self, query: str) -> np.ndarray:
        bm25 = self._index.bm25
        # Each term once: options that all say "nerve" must not drown the stem.
        scores = bm25.get_scores_from_ids(bm25.get_tokens_ids(list(dict.fromkeys(terms(query)))))
        matching = np.flatnonzero(scores)
        return matching[np.argsort(-scores[matching], kind="stable")]
