"""A list of keys by question number, at the end of a file or of each chapter."""

import re
from collections import Counter, defaultdict

from neuroboard_eval.bank.draft import Draft
from neuroboard_eval.bank.lines import Line

_HEADING = re.compile(
    r"(?:(?:q|question|no|#)[ .#]*\t)?"  # the header of a table
    r"(?:(?:correct )?answers?(?: keys?| sheet)?|keys?|solutions|respuestas|claves)(?:\t\w{4,}$)?"
    r"(?: (?:and|&|with) (?:explanations|rationales)| (?:to|for) [\w ]{1,30})?\s*(?::\s*(.*)|$)",
    re.I,
)
_PAIR = re.compile(r"Q?(\d{1,6})(?:\s*[-–.):=|]+\s*|\s*(?=[A-J]))\(?([A-Ja-j])\b[.)]?[\s,;|]*")
_STARTS_WITH_KEY = re.compile(r"\(?[A-J](?:[.):\t]|\s*$|\s+[-–—(]|,|\s+(?:and|or) [A-J]\b)")


def pairs(text: str) -> list[tuple[int, str]]:
    """The keys on a line that holds nothing else, such as `1. B  2. D`."""
    found, at = [], 0
    text = text.lstrip("| ")
    while pair := _PAIR.match(text, at):
        found.append((int(pair[1]), pair[2]))
        at = pair.end()
    return found if at == len(text) and found == sorted(found) else []


def heading_of_keys(line: Line) -> str | None:
    """What follows the words `Answer key`, if the line opens such a list."""
    found = _HEADING.fullmatch(line.text)
    if found is None or (found[1] and len(pairs(found[1])) < 2):
        return None
    return found[1] or ""


def key_entry(line: Line) -> str | None:
    """The key on a numbered line such as `12. B. Because...` or `12. Answer: B`."""
    if line.number is None:
        return None
    inner = Line(line.at, line.rest)
    return (
        inner.rest
        if inner.field_name == "answer"
        else re.sub(r"(?s)(?<=^[A-J])\t.*", "", line.rest)
        if _STARTS_WITH_KEY.match(line.rest)
        else None
    )


def listed_keys(lines: list[Line], numbers: list[int]) -> list[tuple[int, str, Line]]:
    """Each number with its key and line. `numbers` are those of the questions, in order."""
    keys: list[tuple[int, str, Line]] = []
    waiting = 0  # the number of an entry whose answer may be on a later line
    inner = 0  # the last number of a list inside an explanation
    for line in lines:
        is_due = numbers[len(keys) : len(keys) + 1] == [line.number]
        if found := pairs(heading_of_keys(line) or line.text):
            keys += [(number, key, line) for number, key in found]
        elif line.number is not None and (key := key_entry(line)):
            keys.append((line.number, key, line))
        elif line.number == inner + 1 and (inner or not is_due):
            inner += 1
            continue
        elif line.number is not None and is_due:
            waiting = line.number
            keys += [(waiting, line.rest, line)] * bool(line.rest)
        elif line.field_name == "answer" and waiting and line.rest:
            if keys and keys[-1][0] == waiting:
                keys.pop()  # that was the stem, repeated
            keys.append((waiting, line.rest, line))
            waiting = 0
        if line.number is not None:
            inner = 0
    return keys


def assign_keys(
    questions: list[tuple[int, Draft]], keys: list[tuple[int, str, str]]
) -> list[Draft]:
    """Hands out keys, each (number, key, place). Returns an error for each with no question."""
    by_number: dict[int, list[Draft]] = defaultdict(list)
    for number, draft in questions:
        by_number[number].append(draft)
    listed = Counter(number for number, _, _ in keys)
    used: Counter[int] = Counter()
    orphans = []
    for number, key, place in keys:
        drafts = by_number[number]
        if not drafts:
            message = (
                f"The answer list has a key for question {number}, which was not found. Start "
                "that question on its own line, with its number."
            )
            orphans.append(Draft(place, errors=[message]))
        elif len(drafts) == 1 or len(drafts) == listed[number]:
            drafts[used[number] % len(drafts)].keys[
                f"answer list {used[number] // len(drafts)}"
            ] = key
        elif not used[number]:
            for draft in drafts:
                draft.errors.append(
                    "Another question has this number, so its key in the answer list is unclear. "
                    "Renumber them."
                )
        used[number] += 1
    return orphans
