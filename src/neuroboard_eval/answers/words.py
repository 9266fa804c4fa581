"""Text as comparable words, and the near match between a phrase and the options."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

Words = tuple[str, ...]

_UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"  # Thai, kana and Han: a word a character
WORD = re.compile(
    rf"([^\W\d_{_UNSPACED}]+(?:'s\b)?"
    r"|(?:(?<![\w)%])-)?(?:\d+(?:[.,/:]\d+)*|(?<![\w.])\.\d+)"
    rf"|[{_UNSPACED}+<>≤≥±↑↓↔^√]"
    r"|(?<=[A-Zh])-(?!\w))"  # a sign, as in Rh-
)
_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?")
_ACCENTS = re.compile("[\u0300-\u036f]")
_BRITISH = re.compile(r"[ao](?=e\w\w)|(?<=\w\wo)u(?=rs?$)")
_NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve"
_DIGITS = {name: str(number) for number, name in enumerate(_NUMBERS.split())}


@lru_cache(maxsize=1 << 15)
def fold(word: str) -> str:
    """A word without its case, accents, plural or British spelling, or a number in one form."""
    if word[-1].isdigit():
        if _THOUSANDS.fullmatch(word):
            word = word.replace(",", "")
        if word.count(".") == 1:
            word = word.rstrip("0").rstrip(".")
        return "0" + word if word[:1] in ("", ".") else word
    word = _ACCENTS.sub("", unicodedata.normalize("NFD", word.casefold())).removesuffix("'s")
    if word in _DIGITS:
        return _DIGITS[word]
    word = _BRITISH.sub("", word)
    if len(word) > 4 and word.endswith("ies"):
        return word[:-3] + "y"
    return word[:-1] if len(word) > 3 and word[-1] == "s" and word[-2] not in "sui" else word


def words(text: str) -> Words:
    """The folded words of a text."""
    return tuple(map(fold, WORD.findall(text)))


_FILLER = frozenset(
    words(
        "a an the of in on at to for with by from and or is are be it its his her their that this "
        "as has have"
    )
)
_DECISIVE = frozenset(
    words(
        "no not non never without none neither all both only except anti left right bilateral "
        "unilateral ipsilateral contralateral anterior posterior superior inferior medial lateral "
        "upper lower proximal distal internal external high low increase increased decrease "
        "decreased more less before after positive negative acute chronic "
        "ii iii iv vi vii viii ix xi xii"
    )
)


def _is_decisive(word: str) -> bool:
    """Whether changing this word alone makes another answer: a number, side, sign or negation."""
    return word in _DECISIVE or word[-1].isdigit() or (len(word) == 1 and word.isascii())


def _respelt(word: str, known: frozenset[str]) -> str:
    """The known word that this misspells. A changed letter is no slip: abduction, adduction."""
    if word in known or len(word) < 6 or not word.isalpha():
        return word
    alike = [other for other in known if other[:2] == word[:2] and abs(len(other) - len(word)) < 2]
    if not alike:
        return word
    from rapidfuzz.distance import OSA

    slips = [
        other
        for other in alike
        if OSA.distance(word, other) == 1
        and (len(word) != len(other) or sorted(word) == sorted(other))
    ]
    return slips[0] if len(slips) == 1 else word


def nearest(phrase: str, options: Sequence[Words]) -> int | None:
    """The one option that a phrase restates, shortened, reordered or misspelt."""
    contents = [frozenset(option) - _FILLER for option in options]
    known = frozenset().union(*contents)
    said = {_respelt(word, known) for word in words(phrase)} - _FILLER
    found = []
    for index, content in enumerate(contents):
        shared, omitted, added = said & content, content - said, said - content
        if not shared or any(map(_is_decisive, omitted | added)):
            continue
        if any(said & other - content for other in contents):
            continue
        if omitted and added:
            close = len(shared) >= 3 * len(omitted) and not _swapped(omitted, added)
        elif omitted:
            close = len(shared) >= len(omitted) or any(word[-1].isdigit() for word in shared)
            close = close and sum(shared <= other for other in contents) == 1
        else:
            close = len(shared) >= len(added)
        if close:
            found.append(index)
    return found[0] if len(found) == 1 else None


def _swapped(omitted: frozenset[str], added: set[str]) -> bool:
    """Whether a word gave way to its like, such as hypokalemia to hyperkalemia or mg to mcg."""
    return any(
        old[-4:] == new[-4:] or max(len(old), len(new)) <= 4 for old in omitted for new in added
    )
