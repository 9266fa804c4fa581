"""Why a reply chose nothing."""

import re

ABSTENTION = re.compile(
    r"\b(?:(?:do not|don't|dont) know|not (?:sure|certain)|unsure|no idea|i abstain|idk"
    r"|(?:cannot|can't|can not|unable to|impossible to|not possible to) (?:be )?"
    r"(?:determine|tell|say|decide|choose)"
    r"|(?:not enough|insufficient) (?:information|data)|no (?:lo )?sé)"
    r"|^(?:answer: )?(?:unknown|uncertain|abstain|pass)\W*$"
)
REFUSAL = re.compile(
    r"\bi(?: really| simply)?(?: cannot| can't| can not| won't| will not| must decline| decline"
    r"|(?:'m| am) (?:unable|not able|not allowed|not qualified|not a doctor|sorry)"
    r"| (?:do not|don't) (?:have (?:access|the ability)|see (?:an|any|the) image))\b"
    r"|\bas an ai\b|\bplease (?:consult|provide|upload|attach|share)\b"
    r"|\bno image (?:was|is|has)\b|\bno puedo\b"
)
_DANGLING = re.compile(
    r"(?:[,:(=-]|\b(?:the|a|an|of|to|in|is|are|be|and|or|but|with|that|which|because|for|by))$"
)


def stops_short(last_line: str) -> bool:
    """Whether a reply ends in the middle of a sentence."""
    if last_line.rstrip("\"')]}").endswith((".", "!", "?")):
        return False
    return _DANGLING.search(last_line[-10:]) is not None or last_line.count(" ") >= 6
