"""Which option a key means. A number is read only where the whole file settles how."""

import re
from collections import defaultdict
from dataclasses import dataclass, field

from neuroboard_eval.bank.choices import MARKED
from neuroboard_eval.bank.draft import Draft, Problem, Reading, quoted
from neuroboard_eval.bank.key_meanings import LETTER_KEY, meanings_of
from neuroboard_eval.bank.options import KEY_STYLES, KeyStyle

_MEANS = {
    "letter": "letters",
    "text": "the options' text",
    "from0": "positions counted from 0",
    "from1": "positions counted from 1",
}


@dataclass
class _Column:
    """One column's keys, resolved."""

    answers: dict[int, int | str] = field(default_factory=dict)
    """By the draft's index: the option, or what is wrong."""
    style: str = ""
    doubt: Problem | None = None

    def share_read(self) -> float:
        read = sum(isinstance(answer, int) for answer in self.answers.values())
        return 0 if self.doubt else read / len(self.answers)


def resolve_keys(reading: Reading, style: KeyStyle | None) -> None:
    """Sets each draft's answer, or gives it an error."""
    drafts = reading.drafts
    keyed: dict[str, list[int]] = defaultdict(list)
    for index, draft in enumerate(drafts):
        for name in draft.keys if len(draft.options) > 1 else ():
            keyed[name].append(index)
    columns = {name: _resolve(drafts, name, rows, style) for name, rows in keyed.items()}
    # Beside a column that works, one that mostly does not is something else, like an explanation.
    sound = {name for name, column in columns.items() if column.share_read() > 0.5}
    used = set()
    for index, draft in enumerate(drafts):
        if len(draft.options) < 2 or draft.answer is not None:
            continue
        names = [name for name in draft.keys if name in sound] or list(draft.keys)[:1]
        used.update(names)
        answers = {columns[name].answers[index] for name in names if not columns[name].doubt}
        chosen = {answer for answer in answers if isinstance(answer, int)}
        if not names:
            draft.errors.append("There is no key. Give the letter of the correct option.")
        elif len(chosen) > 1:
            letters = " and ".join(sorted(chr(ord("A") + answer) for answer in chosen))
            draft.errors.append(f"The key is given twice, as {letters}. Make the two agree.")
        elif answers != chosen:
            draft.errors += sorted(answer for answer in answers if isinstance(answer, str))
        elif chosen:
            draft.answer = chosen.pop()
    for column in (column for name, column in columns.items() if name in used):
        if column.doubt:
            reading.errors.append(column.doubt)
        elif column.style and (note := f"Keys are {column.style}") not in reading.notes:
            reading.notes.append(note)


def _resolve(drafts: list[Draft], name: str, rows: list[int], told: KeyStyle | None) -> _Column:
    meanings = {row: meanings_of(drafts[row].keys[name], drafts[row].options) for row in rows}
    for row in rows:
        if (first := drafts[row].first_number) is not None and not told:
            meanings[row].pop("from0" if first else "from1", None)
    # A row whose options are already wrong says nothing about how the others are keyed.
    sound = {row: found for row, found in meanings.items() if found and not drafts[row].errors}
    fitting = list(sound.values())
    column = _Column()
    if name == MARKED:
        styles: list[KeyStyle] = ["letter"]
    elif told:
        styles = [told]
    elif styles := [style for style in KEY_STYLES if all(style in found for found in fitting)]:
        if unsure := [row for row, m in sound.items() if len({m.get(s) for s in styles}) > 1]:
            column.doubt = Problem(_places(drafts, unsure), f"The keys {_either(styles)}")
    else:
        styles = [style for style in KEY_STYLES if any([*found] == [style] for found in fitting)]
        if 2 * sum(not {"letter", "text"} & set(found) for found in fitting) <= len(fitting):
            styles = [style for style in styles if style in ("letter", "text")]  # a stray number
        elif ("from0" in styles) == ("from1" in styles):
            odd = [row for row, found in sound.items() if [*found] in (["from0"], ["from1"])]
            message = "Some keys fit only counting from 0, and some only counting from 1. They "
            message = (message if odd else "The keys ") + _either(["from0", "from1"])
            column.doubt = Problem(_places(drafts, odd or rows), message)
    column.style = " or ".join(_MEANS[style] for style in styles) if fitting else ""
    for row, found in meanings.items():
        fits = {style: found[style] for style in styles if style in found}
        if not fits and not told and {"letter", "text"} & set(found):
            fits = found
        if len(set(fits.values())) == 1:
            column.answers[row] = next(iter(fits.values()))
        else:
            column.answers[row] = _fault(drafts[row], name, list(fits or found), told)
    return column


def _fault(draft: Draft, name: str, styles: list[KeyStyle], told: KeyStyle | None) -> str:
    key, last = draft.keys[name], chr(ord("A") + len(draft.options) - 1)
    if told and styles:
        return f"The key {quoted(key)} does not fit the setting keys={told}. Correct one of them."
    if len(styles) > 1:
        return f"The key {quoted(key)} is unclear. Give its letter. Or, the keys {_either(styles)}"
    if re.fullmatch(r"(?i)\W*[a-j](?:\W*(?:(?:and|or)\W+)?[a-j]){1,4}\W*", key[:60]):
        return f"The key {quoted(key)} names several options. Keep the one best answer."
    if (lettered := LETTER_KEY.fullmatch(key)) and lettered[2] and lettered[1].upper() <= last:
        return f"The letter and the text of the key {quoted(key)} disagree. Give one letter."
    return f"The key {quoted(key)} is none of the options. Give a letter from A to {last}."


def _either(styles: list[KeyStyle]) -> str:
    meanings = " or ".join(_MEANS[style] for style in styles)
    flags = " or ".join(f"--keys {style}" for style in styles)
    return (
        f"could be {meanings}. Say which with the setting keys: {flags} (in a task, -T keys=...)."
    )


def _places(drafts: list[Draft], rows: list[int]) -> str:
    more = f" and {len(rows) - 8:,} more" * (len(rows) > 8)
    return ", ".join(drafts[row].place for row in rows[:8]) + more
