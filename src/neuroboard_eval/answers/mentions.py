"""Where a line names an option, by its text or by its letter.

Each mention is overwritten with a mark, so "It is B. Vitamin B12, not meningioma" has the shape
"it is ①①, not ②". The rules read shapes, and so are never misled by the words inside an option.
"""

import re
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from neuroboard_eval.answers.text import plain, without_bullet
from neuroboard_eval.answers.words import WORD, Words, fold, words

UNCLEAR = 0xFF
"""In place of an option: a letter that was not offered, or a mention that fits several."""
_BY_TEXT, _BY_LETTER = 0xE000, 0xE100
_PAD = "\ue200"  # keeps a marked line as long as the line itself
MARK = "[\ue000-\ue1ff]"
TEXT_MARK = "[\ue000-\ue0ff]"
LETTER_MARK = "[\ue100-\ue1ff]"


def option_of(mark: str) -> int:
    """The option that a mark stands for."""
    return ord(mark) & 0xFF


class Sentence(NamedTuple):
    """A sentence as written, and its shape: lower case, with a mark for each mention."""

    text: str
    shape: str


_ARTICLE = re.compile(r"(?:the|an?) (?!(?:and|or|only)\b)(?=\w)", re.I)
_END = re.compile(r"[.!?](?<!\bvs\.)(?<!\be\.g\.)(?<!\bi\.e\.)[\"')]* +(?![a-z])")


class Options:
    """The options of one question, ready to be looked for."""

    def __init__(self, options: Sequence[str]) -> None:
        self.texts = [_without_article(plain(option).strip()) for option in options[:UNCLEAR]]
        self.words: list[Words] = [words(text) for text in self.texts]
        self.letter_like: dict[str, int] = {}
        self._by_first_word: dict[str, list[Words]] = {}
        for index, option in enumerate(self.words):
            if len(option) == 1 and len(option[0]) == 1 and "a" <= option[0] <= "z":
                self.letter_like[option[0]] = index if self.words.count(option) == 1 else UNCLEAR
            elif option:
                self._by_first_word.setdefault(option[0], []).append(option)

    def sentences(self, line: str) -> list[Sentence]:
        """The sentences of a line, with their mentions marked."""
        line = without_bullet(line)
        marked = self._mark_letters(self._mark_texts(line))
        cuts = [0, *(end.end() for end in _END.finditer(marked)), len(line)]
        return [
            Sentence(line[start:end].strip(), marked[start:end].replace(_PAD, "").strip().lower())
            for start, end in zip(cuts, cuts[1:], strict=False)
            if start < end
        ]

    def _mark_texts(self, line: str) -> str:
        """Mark each option's text. Where one option begins another, the longer is meant."""
        pieces = WORD.split(line)
        said = tuple(map(fold, pieces[1::2]))
        starts = [at for at, word in enumerate(said) if word in self._by_first_word]
        if not starts:
            return line
        edges = list(accumulate(map(len, pieces)))
        free = 0
        for at in starts:
            fits = [o for o in self._by_first_word[said[at]] if said[at : at + len(o)] == o]
            if at < free or not fits:
                continue
            option = max(fits, key=len)
            start, end = edges[2 * at], edges[2 * (at + len(option)) - 1]
            if _is_part_of_more(line, start, end):
                continue
            index = self._index(option, line[start:end])
            if line.count("(", start, end) > line.count(")", start, end):
                end += line.startswith(")", end)
            if at > free and pieces[2 * at] == " " and pieces[2 * at - 1] in _ARTICLES:
                start = edges[2 * at - 2]
            line = _overwrite(line, start, end, _BY_TEXT + index)
            free = at + len(option)
        return line

    def _index(self, option: Words, written: str) -> int:
        """Options with the same words, such as Aa and aa, are told apart as they are written."""
        if self.words.count(option) == 1:
            return self.words.index(option)
        exact = [i for i, text in enumerate(self.texts) if text.rstrip(".") == written]
        return exact[0] if len(exact) == 1 else UNCLEAR

    def _mark_letters(self, line: str) -> str:
        """Mark each letter that is used as the name of an option."""
        for found in _LETTER.finditer(line):
            start, end = found.span()
            letter = found[0].lower()
            index = ord(letter) - ord("a")
            as_text = self.letter_like.get(letter)
            if index >= max(10, len(self.words)) and as_text is None:
                continue
            if index >= len(self.words):
                index = UNCLEAR
            before, after = line[max(0, start - 60) : start], line[end:]
            text = _THEN_TEXT.match(after)
            if text and option_of(text[1]) == UNCLEAR and self._has_twin(index):
                line = _overwrite(line, end + text.start(1), end + text.end(1), _BY_TEXT + index)
                text = _THEN_TEXT.match(line[end:])
            own_text = text is not None and option_of(text[1]) == index
            dress = _dress(before, after, found[0])
            if dress is not None:
                start, end = start - dress[0], end + dress[1]
            elif as_text is not None and _stands_alone(after, found[0]):
                if _LABEL_OF_LETTER.match(after) and not _THEN_LETTER.search(before):
                    end += 1
                else:
                    if _leads(before) and not _THEN_LETTER.search(before):
                        as_text = as_text if index in (as_text, UNCLEAR) else UNCLEAR
                    line = _overwrite(line, start, end, _BY_TEXT + as_text)
                    continue
            elif own_text and (found[0] not in "Aa" or after[0] != " "):
                pass
            elif not (_leads(before) and (_stands_alone(after, found[0]) or _names(text, found))):
                continue
            if text and (own_text or not _NEW_SENTENCE.match(after)):
                end = found.end() + text.start(1)
            elif not line[:start].strip() and line.startswith(". ", end):
                end += 1
            line = _overwrite(line, start, end, _BY_LETTER + index)
        return line

    def _has_twin(self, index: int) -> bool:
        return index != UNCLEAR and self.words.count(self.words[index]) > 1


