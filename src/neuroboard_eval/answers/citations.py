"""The passages that a reply cites."""

import re

_ITEM = r"p?\d{1,3}(?!\w)"
_LIST = rf"{_ITEM}(?:(?: ?[-–,;&] ?|,? (?:and|to|through) ){_ITEM}){{0,50}}"
_ARTERY = r"(?:segments?|arter(?:y|ies)|pca|branch(?:es)?|junction)"
_CITATION = (
    rf"[\[【] ?({_LIST}) ?[\]】]"
    rf"|\bpassages? #?({_LIST})"
    rf"|\((?:see )?((?=p){_LIST})\)(?! {_ARTERY})"
)
_SOURCES = r"\b(?:sources?|citations?|references?)[\"*_ ]{0,3}:(.*)"
_LONGEST_RANGE = 50


def read_citations(reply: str) -> set[int]:
    """The numbers of the cited passages: 1 for [P1].

    A bare P1 is also a segment of the posterior cerebral artery, so it counts only in a line of
    sources. (P1) counts where there is no such line, and not beside a word such as "artery".
    """
    from neuroboard_eval.answers.parsing.text import after_reasoning

    text = re.sub(r"\] ?[-–] ?\[", "-", (after_reasoning(reply) or "").lower())
    sources = re.findall(_SOURCES, text)
    lists = [
        found[1] or found[2] or found[3]
        for found in re.finditer(_CITATION, text)
        if not (found[3] and (sources or _follows_artery(text, found.start())))
    ]
    for line in sources:
        lists += re.findall(rf"\b(?=p){_LIST}", line)
        lists += re.findall(rf"^[ *]{{0,4}}({_LIST})\.?\s*$", line)
    return {number for cited in lists for number in _numbers(cited)}


def _follows_artery(text: str, start: int) -> bool:
    return re.search(_ARTERY, text[max(0, start - 12) : start]) is not None


def _numbers(cited: str) -> list[int]:
    numbers: list[int] = []
    for first, last in re.findall(r"(\d+)(?: ?(?:[-–]|to|through) ?p?(\d+))?", cited):
        start, end = int(first), int(last or first)
        numbers += range(start, end + 1) if 0 <= end - start <= _LONGEST_RANGE else (start, end)
    return numbers
