"""Filling a draft from the lines of its question."""

import re
from itertools import takewhile

from neuroboard_eval.bank.blocks import Block
from neuroboard_eval.bank.choices import lettered_run
from neuroboard_eval.bank.draft import PICTURED_OPTIONS, Draft
from neuroboard_eval.bank.lines import Line

SHARED = re.compile(
    r"\b(?:questions|items) (\d+) ?(?:[-–]|to|and|through|&) ?(\d+)\b[^.:]*[.:]?\s*", re.I
)
"""Opens a case that several questions share."""


def take_options(block: Block, draft: Draft) -> None:
    texts: dict[int, str] = {}
    letter = 0
    while block.options and block.tail and _wraps(block.options[-1], block.tail[0]):
        block.options.append(block.tail.pop(0))
    if sum(line.letter is not None and bool(line.pictures) for line in block.options) > 1:
        draft.errors.append(PICTURED_OPTIONS)
    for line in block.options:
        take_pictures(line, draft)
        if line.letter is None:
            texts[letter] = f"{texts[letter]} {line.text}".strip()
        elif line.letter in texts:
            draft.errors.append(
                f"Two options are lettered {chr(ord('A') + line.letter)}. Reletter them."
            )
        else:
            letter, texts[line.letter] = line.letter, line.rest
    draft.options = [texts.get(index, "") for index in range(max(texts, default=-1) + 1)]
    # Several options may share a line.
    if len(texts) < 4 and block.options:
        whole = " ".join(line.text for line in block.options)
        if (run := lettered_run(whole)) and not run[0] and len(run[1]) > len(texts):
            draft.options = run[1]


def _wraps(above: Line, line: Line) -> bool:
    is_plain = not (
        line.field_name or line.is_heading or line.number or SHARED.search(line.text[:200])
    )
    return line.may_wrap and is_plain and (len(above.text) > 55 or line.text[:1].islower())


def stray_option(tail: list[Line], draft: Draft) -> Line | None:
    """The first of some lettered lines that neither are options nor explain this question's."""
    unlabelled = takewhile(lambda line: line.field_name != "explanation", tail)
    lettered = [line for line in unlabelled if line.letter is not None and not line.is_heading]
    text = " ".join(line.rest for line in lettered).casefold()
    if len(lettered) < 2 or re.search(r"correct|wrong|false|\bnot\b", text):
        return None
    return None if any(option[:6].casefold() in text for option in draft.options) else lettered[0]


def take_pictures(line: Line, draft: Draft) -> None:
    draft.pictures += [picture for picture in line.pictures if not isinstance(picture, str)]
    draft.errors += [fault for fault in line.pictures if isinstance(fault, str)]
    for name in line.image_names:
        draft.fields["image"] = f"{draft.fields.get('image', '')}\n{name}".strip()


def take_field(line: Line, draft: Draft) -> None:
    if line.field_name == "image":
        take_pictures(Line(line.at, "", image_names=[line.rest]), draft)
    elif line.field_name != "answer":
        draft.fields[str(line.field_name)] = line.rest
    elif line.rest:
        key, *remark = re.split(
            r"(?i)\s+(?:explanation|rationale):\s*|(?<=^[A-J]),? (?=because|since|as )",
            line.rest,
            maxsplit=1,
        )
        draft.keys["answer" if "answer" not in draft.keys else "second answer"] = key
        draft.fields.update(("explanation", text) for text in remark)
