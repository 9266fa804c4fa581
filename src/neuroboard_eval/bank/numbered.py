"""Questions typed one after another, with lettered options and an answer line or a list of keys."""

import re
from collections.abc import Iterable
from itertools import pairwise

from neuroboard_eval.bank.answer_list import assign_keys, heading_of_keys, listed_keys
from neuroboard_eval.bank.block_text import (
    SHARED,
    stray_option,
    take_field,
    take_options,
    take_pictures,
)
from neuroboard_eval.bank.blocks import Block, KeyList, cut
from neuroboard_eval.bank.draft import Draft, Problem, Reading, quoted
from neuroboard_eval.bank.lines import Line

_CASE = re.compile(
    r"(?:case|vignette|scenario) ?\d*(?:[.:]|$)|an? \d+[- ]\w+[- ]old\b"
    r"|.{0,40}\bnext \w+ questions\b",
    re.I,
)
_LAYOUT = 'Type each question as "1. ...", its options as "A. ..." and its key as "Answer: B".'


def read_numbered(lines: Iterable[Line], unit: str) -> Reading:
    """`unit` is what a line is called in messages."""
    reader = _Reader(unit)
    for piece in cut(list(lines)):
        if isinstance(piece, KeyList):
            reader.key_list(piece.lines)
        else:
            reader.block(piece)
    return reader.finish()


class _Reader:
    def __init__(self, unit: str) -> None:
        self.unit = unit
        self.reading = Reading()
        self.numbered: list[tuple[int, Draft]] = []
        self.keyed = 0  # how many of those an answer list has covered
        self.heading = ""
        self.topic: str | None = None  # set where topics stand above their questions, not below
        self.shared: tuple[range, list[Line]] = (range(0), [])
        self.loose_case: Line | None = None
        self.last_tail: list[Line] = []

    def block(self, block: Block) -> None:
        draft = Draft("")
        skipped = range(self.numbered[-1][0] + 1 if self.numbered else 1, block.number or 0)
        for line in self.last_tail:
            if (line.number or 0) in skipped:
                self._lost(line)
        self.last_tail = block.tail
        if lines := block.stem or block.options:
            place = f"{self.unit} {lines[0].at}"
            draft.place = place if block.number is None else f"question {block.number} ({place})"
            self.reading.drafts.append(draft)
            self._stem(block, draft)
            take_options(block, draft)
        self._tail(block.tail, draft)
        if stray := stray_option(block.tail, draft):
            self._lost(stray)

    def _stem(self, block: Block, draft: Draft) -> None:
        shared = self.shared[1] if block.number in self.shared[0] else []
        for line in (*shared, *block.stem):
            take_pictures(line, draft)
            # In a stem, "Reference" or "Discussion" may open a line of the vignette.
            if line.field_name and not re.match("(?i)reference|discussion|feedback", line.text):
                take_field(line, draft)
            elif (
                text := line.rest
                if block.number is not None and line is block.stem[0]
                else line.text
            ):
                draft.stem += ("\n\n" if line.is_spaced else "\n") + text
        draft.stem = draft.stem.strip()
        if self.topic:
            draft.fields.setdefault("subspecialty", self.topic)
        if self.heading:
            draft.labels["heading"] = self.heading
        if block.number is not None:
            self.numbered.append((block.number, draft))
        if block.is_unsure or block.has_loose_letters():
            draft.errors.append(
                "It is unclear where this question starts or ends. Give each question its number "
                "and its answer line."
            )
        if self.loose_case:
            draft.errors.append(
                f"The case above it, {quoted(self.loose_case.text)}, belongs to no question. Put "
                "it after "
                'the number, or under a line such as "Questions 4-6 refer to this case."'
            )
            self.loose_case = None

    def _tail(self, lines: list[Line], draft: Draft) -> None:
        is_explaining = is_answered = False
        explanation: list[str] = []
        for index, line in enumerate(lines):
            previous = lines[index - 1] if index else line
            answer_follows = any(
                later.field_name == "answer" for later in lines[index + 1 : index + 12]
            )
            if (
                (shared := SHARED.search(line.text[:200]))
                and 0 < int(shared[2]) - int(shared[1]) < 10
                and not line.field_name
            ):
                case = [
                    Line(line.at, line.text[shared.end() :], pictures=line.pictures),
                    *lines[index + 1 :],
                ]
                self.shared = (range(int(shared[1]), int(shared[2]) + 1), case)
                break
            opens_answer = line.field_name in ("answer", "explanation")
            if draft.place and not (is_answered or is_explaining or opens_answer):
                take_pictures(line, draft)
            elif line.pictures or line.image_names:
                message = (
                    "A picture outside a question's stem and options is not shown to models. If "
                    "it should be, move it there."
                )
                self.reading.warnings.append(Problem(f"{self.unit} {line.at}", message))
            if line.field_name == "explanation":
                is_explaining = True
                explanation.append(line.rest)
            elif line.field_name == "subspecialty" and (self.topic or not self.reading.drafts):
                self.topic = line.rest
            elif line.field_name and draft.place:
                is_answered |= line.field_name == "answer"
                take_field(line, draft)
            elif previous.field_name == "answer" and not previous.rest and line is not previous:
                draft.keys["answer"] = line.text
            elif (
                _CASE.match(line.text)
                and not line.may_wrap
                and not (previous.field_name == "explanation" and not previous.rest)
            ):
                self.loose_case = self.loose_case or line
            elif line.is_heading or (
                line is lines[-1] and line.is_title and (previous.rest or not previous.field_name)
            ):
                self.heading = line.text
            elif line.field_name == "answer" or (
                line.text.endswith("?") and (answer_follows or not is_explaining)
            ):
                self._lost(line)
                if answer_follows:
                    break
            elif line.text and draft.place and not is_answered and answer_follows:
                draft.errors.append(
                    f"The line {quoted(line.text)} is neither an option nor the answer. Letter "
                    "it, or move it."
                )
            else:
                explanation.append(line.text)
        if text := "\n".join(filter(None, explanation)):
            draft.fields["explanation"] = text

    def _lost(self, line: Line) -> None:
        message = (
            f"{quoted(line.text)} looks like part of a question that could not be read. {_LAYOUT}"
        )
        self.reading.drafts.append(Draft(f"{self.unit} {line.at}", errors=[message]))

    def key_list(self, lines: list[Line]) -> None:
        questions, self.keyed = self.numbered[self.keyed :], len(self.numbered)
        keys = listed_keys(lines, [number for number, _ in questions])
        placed = [(number, key, f"{self.unit} {line.at}") for number, key, line in keys]
        self.reading.drafts += assign_keys(questions, placed)
        for line in lines:
            if line.is_heading and heading_of_keys(line) is None:
                self.heading = line.text
            elif line.text.endswith("?") and line.number is None and not line.field_name:
                self._lost(line)

    def finish(self) -> Reading:
        reading = self.reading
        if self.loose_case:
            self._lost(self.loose_case)
        if not reading.drafts:
            reading.errors.append(Problem("", f"No question was found. {_LAYOUT}"))
        numbers = [number for number, _ in self.numbered]
        if len(set(numbers)) == len(numbers):
            for number, draft in self.numbered:
                draft.fields["id"] = str(number)
        else:
            reading.notes.append("Some numbers are used twice, so ids are positions from 1")
        for (before, _), (number, draft) in pairwise(self.numbered):
            if number not in (1, before + 1):
                draft.warnings.append(f"It follows question {before}. Check that none is missing.")
        return reading
