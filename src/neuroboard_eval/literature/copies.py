"""Finding a question in a stretch of literature.

A textbook sentence can hold every word of a short stem. So only a long stem is known by its words
alone. A short one must also be set as a question, or be followed by its options.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from rapidfuzz import fuzz
from rapidfuzz.distance import LCSseq

from neuroboard_eval.literature.text import WORD, term, terms, words

# Shares of the stem's terms that a copy holds in order, by what else speaks for it.
_BY_WORDS_ALONE = 0.6
_WHEN_ASKED = 0.7
_WITH_OPTIONS = 0.35
_LONG_STEM = 20
_DISTINCT_STEM = 6
"""With fewer terms, as in "What does the arrow show?", many questions share the stem."""
_INTERRUPTION = 15
"""Terms of a running head, footer or caption that may fall inside a copy."""

_LETTER = re.compile(r"(?<![^\s|*])[(\[]?[A-Ja-j][.):\]]\**\s|^[A-J] ", re.MULTILINE)
_BULLET = re.compile(r"^\W*(?:\d{1,2}[.)] )?")
_ASKED = re.compile(r"[^.?]{0,80}\?|[^.?]{0,20}(?:_{3}|…|\.{3})")
_ANSWERED = re.compile(r"\b(?:answer|ans|key)\W{0,3}(?::|is\b|\s\(?(?-i:[A-J])\b)", re.IGNORECASE)


class Wanted:
    """One question, prepared for looking for its copies."""

    def __init__(self, stem: str, options: Sequence[str]) -> None:
        stem_terms = terms(stem)
        # One character a term lets rapidfuzz align the texts.
        self._codes = {t: chr(number) for number, t in enumerate(dict.fromkeys(stem_terms), 1)}
        self._stem = "".join(self._codes[t] for t in stem_terms)
        # "low-grade", broken at a line's end, is read as "lowgrade".
        self._joined = {term(a + b): terms(f"{a} {b}") for a, b in pairwise(words(stem))}
        self._options = [_letters(option) for option in options]
        self._option_terms = [set(terms(option)) - set(stem_terms) for option in options]
        self._options_length = sum(len(option) + 6 for option in options)
        self.length = len(stem) + self._options_length

    def copies(self, text: str) -> Iterator[tuple[int, int]]:
        """Where each copy starts, and about where its options end."""
        if len(self._stem) < 2:
            # "Which is true?" says nothing, so the options are the question.
            for label in _LETTER.finditer(text):
                if self._listed(self._lettered(text[label.start() :][: self.length + 40])) > 0.7:
                    yield label.start(), label.start() + self._options_length
        for share, start, end in self._matches(text):
            after = text[end : end + self._options_length + 200 + int((1 - share) * self.length)]
            if self._is_copy(share, after):
                yield start, end + self._options_length

    def _is_copy(self, share: float, after: str) -> bool:
        if share >= _BY_WORDS_ALONE and len(self._stem) >= _LONG_STEM:
            return True
        if self._listed(self._lettered(after)) >= 0.6:
            return True
        asked = _ASKED.match(after) or _ANSWERED.search(after, 0, self._options_length + 60)
        # Word's automatic letters are not in the text, so options may be bare lines.
        bare = self._listed([_letters(_BULLET.sub("", item)) for item in re.split("[\n|;]", after)])
        if (asked and bare >= 0.6) or (share == 1 and bare == 1):
            return True
        if not asked or share < _WHEN_ASKED:
            return False
        named = set(terms(after))
        answered = any(len(own & named) >= len(own) / 2 for own in self._option_terms if own)
        return answered or len(self._stem) >= _DISTINCT_STEM or not any(self._option_terms)

    def _lettered(self, text: str) -> list[str]:
        return [_letters(item) for item in _LETTER.split(text)[1:]]

    def _listed(self, items: list[str]) -> float:
        """The share of the options that open one of the items."""
        unused = list(items)
        for option in self._options:
            same = (item for item in unused if fuzz.ratio(option, item[: len(option)]) >= 85)
            if item := next(same, None):
                unused.remove(item)
        return (len(items) - len(unused)) / max(len(self._options), 2)

    def _matches(self, text: str) -> Iterator[tuple[float, int, int]]:
        """The share, start and end of each stretch that follows the stem, best first."""
        coded, spans = self._encode(text)
        stem = self._stem
        width = len(stem) * 3 // 2 + _INTERRUPTION
        while True:
            starts = [at for at, code in enumerate(coded) if code != "\0"]
            scores = ((LCSseq.similarity(stem, coded[at : at + width]), at) for at in starts)
            shared, first = max(scores, default=(0, 0))
            if not shared or shared < _WITH_OPTIONS * len(stem):
                return
            ends = range(first + shared, first + width + 1)
            last = next(end for end in ends if LCSseq.similarity(stem, coded[first:end]) == shared)
            yield shared / len(stem), spans[first][0], spans[last - 1][1]
            coded = coded[:first] + "\0" * (last - first) + coded[last:]

    def _encode(self, text: str) -> tuple[str, list[tuple[int, int]]]:
        codes, spans = [], []
        previous = ""
        for found in WORD.finditer(text):
            word = found[0]
            parts = [own := term(word)]
            if own not in self._codes:
                # A word of the stem may come in two pieces, or two of them as one.
                hyphen = "-" in text[found.start() - 2 : found.start()]
                whole = term(previous + word) if hyphen else ""
                parts = [whole] if whole in self._codes else self._joined.get(own, parts)
            for part in filter(None, parts):
                codes.append(self._codes.get(part, "\0"))
                spans.append(found.span())
            previous = word
        return "".join(codes), spans


def _letters(text: str) -> str:
    return "".join(words(text)).casefold()
