"""The option that a phrase restates: shortened, reordered, inflected or misspelt."""

import re
from collections.abc import Sequence
from functools import lru_cache

from neuroboard_eval.answers.parsing.words import FILLER, Words, is_number, words

_ENDING = re.compile(r"(?<=\w{4})(?:ing|ed|e|ly)$")
_LABEL_A = re.compile(r"(?<=\w )A\b")  # as in vitamin A, which is no article


@lru_cache(maxsize=1 << 15)
def _stem(word: str) -> str:
    return word if is_number(word) else _ENDING.sub("", word)


def _stems(text: str) -> frozenset[str]:
    return frozenset(map(_stem, words(text)))


_DECISIVE = _stems(
    "no not non never without cannot none neither nor or all both only except anti stop avoid "
    "discontinue withhold left right bilateral unilateral ipsilateral contralateral anterior "
    "posterior superior inferior medial middle lateral upper lower proximal distal internal "
    "external high higher low increase decrease reduced elevated more less before after above "
    "below positive negative acute chronic first second third fourth fifth sixth primary "
    "secondary alpha beta one ii iii iv vi vii viii ix xi xii"
)
_ORDERING = _stems("order obtain perform administer give start begin initiate prescribe recommend")
_UNITS = _stems("kg mg mcg ml dl mm cm km min day week month year million")


def _is_decisive(word: str) -> bool:
    """Whether this word alone can make another answer: a number, side, sign, label or negation."""
    return word in _DECISIVE or is_number(word) or len(word) == 1


def content(text: str) -> Words:
    """The stems of the words that carry a text's meaning."""
    labels = ("a",) if _LABEL_A.search(text) else ()
    return (*(_stem(word) for word in words(text) if word not in FILLER), *labels)


def nearest(phrase: str, contents: Sequence[Words], *, within: bool = False) -> int | None:
    """The one option that a phrase restates, given the `content` of each.

    With `within`, the phrase is a whole sentence, and may say much else.
    """
    known = frozenset(word for option in contents for word in option)
    said = tuple(_respelt(word, known) for word in content(phrase))
    fitting = [i for i, option in enumerate(contents) if _fits(said, option, known, within)]
    whole = [i for i in fitting if set(contents[i]) - _ORDERING <= set(said)]
    if len(whole) == 1:
        return whole[0]
    if len(fitting) != 1:
        return None
    shared = set(said) & set(contents[fitting[0]])
    return fitting[0] if sum(shared <= set(option) for option in contents) == 1 else None


def _fits(said: Words, option: Words, known: frozenset[str], within: bool) -> bool:
    shared = set(said).intersection(option)
    if not shared:
        return False
    if within:
        places = [place for place, word in enumerate(said) if word in shared]
        if places[-1] - places[0] > 2 * len(option):
            return False
        said = said[max(0, places[0] - 2) : places[-1] + 3]
    if len(said) == 1 and is_number(said[0]) and said[0] == option[0]:  # a unit left out
        return not any(is_number(word) or word in _DECISIVE for word in option[1:])
    omitted, added = set(option) - shared - _ORDERING, set(said) - shared
    # One word in place of another is another answer, and so are another option's words.
    if (omitted and (added or within)) or added & known - _ORDERING:
        return False
    if any(map(_is_decisive, omitted | added)) or _is_rearranged(said, option, shared):
        return False
    if not added:
        return len(shared - _ORDERING) >= max(1, len(omitted))
    if all(map(is_number, shared)) or (added & _UNITS and any(map(is_number, shared))):
        return False
    return len(shared - _ORDERING) >= (2 if within else len(added))


def _is_rearranged(said: Words, option: Words, shared: set[str]) -> bool:
    """Whether the same words may now mean something else: "low sodium, high potassium"."""
    ours, theirs = (list(dict.fromkeys(w for w in text if w in shared)) for text in (said, option))
    furthest = max(abs(place - theirs.index(word)) for place, word in enumerate(ours))
    if sum(map(_is_decisive, shared)) > 1:
        return furthest > 0
    return furthest > 1 and (len(shared) > 3 or ours == theirs[::-1])


def _respelt(word: str, known: frozenset[str]) -> str:
    """The known word that this misspells. A changed letter is no slip: abduction, adduction."""
    if word in known or len(word) < 6 or not word.isalpha():
        return word
    slips = [other for other in known if other[:2] == word[:2] and _is_slip(word, other)]
    return slips[0] if len(slips) == 1 else word


def _is_slip(word: str, other: str) -> bool:
    """Whether one letter was dropped or added, or two neighbours changed places."""
    from rapidfuzz.distance import OSA

    return OSA.distance(word, other) == 1 and (
        len(word) != len(other) or sorted(word) == sorted(other)
    )
