"""Text as words that can be compared."""

import re
import unicodedata
from functools import lru_cache

Words = tuple[str, ...]

_UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"  # Thai, kana and Han: a word a character
WORD = re.compile(
    # "The" is part of the next word, so that "in the water" and "in water" are alike.
    rf"((?:[Tt]he |THE )?[^\W\d_{_UNSPACED}]+(?:'s\b)?"
    r"|(?:(?<![\w)%.:])-)?(?:\d+(?:,\d{3}(?!\d))*(?:[./:]\d+)*|(?<![\w.)])\.\d+)"
    rf"|[{_UNSPACED}+<>≤≥±↑↓↔^√]"
    r"|(?<=[A-Zh])-(?!\w))"  # a sign, as in Rh-
)
_ACCENTS = re.compile("[\u0300-\u036f]")
_BRITISH = re.compile(r"[ao](?=e\w\w)|(?<=\w\wo)u(?=rs?$)")
# "One" is left out: it is more often a pronoun.
_SHORT_FORMS = dict(
    pair.split("=")
    for pair in (
        "zero=0 two=2 three=3 four=4 five=5 six=6 seven=7 eight=8 nine=9 ten=10 eleven=11 "
        "twelve=12 millimeter=mm centimeter=cm meter=m kilometer=km microgram=mcg μg=mcg "
        "milligram=mg gram=g kilogram=kg milliliter=ml liter=l minute=min hour=h"
    ).split()
)


@lru_cache(maxsize=1 << 15)
def fold(word: str) -> str:
    """A word without its case, accents, plural or British spelling, or a number in one form."""
    if word[-1].isdigit():
        if not word.lstrip("-").startswith("0"):
            word = word.replace(",", "")
        if word.count(".") == 1:
            word = word.rstrip("0").rstrip(".")
        return "0" + word if word[:1] in ("", ".") else word
    word = _ACCENTS.sub("", unicodedata.normalize("NFD", word.casefold())).removesuffix("'s")
    word = word.removeprefix("the ")
    word = _BRITISH.sub("", word)
    if len(word) > 4 and word.endswith("ies"):
        word = word[:-3] + "y"
    elif len(word) > 3 and word[-1] == "s" and word[-2] not in "sui":
        word = word[:-1]
    if word.endswith(("tre", "bre")):
        word = word[:-2] + "er"
    return _SHORT_FORMS.get(word, word)


def words(text: str) -> Words:
    """The folded words of a text."""
    return tuple(map(fold, WORD.findall(text)))


def vocabulary(text: str) -> frozenset[str]:
    """The folded words of a text, as a set."""
    return frozenset(words(text))


FILLER = vocabulary(
    "an the of in on at to for with by from and is are be it its his her their they he she that "
    "this as has have per"
) | {"a"}


def is_number(word: str) -> bool:
    """Whether a folded word is a number."""
    return word[-1:].isdigit()