_ARTICLES = frozenset(["the", "The", "a", "an", "An"])
_JOINED_BEFORE = re.compile(r"(?:[A-Za-z0-9][-^]?|\b(?:non|anti|step|option|choice) )$", re.I)
_JOINED_AFTER = re.compile(r"\d|[-^][A-Z]?\d|/(?:kg|m|d|h|l)|-[a-z]|(?<=\d)(?:st|nd|rd|th)\b")


def _is_part_of_more(line: str, start: int, end: int) -> bool:
    """Whether the words are only part of a term: C5 in C5-C6, 5 mg in 5 mg/kg, 12 in B12."""
    if _JOINED_AFTER.match(line, end):
        return True
    joined = _JOINED_BEFORE.search(line, max(0, start - 7), start)
    if not joined or not line[start].isascii():
        return False
    if joined[0].lower() in ("step ", "option ", "choice "):
        return line[start].isdigit()
    return not re.fullmatch(r"(?:.*\W)?[A-J]-", line[max(0, start - 3) : start]) or (
        line[start].isdigit()
    )


_LETTER = re.compile(
    r"[A-Za-z](?<![A-Za-z0-9À-ӿ'°].)(?<![a-z0-9]-.)(?<!\b[a-z]\..)(?![A-Za-z0-9À-ӿ+]|'[a-z]|\.[a-z]\.)"
    rf"(?:(?<=[A-Z])|(?=[.):\]\"',]|$| or\b| {MARK}))"
)
_NAMED = re.compile(r"\b(?:options?|choices?|letter|opci[oó]n|alternativa?e?) #?$", re.I)
_NAMED_BRACKET = re.compile(r"(?:\b(?:option|choice|letter) )?[(\[{<]{1,2} ?$", re.I)
_CLOSED = re.compile(r" ?[)\]}>]{1,2}")
_LEADS = re.compile(
    r"(?:^|[.!?] |[:=>→—|]|\s-|[^\x00-\u2fff]"
    r"|\b(?:is|be|was|are|it's|that's|answer|choose|chose|select|pick|with|to|not|but|than|say"
    r"|either|between|both|so|thus|hence|therefore|likely|probably|maybe|perhaps|possibly|leaves"
    r"|definitely|clearly|actually|think|believe|guess|mean|meant|wait|no|sorry|out|eliminate"
    r"|es|est|ist|é|è),?"
    rf"|{MARK}{_PAD}*,? ?(?:[,/&(]|or|and|nor|and/or)?) ?[\"']?$",
    re.I,
)
_FUNCTION_WORDS = (
    r"(?:is|was|are|or|and|nor|because|since|as|which|but|for|given|based|due|with|here|if|only"
    r"|seems|fits|does|has|then|instead|rather|not|would|could|can|may|might|should|will)\b"
)
_ALONE = re.compile(
    rf"$|[.,;:!?)\]\"'/&|]| ?[-—(\[] ?(?![a-z]*-)|[^\x00-\u2fff]| {_FUNCTION_WORDS}"
)
_NOT_ALONE = re.compile(
    r"-\w|\. (?:coli|diff|influenzae|pylori|fragilis|cereus|albicans|jejuni|perfringens|tetani"
    r"|botulinum|neoformans|trachomatis|histolytica|faec|fumigatus|burgdorferi|pertussis|ducreyi"
    r"|vaginalis|lamblia|henselae|anthracis|diphtheriae|granulosus|israelii|acnes|pneumoniae)"
)
_PRONOUN = re.compile(r" (?!(?:is|or|and|because)\b)[a-z]")
_THEN_TEXT = re.compile(rf"[)\]\"']{{0,2}} ?[-.:,—=]? ?[\"'(]?({TEXT_MARK})")
_NEW_SENTENCE = re.compile(rf"[)\]]?\. {TEXT_MARK}{_PAD}* (?!because|since|as\b|due)[a-z]")
_LABEL_OF_LETTER = re.compile(r"[.:] ?(?:[A-Z](?![\w'])|" + MARK + ")")
_THEN_LETTER = re.compile(rf"{LETTER_MARK}{_PAD}*[.:]? ?$")


