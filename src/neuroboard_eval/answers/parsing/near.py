"""The option that a phrase restates: shortened, reordered, inflected or misspelt."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from neuroboard_eval.answers.parsing.words import FILLER, Words, is_number, words

_ENDING = re.compile(r"(?<=\w{4})(?:ing|ed|e|ly)$")
_COMPOUND = re.compile(r"[,;+/] ?\w|[a-z]{5}-[a-z]{5}| (?:and|with|plus|patient's) ")
_LABEL_A = re.compile(r"(?<=\w )A\b")  # as in vitamin A, which is no article


@lru_cache(maxsize=1 << 15)
def _stem(word: str) -> str:
    return word if is_number(word) else _ENDING.sub("", word)


def _stems(text: str) -> frozenset[str]:
    return frozenset(map(_stem, words(text)))


_DECISIVE = _stems(
    "no not non never without cannot none neither nor or all both only except anti very stop avoid "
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


class Content(NamedTuple):
    """What a text says, for comparison."""

    stems: Words
    is_compound: bool
    """Whether it joins several things, so that one more or fewer makes another answer."""


def content(text: str) -> Content:
    """The words that carry a text's meaning."""
    labels = ("a",) if _LABEL_A.search(text) else ()
    stems = (*(_stem(word) for word in words(text) if word not in FILLER), *labels)
    return Content(stems, _COMPOUND.search(text) is not None)


def nearest(phrase: str, options: Sequence[Content], *, within: bool = False) -> int | None:
    """The one option that a phrase restates.

    With `within`, the phrase is a whole sentence, and may say much else.
    """
    known = frozenset(word for option in options for word in option.stems)
    stems, is_compound = content(phrase)
    said = Content(tuple(_respelt(word, known) for word in stems), is_compound)
    fitting = [
        index
        for index, option in enumerate(options)
        if _fits(_around(said, option) if within else said, option, known, within)
    ]
    whole = [index for index in fitting if set(options[index].stems) - _ORDERING <= set(said.stems)]
    if len(whole) == 1:
        return whole[0]
    if len(fitting) != 1:
        return None
    shared = set(said.stems) & set(options[fitting[0]].stems)
    return fitting[0] if sum(shared <= set(option.stems) for option in options) == 1 else None


def _around(sentence: Content, option: Content) -> Content:
    """The part of a sentence that holds an option's words, if they lie close together."""
    places = [place for place, word in enumerate(sentence.stems) if word in option.stems]
    if not places or places[-1] - places[0] > 2 * len(option.stems):
        return Content((), False)
    return Content(sentence.stems[max(0, places[0] - 2) : places[-1] + 3], False)


def _fits(said: Content, option: Content, known: frozenset[str], within: bool) -> bool:
    shared = set(said.stems) & set(option.stems)
    if not shared:
        return False
    if said.stems == option.stems[:1] and is_number(said.stems[0]):  # a unit left out
        return not any(is_number(word) or word in _DECISIVE for word in option.stems[1:])
    omitted, added = set(option.stems) - shared - _ORDERING, set(said.stems) - shared
    if _changes_meaning(said.stems, option.stems, omitted | added) or added & known - _ORDERING:
        return False
    kept = len(shared - _ORDERING)
    if omitted:
        # One word in place of another is another answer.
        return not (added or within or option.is_compound) and kept >= len(omitted)
    if added and (said.is_compound or all(map(is_number, shared))):
        return False
    return kept >= (2 if within else max(1, len(added)))


def _changes_meaning(said: Words, option: Words, differing: set[str]) -> bool:
    numbers = [word for word in option if is_number(word)]
    if numbers != [word for word in said if is_number(word)] or (numbers and differing & _UNITS):
        return True
    if any(map(_is_decisive, differing)):
        return True
    ours, theirs = ([word for word in text if word not in differing] for text in (said, option))
    theirs = [word for word in theirs if word in ours]
    if ours == theirs:
        return False
    # "Spine MRI" is "MRI of the spine", but "artery to vein to heart" is no other order of these.
    is_short = len(ours) == len(theirs) <= 3 and sum(map(_is_decisive, ours)) <= 1
    return not (is_short and all(abs(i - theirs.index(word)) <= 1 for i, word in enumerate(ours)))


def _respelt(word: str, known: frozenset[str]) -> str:
    """The known word that this misspells. A changed letter is no slip: abduction, adduction."""
    # Nor does a number, a code or a run of bases have slips.
    if word in known or len(word) < 6 or not word.isalpha() or not word.strip("acgtu"):
        return word
    slips = [other for other in known if other[:2] == word[:2] and _is_slip(word, other)]
    return slips[0] if len(slips) == 1 else word


def _is_slip(word: str, other: str) -> bool:
    """Whether one letter was dropped or added, or two neighbours changed places."""
    from rapidfuzz.distance import OSA

    return OSA.distance(word, other) == 1 and (
        len(word) != len(other) or sorted(word) == sorted(other)
    )
