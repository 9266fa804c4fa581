"""A question's options, and where a line names one by its text."""

import re
from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate

from neuroboard_eval.answers.parsing.marks import BY_TEXT, UNCLEAR, overwrite
from neuroboard_eval.answers.parsing.near import Content, content, nearest
from neuroboard_eval.answers.parsing.text import plain
from neuroboard_eval.answers.parsing.words import (
    FILLER,
    WORD,
    Words,
    fold,
    is_number,
    vocabulary,
    words,
)

_ARTICLE = re.compile(r"^(?:the|an?) (?!(?:and|or|only)\b)(?=\w\w|\d)", re.I)
_LONE_LETTER = re.compile(r"\(?([A-Za-z])[.)]?")
_GRADE = re.compile(r"(?i:(?:asia|ais|frankel|blood|grade|group|class|type|stage) )+([A-J])\.?")
_FIRST_WORD = re.compile(rf"\W*?(?:(?:[Tt]he|[Aa]n) )?{WORD.pattern}")
_OPENERS = vocabulary("option choice letter opción alternative alternativa")
_ARTICLES = frozenset(["the", "The", "a", "an", "An"])


class Options:
    """The options of one question, ready to be looked for."""

    def __init__(self, options: Sequence[str]) -> None:
        self.texts = [_ARTICLE.sub("", plain(option).strip()) for option in options]
        self.words = [words(text) for text in self.texts]
        self.letter_like: dict[str, int] = {}
        """The options that a single letter can name: blood group O, ASIA grade C."""
        self._by_first_word: dict[str, list[Words]] = {}
        for index, (text, option) in enumerate(zip(self.texts, self.words, strict=True)):
            if lone := _LONE_LETTER.fullmatch(text):
                self.letter_like[lone[1].lower()] = UNCLEAR if self.has_twin(index) else index
            elif option:
                self._by_first_word.setdefault(option[0], []).append(option)
                if grade := _GRADE.fullmatch(text):
                    self.letter_like[grade[1].lower()] = index

    def __len__(self) -> int:
        return len(self.texts)

    def has_twin(self, index: int) -> bool:
        """Whether another option has the same words."""
        return index < len(self) and self.words.count(self.words[index]) > 1

    def may_open(self, line: str) -> bool:
        """Whether a line could start with a mention. This is far quicker than marking it."""
        found = _FIRST_WORD.match(line)
        first = fold(found[1]) if found else ""
        return len(first) <= 1 or first in self._by_first_word or first in _OPENERS

    def nearest(self, phrase: str, *, within: bool = False) -> int | None:
        """The one option that a phrase restates in nearly its own words."""
        return nearest(phrase, self._contents, within=within)

    @cached_property
    def _contents(self) -> list[Content]:
        return [content(text) for text in self.texts]

    def mark(self, line: str) -> str:
        """Mark each option's text. Where one option begins another, the longer is meant."""
        pieces = WORD.split(line)
        said = tuple(map(fold, pieces[1::2]))
        starts = [at for at, word in enumerate(said) if word in self._by_first_word]
        edges = list(accumulate(map(len, pieces))) if starts else []
        marked, free = line, 0
        for at in starts:
            fits = [o for o in self._by_first_word[said[at]] if said[at : at + len(o)] == o]
            if at < free or not fits:
                continue
            option = max(fits, key=len)
            start, end = edges[2 * at], edges[2 * (at + len(option)) - 1]
            if _is_part_of_more(line, start, end, option) or self._grows(line, start, end, option):
                continue
            index = self._index(option, line, start)
            if line.count("(", start, end) > line.count(")", start, end):
                end += line.startswith(")", end)
            if at > free and pieces[2 * at] == " " and pieces[2 * at - 1] in _ARTICLES:
                start = edges[2 * at - 2]
            marked = overwrite(marked, start, end, BY_TEXT + index)
            free = at + len(option)
        return marked

    def _index(self, option: Words, line: str, start: int) -> int:
        """Options with the same words, such as Aa and aa, are told apart as they are written."""
        if self.words.count(option) == 1:
            return self.words.index(option)
        twins = [i for i, other in enumerate(self.words) if other == option]
        written = [
            self.texts[i] for i in twins if line.startswith(self.texts[i].rstrip("."), start)
        ]
        longest = max(written, key=len, default="")
        return self.texts.index(longest) if written.count(longest) == 1 else UNCLEAR

    def _grows(self, line: str, start: int, end: int, option: Words) -> bool:
        """Whether the words around belong to a longer option that holds this one."""
        longer = [set(o) for o in self.words if option[0] in o and set(option) < set(o)]
        if not longer or is_number(option[0]):
            return False
        ahead, behind = _AHEAD.match(line, end), _BEHIND.search(line, max(0, start - 30), start)
        around = vocabulary(f"{behind[0] if behind else ''} {ahead[0] if ahead else ''}")
        return any(around & other - FILLER - set(option) - {"or"} for other in longer)


_AHEAD = re.compile(r"(?:,| and| with| plus| \+){0,2}(?: the| of| an?)? \(?\w+")
_BEHIND = re.compile(r"\b\w\w+(?:,| and| with| of| the){0,2} $")

_JOINED_BEFORE = re.compile(
    r"(?:[A-Za-z0-9]|(?:[a-zK-Z0-9]|\w\w)[-^]|\b(?i:non|anti|very|ultra) )$"
)
_JOINED_AFTER = re.compile(r"\d|[-^][A-Z]?\d|/(?:kg|m|d|h|l)|-(?!based)[a-z]")
_NO_VALUE_BEFORE = re.compile(
    r"(?:\b(?:step|option|choice|statement|question) |[a-z]-|\d,|\d to |[\d)] ?[-+*/×÷x] ?)$", re.I
)
_NO_VALUE_AFTER = re.compile(r",\d|(?:st|nd|rd|th)\b|%? ?(?:[-+*/×÷x]|of|to) ?\(?\d| [mb]illion")
_EVERYDAY = vocabulary("no yes none all both neither one not never always")
_GOES_ON = re.compile(r" (?!because|since|or\b|is the)[a-z]")


def _is_part_of_more(line: str, start: int, end: int, option: Words) -> bool:
    """Whether the words are only part of a term or a sum: C5 in C5-C6, 5 mg in 5 mg/kg, 2 + 3."""
    before = line[max(0, start - 11) : start]
    if _JOINED_AFTER.match(line, end) or (line[start].isascii() and _JOINED_BEFORE.search(before)):
        return True
    if is_number(option[0]) and _NO_VALUE_BEFORE.search(before):
        return True
    if is_number(option[-1]) and _NO_VALUE_AFTER.match(line, end):
        return True
    return len(option) == 1 and option[0] in _EVERYDAY and _GOES_ON.match(line, end) is not None
