"""Where a line names an option by its letter."""

import re

from neuroboard_eval.answers.ballot import LETTERS
from neuroboard_eval.answers.parsing.marks import (
    BY_LETTER,
    BY_TEXT,
    LETTER_MARK,
    MARK,
    PAD,
    TEXT_MARK,
    UNCLEAR,
    option_of,
    overwrite,
)
from neuroboard_eval.answers.parsing.options import Options

_LETTER = re.compile(
    r"[A-Za-z](?![A-Za-z0-9À-ӿ+]|'[a-z]|\.[a-z]\.)"
    r"(?<![A-Za-z0-9À-ӿ°].)(?<!\w['-].)(?<!\b[a-z]\..)"
    rf"(?:(?<=[A-Z])|(?=[.):\]\"',]|$| (?:or|because)\b| {MARK}))"
)
_THEN_TEXT = re.compile(rf"[)\]\"']{{0,2}} ?[-.:,—=]? ?[\"'(]?({TEXT_MARK})")
# In "The answer is B. Meningioma would enhance", the text opens a sentence of its own.
_NEW_SENTENCE = re.compile(
    rf"[)\]]?\. {TEXT_MARK}{PAD}* (?:\([A-J]\) )?(?!because|since|as\b|due)[a-z]"
)
_THEN_PHRASE = re.compile(r"[.):]{1,2} ([^.,;:\ue000-\ue200]{2,150})(?:\.?$|\. )")
_LABELS_LETTER = re.compile(r"[.:] ?[A-Z](?![\w'])")
_AFTER_LABEL = re.compile(rf"{LETTER_MARK}{PAD}*[.:]? ?$")


def mark_letters(line: str, options: Options) -> str:
    """Mark each letter that names an option, in a line whose option texts are marked."""
    for found in _LETTER.finditer(line):
        letter, (start, end) = found[0], found.span()
        index = ord(letter.upper()) - ord("A")
        as_text = options.letter_like.get(letter.lower())
        if line[start] != letter or (index >= max(len(LETTERS), len(options)) and as_text is None):
            continue
        index = index if index < len(options) else UNCLEAR
        before, after = line[max(0, start - 150) : start], line[end:]
        text = _THEN_TEXT.match(after)
        if dress := _dress(before, after, letter):
            start, end = start - dress[0], end + dress[1]
        elif as_text is not None and _stands_alone(after, letter):
            is_labelled = _AFTER_LABEL.search(before)
            if is_labelled or not (text or _LABELS_LETTER.match(after)):
                # Alone, "B" may be the second option or the option that reads B.
                may_be_letter = _leads(before) and not is_labelled
                is_clear = not may_be_letter or index in (as_text, UNCLEAR)
                line = overwrite(line, start, end, BY_TEXT + (as_text if is_clear else UNCLEAR))
                continue
            end += not text
        elif not _is_bare_letter(before, after, letter, option_of(text[1]) if text else None):
            continue
        line = _mark_label(line, start, end, found.end(), index, options)
    return line


def _mark_label(line: str, start: int, end: int, at: int, index: int, options: Options) -> str:
    """Mark a letter together with the text that it labels, so that the two are read as one."""
    if text := _THEN_TEXT.match(line, at):
        named = option_of(text[1])
        if named == UNCLEAR and options.has_twin(index):
            line, named = overwrite(line, *text.span(1), BY_TEXT + index), index
        if named == index or not _NEW_SENTENCE.match(line, at):
            end = text.start(1)
    elif (phrase := _THEN_PHRASE.match(line, at)) and (
        near := options.nearest(phrase[1])
    ) is not None:
        line, end = overwrite(line, *phrase.span(1), BY_TEXT + near), phrase.start(1)
    elif start == 0 and line.startswith(". ", end):
        end += 1
    return overwrite(line, start, end, BY_LETTER + index)


_NAME = r"\b(?:options?|choices?|letter|opci[oó]n|alternativa?e?) "
_NAMED = re.compile(rf"{_NAME}[\"']?$", re.I)
_OPENED = re.compile(rf"(?:{_NAME})?[(\[{{<]{{1,2}} ?$", re.I)
_CLOSED = re.compile(r" ?[)\]}>]{1,2}")