def _dress(before: str, after: str, letter: str) -> tuple[int, int] | None:
    """How far a letter's dress reaches on each side, as in "option (B)". None if it has none."""
    if closed := _CLOSED.match(after):
        opened = _NAMED_BRACKET.search(before, max(0, len(before) - 10))
        if opened:
            attached = letter.islower() and before[: opened.start()][-1:].isalpha()
            return None if attached else (len(opened[0]), closed.end())
        if closed[0] == ")" and before.rfind("(") <= before.rfind(")"):
            named = _NAMED.search(before, max(0, len(before) - 14))
            return len(named[0]) if named else 0, 1
    named = _NAMED.search(before, max(0, len(before) - 14))
    return (len(named[0]), 0) if named else None


def _leads(before: str) -> bool:
    """Whether a letter here could name an option: after "is", and not after "hepatitis"."""
    return _LEADS.search(before.replace(_PAD, "")[-14:]) is not None


def _stands_alone(after: str, letter: str) -> bool:
    """Whether a letter is a word by itself: not an article, a pronoun, "B cell" or "E. coli"."""
    if _NOT_ALONE.match(after) or (letter == "I" and _PRONOUN.match(after)):
        return False
    return _ALONE.match(after) is not None


def _names(text: re.Match[str] | None, letter: re.Match[str]) -> bool:
    return text is not None and letter[0] not in "AaI"


def _without_article(option: str) -> str:
    article = _ARTICLE.match(option)
    return option[article.end() :] if article else option


def _overwrite(line: str, start: int, end: int, mark: int) -> str:
    return line[:start] + chr(mark).ljust(end - start, _PAD) + line[end:]
