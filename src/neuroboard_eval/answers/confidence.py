"""The confidence that a reply states."""

import re

_NUMBER = r"(\d{1,3}(?:[.,]\d+)?|\.\d+)(?!\d)"
_UNIT = r"(?: ?(\\?%|percent|(?:/|out of) ?(?:100|10|5|1)\b))?"
_LABELLED = (
    r"(?:\bconfidence(?:[ _](?:level|score|percent|rating))?(?: in (?:this|my|the) answer)?"
    r"(?: ?\((?:0-100%?|0-1|%)\))?[\"'*_ ]{0,4}(?:[:=>]|-(?= ))"
    # In prose, a confidence may be a study's, so it must be the model's own or open a line.
    r"|(?:\bmy |^)confidence(?: level)?(?: in (?:this|my|the) answer)?(?: is)?(?= ))"
    r"[\s\"'*_$<~≈]{0,8}(?:(?:about|around|roughly|approximately|high|moderate|medium|low)\W{1,3})?"
    rf"{_NUMBER}{_UNIT}( ?%? ?(?:-|–|to|or) ?\d)?"
)
# The second of two lines, where the first has already given the answer
_UNLABELLED = r"\A\W{0,4}answer\W{0,4}:[ *]{0,4}\w[^\n]*\n\s*(\d{1,3}(?=%)|0?\.\d+)(%?)\s*\Z()"
_IN_PROSE = (
    r"(?:\bi(?:['’]m| am)(?: about| around| roughly)? |\()"
    rf"{_NUMBER} ?(%) (?:confident|sure|certain|confidence(?! (?:interval|limit|level|bound)))()"
)


def read_confidence(reply: str) -> float | None:
    """The stated confidence, from 0 to 1. None if there is none, or it could mean two things."""
    from neuroboard_eval.answers.parsing.text import after_reasoning

    text = (after_reasoning(reply) or "").lower()
    found = (re.findall(form, text, re.M) for form in (_LABELLED, _UNLABELLED, _IN_PROSE))
    statements = next(filter(None, found), [])
    values = {_value(*statement) for statement in statements}
    return values.pop() if len(values) == 1 else None


def _value(number: str, unit: str, range_end: str) -> float | None:
    value = float(number.replace(",", "."))
    if unit:
        scale = int(re.sub(r"\D", "", unit) or 100)
    elif value == 0 or (value <= 1 and not number.isdigit()):
        scale = 1
    elif value > 10:
        scale = 100
    else:
        return None  # a bare 1 or 8 could be out of 1, 10 or 100
    return value / scale if value <= scale and not range_end else None