def _dress(before: str, after: str, letter: str) -> tuple[int, int] | None:
    """How far a letter's dress reaches on each side, as in "option (B)". None if it has none."""
    near = max(0, len(before) - 16)
    closed = _CLOSED.match(after)
    if closed and (opened := _OPENED.search(before, near)):
        is_attached = letter.islower() and before[: opened.start()][-1:].isalpha()  # Lp(a)
        return None if is_attached else (len(opened[0]), closed.end())
    named = _NAMED.search(before, near)
    if after.startswith(")") and before.rfind("(") <= before.rfind(")"):
        return len(named[0]) if named else 0, 1
    return (len(named[0]), 0) if named and not _is_pronoun(after, letter) else None


def _is_bare_letter(before: str, after: str, letter: str, labelled: int | None) -> bool:
    """Whether a letter with no dress names an option. `labelled` is the option text after it."""
    if labelled == ord(letter.upper()) - ord("A"):
        return letter != "a" or after[0] != " "
    if not before and letter == "A" and after.startswith(":") and labelled is None:
        return False  # as in "Q: ... A: ..."
    if not after and before and (letter.islower() or letter in "AI"):
        # An article, a pronoun or the start of a word, at which the reply was cut
        return _ANNOUNCED.search(before[-60:]) is not None and _leads(before)
    is_label = labelled is not None and letter not in "AaI"
    return (is_label or _stands_alone(after, letter)) and _leads(before)


_ANNOUNCED = re.compile(
    r"(?:\b(?:answer|option|choice).*\b(?:is|be) |[^\w,. ] ?|\b(?:or|and|it's|choose|pick|with) )$",
    re.I,
)
_LEADS = re.compile(
    r"(?:^|[.!?] |[:=>→—|]|\s-|[^\x00-\u2fff\ue000-\ue200]"
    r"|\b(?:is|be|was|are|it's|that's|answer|choose|chose|select|pick|with|to|not|but|than|say"
    r"|either|between|both|so|thus|hence|therefore|likely|probably|maybe|perhaps|possibly|leaves"
    r"|definitely|clearly|actually|think|believe|guess|mean|meant|wait|hmm|no|sorry|out|eliminate"
    r"|that|while|however|also|go for|es|es la|est|ist|é|è),?"
    rf"|{MARK}(?:[,/&]|,? ?(?:[(/&]|\(?or|and|nor|and/or))) ?[\"'(\[]?$",
    re.I,
)
_ALONE = re.compile(
    r"$|[)\]\"']| ?[-.,;:!?|—(\[/&=→]|[^\x00-\u2fff]"
    r"| (?:is|was|are|or|and|nor|because|since|as|which|but|for|given|based|due|with|here|if|only"
    r"|seems|fits|does|has|then|instead|rather|not|would|could|can|may|might|should|will"
    r"|The|This|It|Explanation|Because|Reason\w*)\b"
)
_PART_OF_NAME = re.compile(
    r"-\w|\. (?:coli|diff|influenzae|pylori|fragilis|cereus|albicans|jejuni|perfringens|tetani"
    r"|botulinum|neoformans|trachomatis|histolytica|faec|fumigatus|burgdorferi|pertussis|ducreyi"
    r"|vaginalis|lamblia|henselae|anthracis|diphtheriae|granulosus|israelii|acnes|pneumoniae)"
    r"| (?:and|or) T\b"
)
_AFTER_PRONOUN = re.compile(r" (?:would|will|can|could|should|may|might|was|am|have|only|then)\b")


def _leads(before: str) -> bool:
    """Whether a letter here could name an option: after "is", and not after "hepatitis"."""
    words = before.replace(PAD, "")
    return _LEADS.search(words, max(0, len(words) - 14)) is not None


def _stands_alone(after: str, letter: str) -> bool:
    """Whether a letter is a word by itself: not an article, a pronoun, "B cell" or "E. coli"."""
    if _PART_OF_NAME.match(after) or _is_pronoun(after, letter):
        return False
    return _ALONE.match(after) is not None


def _is_pronoun(after: str, letter: str) -> bool:
    return letter == "I" and _AFTER_PRONOUN.match(after) is not None
