"""The words of a stem that ask the question, which no ablation may remove."""

import re

from neuroboard_eval.bank.model import Span

_ASKING = re.compile(
    r"\b(?:which|all|each|one) of the following\b|(?:^|(?<=\. ))(?:what|which|select|choose"
    r"|identify)\b",
    re.I | re.M,
)


def asking_words(stem: str) -> list[Span]:
    """What a user's own labels may not cover: the words that open the lead-in, and its mark."""
    start, end = lead_in(stem)
    words = re.compile(rf"{_ASKING.pattern}|¿|\b(?:what|which|how|where|why)\b", re.I | re.M)
    opening = words.match(stem, start)
    closing = [(at - 1, at) for at in (end, len(stem)) if stem[at - 1] in "?:"][:1]
    return [opening.span(), *closing] if opening else closing


def lead_in(stem: str) -> Span:
    """From the question word to the question mark, or else the words that most nearly ask."""
    for mark in reversed([found.end() for found in re.finditer(r"\?(?=\s|$|\"$)", stem)]):
        start = max(stem.rfind(end, 0, mark - 1) for end in (". ", "? ", "\n", ".” ", '." ')) + 1
        if stem[mark:] == '"' and '"' in stem[start:mark]:
            continue  # a patient's own question
        word = re.search(r"(?i)\b(?:which of|what)\b|¿", stem[start:mark]) or re.search(
            r"(?i)\b(?:which|how|where|why)\b", stem[start:mark]
        )
        return start + (word.start() if word else 1 if start else 0), mark
    if asking := list(_ASKING.finditer(stem)):
        return asking[-1].span()
    return max(stem.rfind(" "), 0), len(stem)
