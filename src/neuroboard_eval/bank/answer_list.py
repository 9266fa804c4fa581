"""A list of keys by question number, at the end of a file or of each chapter."""

import re
from collections import Counter, defaultdict

from neuroboard_eval.bank.draft import Draft
from neuroboard_eval.bank.lines import Line

_HEADING = re.compile(
    r"(?:(?:correct )?answers?(?: keys?| sheet)?|keys?|solutions|respuestas|claves)"
    r"(?: (?:and|&|with) (?:explanations|rationales)| (?:to|for) [\w ]{1,30})?\s*(?::\s*(.*)|$)",
    re.I,
)
_PAIR = re.compile(r"Q?(\d{1,6})\s*[-–.):=]*\s*\(?([A-Ja-j])\b[.)]?[\s,;|]*")
_STARTS_WITH_KEY = re.compile(r"\(?[A-J](?:[.):]|\s*$|\s+[-–—(]|,|\s+(?:and|or) [A-J]\b)")


def pairs(text: str) -> list[tuple[int, str]]:
    """The keys on a line that holds nothing else, such as `1. B  2. D`."""
    found, at = [], 0
    text = text.lstrip("| ")
    while pair := _PAIR.match(text, at):
        found.append((int(pair[1]), pair[2]))
        at = pair.end()
    return found if at == len(text) else []


def heading_of_keys(line: Line) -> str | None:
    """What follows the words `Answer key`, if the line opens such a list."""
    found = _HEADING.fullmatch(line.text)
    if found is None or (found[1] and not pairs(found[1])):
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
        else line.rest
        if _STARTS_WITH_KEY.match(line.rest)
        else None
    )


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
