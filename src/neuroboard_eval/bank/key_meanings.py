"""Every option that one key could mean."""

import re

from neuroboard_eval.bank.draft import LETTERS, fold
from neuroboard_eval.bank.listed import listed_options
from neuroboard_eval.bank.options import KeyStyle

Meanings = dict[KeyStyle, int]
"""The option that a key would mean under each style that fits it."""

LETTER_KEY = re.compile(
    r"(?:(?:correct )?(?:answer|ans)\W+(?:is )?)?(?:(?:option|choice|answer|op)[ _]?)?"
    r"[(\[]?([a-j])(?:[.)\]:]?|(?:[.)\]:]|\s+[-–—]|\s(?=\())\s*(.+))",
    re.I | re.S,
)
_MORE_LETTERS = r"\W*(?:(?:and|or|y)\W+)?[A-J](?:[.),/&]|\s+(?:and|or)\b|\s*$)"
_REMARK = r"(?:because|per|see|from|ref|source|pp?|page|confirmed|verified|checked)\b"
_NUMBER = r"[-+]?(?:\d{1,3}(?:,\d{3})+|\d*)\.?\d+"


def meanings_of(key: str, options: list[str]) -> Meanings:
    found: Meanings = {}
    if key.startswith('["') and len(listed := listed_options(key)) == 1:
        key = listed[0]
    if (index := _by_text(key, options)) is not None:
        found["text"] = index
    if lettered := LETTER_KEY.fullmatch(key):
        index, rest = LETTERS.index(lettered[1].upper()), lettered[2]
        if index < len(options) and (
            not rest or ("text" not in found and _agrees(rest, index, options))
        ):
            found["letter"] = index
    elif key[1:2] == " " and LETTERS.find(key[0]) == _by_text(key[2:], options):
        found["letter"] = LETTERS.index(key[0])
    elif named := re.fullmatch(r"(?i)(?:option|choice|op|answer)[ _]?([1-9]|10)", key):
        if int(named[1]) <= len(options):
            found["from1"] = int(named[1]) - 1
    elif position := re.fullmatch(r"\(?(\d\d?)(?:[.,]0*|\))?", key):
        if (number := int(position[1])) < len(options):
            found["from0"] = number
        if 0 < number <= len(options):
            found["from1"] = number - 1
    return found


def _by_text(key: str, options: list[str]) -> int | None:
    if key in options:
        return options.index(key)
    if len(key) == 1 and key.isalpha():
        return next((i for i, option in enumerate(options) if option == key.swapcase()), None)
    forms = [_comparable(option) for option in options]
    return forms.index(form) if (form := _comparable(key)) and form in forms else None


def _comparable(text: str) -> str:
    text = fold(text).rstrip(".")
    return (
        repr(float(text.replace(",", "")))
        if len(text) < 16 and re.fullmatch(_NUMBER, text)
        else text
    )


def _agrees(rest: str, index: int, options: list[str]) -> bool:
    """Whether the words after a key's letter are its option, or a remark that names no other."""
    from rapidfuzz import fuzz

    said = fold(rest).strip("().")
    forms = [fold(option).strip("().") for option in options]
    if said in forms:
        return said == forms[index]
    if re.match(_MORE_LETTERS, rest):
        return False
    likeness = [
        (
            max(fuzz.ratio(said, form), 100 * bool(re.match(rf"{re.escape(form)}\b", said))),
            len(form),
        )
        for form in forms
    ]
    if (best := max(likeness))[0] >= 80:
        return likeness[index] == best
    named = [len(form) > 3 and re.search(rf"\b{re.escape(form)}\b", said) for form in forms]
    letters = set(re.findall(r"(?:\bor|\bsays|\bmaybe|\bwas|\bto) ([A-J])\b(?![-'])", rest))
    if (any(named) and not named[index]) or letters - {LETTERS[index]}:
        return False
    # "C. difficile" is no letter with a remark, and a word or two are meant as the option.
    return said in forms[index] or len(said.split()) > 3 or bool(re.match(_REMARK, said))
