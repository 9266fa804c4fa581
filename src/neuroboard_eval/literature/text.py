"""Cutting text into passages, and passages into the terms that are searched."""

import math
import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

import Stemmer

PASSAGE_CHARACTERS = 1000
WORD = re.compile(r"[^\W_]+")

# PDFium marks a hyphen at a line's end as U+FFFE or U+0002.
_BROKEN_WORD = re.compile(r"[\ufffe\x02\xad]\s*|-(?<=[^\W\d_]-) ?\n ?(?=[a-z][^.)])")
_LIGATURE = re.compile("[\ufb00-\ufb06]")
_INVISIBLE = re.compile(r"[\x00\x01\x03-\x08\x0e-\x1b\x7f\u200b-\u200d\ufeff\ud800-\udfff]")
_HEADINGS = re.compile(r"(?:^#{1,6} .*\n+)+", re.MULTILINE)
_BREAKS = tuple(map(re.compile, (r"\n\n|[.?!]\n", r"[.?!] (?=[A-Z])", r"\n", " ")))
_BRITISH = re.compile(r"[ao](?=e[a-z]{2})|(?<=[a-z]{2}o)u(?=r(?:s|al)?$)")
_STOP_WORDS = frozenset(
    """a an and are as at be been but by did do does following for from had has have he her his how
    if in into is it its likely most of on or s she such than that the their then there these they
    this to was were what when where which who why will with would""".split()  # noqa: SIM905
)


def split_passages(text: str) -> Iterator[str]:
    """Passages of about equal length, which end at a heading or, if they can, with a sentence."""
    text = _clean(text)
    starts = [0, *(heading.start() for heading in _HEADINGS.finditer(text)), len(text)]
    for start, end in zip(starts, starts[1:], strict=False):
        while start < end:
            cut = _cut(text, start, end)
            if WORD.search(passage := text[start:cut].strip()):
                yield passage
            start = cut


def _clean(text: str) -> str:
    text = unicodedata.normalize("NFC", _INVISIBLE.sub("", text))
    # NFKC throughout would turn 10⁹ into 109.
    text = _LIGATURE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    text = "\n".join(" ".join(line.split()) for line in text.splitlines())
    return re.sub(r"\n{3,}", "\n\n", _BROKEN_WORD.sub("", text))


def _cut(text: str, start: int, end: int) -> int:
    pieces = math.ceil((end - start) / PASSAGE_CHARACTERS - 0.3)
    if pieces <= 1:
        return end
    length = (end - start) // pieces
    aim, slack = start + length, length * 3 // 10
    for pattern in _BREAKS:
        if cuts := [found.end() for found in pattern.finditer(text, aim - slack, aim + slack)]:
            return min(cuts, key=lambda cut: abs(cut - aim))
    return aim


_stemmer = Stemmer.Stemmer("english", 0)


@lru_cache(maxsize=200_000)
def term(word: str) -> str:
    """A word's stem, without case, accents or British spelling. Empty for a stop word."""
    word = unicodedata.normalize("NFKD", word).casefold()
    if word in _STOP_WORDS:
        return ""
    word = "".join(letter for letter in word if not unicodedata.combining(letter))
    return str(_stemmer.stemWord(_BRITISH.sub("", word)))


def words(text: str) -> list[str]:
    return WORD.findall(unicodedata.normalize("NFC", text))


def terms(text: str) -> list[str]:
    return list(filter(None, map(term, words(text))))
