"""Cutting a stem into sentences, and a table into its lines."""

import re

from neuroboard_eval.bank.model import Span

_BREAK = re.compile(
    r"""(?P<stop>[.?!]+["”’')\]]*)(?:[^\S\n]+|(?<=[a-z]{2}\.|.[%)]\.)(?=[A-Z][a-z ]))|\s*\n\s*"""
)
# A full stop after one of these does not end a sentence.
_ABBREVIATION = re.compile(
    r"(?:\b(?:Dr|Mr|Mrs|Ms|St|Fig|Figs|vs|approx|Approx|e\.g|i\.e|Prof)|^\W*\d{1,2})$"
)
# These end one only before a word that opens sentences: "38.5 C. Reflexes", but "C. Difficile".
_INITIAL = re.compile(r"(?:\by\.o|\byo|\b[ap]\.m|\bNo|\bU\.S|\bwk|\bmo|\byr)$")
_OPENER = re.compile(r"[A-Z][a-z]+\b(?<!Male)(?<!Female)|A |[A-Z]{2,}\b(?<!RH)(?<!LH)")
# A line that was broken by the width of a page, and not by its author.
_WRAPPED = re.compile(r"[a-z,]$")
_PAGE_WIDTH = 55


def sentences(stem: str) -> list[Span]:
    """Where each sentence lies, without the space around it."""
    spans, start = [], len(stem) - len(stem.lstrip())
    for found in _BREAK.finditer(stem, start):
        if _ends_sentence(stem, start, found):
            spans.append((start, found.end("stop") if found["stop"] else found.start()))
            start = found.end()
    spans.append((start, len(stem.rstrip())))
    return [(start, end) for start, end in spans if start < end]


def _ends_sentence(stem: str, start: int, found: re.Match[str]) -> bool:
    before = stem[max(start, found.start() - _PAGE_WIDTH) : found.start()]
    after = stem[found.end() : found.end() + 30]
    if not found["stop"]:
        is_full_line = len(before) == _PAGE_WIDTH and "\n" not in before
        return not (is_full_line and _WRAPPED.search(before) and re.match(r"[a-z]{2}|[ay] ", after))
    if after.startswith("\n"):
        return False  # The line break that follows decides.
    if found["stop"] != ".":
        return not after[:1].islower()
    if _ABBREVIATION.search(before):
        return False
    if _INITIAL.search(before):
        return bool(_OPENER.match(after))
    # Notes in shorthand start sentences in lower case, and so does the species in "S. aureus".
    return not (after[:1].islower() and re.search(r"(?:\b[A-Za-z]|\betc|\bspp?|\bmin)$", before))
