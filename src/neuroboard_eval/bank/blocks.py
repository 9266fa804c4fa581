"""Cutting a document's lines into questions.

A numbered or lettered line may open a question or an option, or only be an item of a list inside
a stem or an explanation. What follows it decides.
"""

import re
from dataclasses import dataclass, field

from neuroboard_eval.bank.answer_list import heading_of_keys, key_entry, pairs
from neuroboard_eval.bank.choices import lettered_run
from neuroboard_eval.bank.lines import Line

_LOOK_AHEAD = 80


@dataclass
class Block:
    """The lines of one question. The first block is what comes before any question."""

    number: int | None = None
    stem: list[Line] = field(default_factory=list)
    options: list[Line] = field(default_factory=list)
    """From option A to the last option, with any lines between."""
    tail: list[Line] = field(default_factory=list)
    """The answer, the explanation, and whatever else precedes the next question."""
    is_unsure: bool = False
    """Whether the start of an unnumbered stem could be the end of the explanation above."""


@dataclass
class KeyList:
    lines: list[Line] = field(default_factory=list)


def cut(lines: list[Line]) -> list[Block | KeyList]:
    pieces: list[Block | KeyList] = [Block()]
    last_number = inner = 0  # of the last question, and of the list now running inside it
    for index, line in enumerate(lines):
        piece, ahead = pieces[-1], _Ahead(lines, index)
        in_stem = (
            isinstance(piece, Block) and bool(piece.stem) and not (piece.options or piece.tail)
        )
        if not in_stem and isinstance(piece, Block) and len(pieces) > 1 and ahead.opens_keys():
            pieces.append(KeyList([line]))
        elif line.number is not None and _opens_question(ahead, piece, in_stem, last_number, inner):
            pieces.append(Block(line.number, [line]))
            last_number, inner = line.number, 0
        elif isinstance(piece, KeyList):
            piece.lines.append(line)
        elif in_stem:
            inner = line.number or inner
            if ahead.opens_options():
                piece.options.append(line)
            elif line.field_name == "answer" and not _Ahead(lines, index + 1).opens_options():
                piece.tail.append(line)
            else:
                piece.stem.append(line)
        elif ahead.opens_options() and _is_unnumbered_question(piece, ahead):
            pieces.append(_unnumbered(piece, line, is_first=len(pieces) == 1))
        elif (
            piece.options
            and line.letter
            and not any(other.field_name for other in piece.tail)
            and len(piece.tail) < 10
        ):
            piece.options += [*piece.tail, line]
            piece.tail, inner = [], 0
        else:
            piece.tail.append(line)
            inner = line.number or (0 if line.field_name == "answer" else inner)
    return pieces


@dataclass
class _Ahead:
    """What a line turns out to be, given the lines after it."""

    lines: list[Line]
    index: int

    def following(self) -> range:
        return range(self.index + 1, min(len(self.lines), self.index + _LOOK_AHEAD))

    def opens_options(self) -> bool:
        """Option A, with a later letter next. A stem's line may start with `A. fumigatus`."""
        if self.index >= len(self.lines) or self.lines[self.index].letter != 0:
            return False
        for line in (self.lines[at] for at in self.following()):
            if line.letter is not None or line.number is not None or line.field_name:
                if line.letter:
                    return True
                break
        return lettered_run(self.lines[self.index].text) is not None

    def opens_keys(self) -> bool:
        line = self.lines[self.index]
        if (rest := heading_of_keys(line)) is not None:
            below = [self.lines[at] for at in self.following()[:3]]
            is_bare_answer = line.field_name == "answer" and not (below and below[0].number)
            return bool(rest) or any(
                pairs(other.text) or (other.number and not is_bare_answer) for other in below
            )
        is_entry = bool(pairs(line.text)) or (line.number == 1 and key_entry(line) is not None)
        return is_entry and not self.reaches_options()

    def reaches_options(self) -> bool:
        """Whether options come before any answer, or any number but those of a list from 1."""
        inner = 0
        for at in self.following():
            line = self.lines[at]
            if line.number is not None:
                if line.number != inner + 1:
                    return False
                inner += 1
            elif line.field_name == "answer":
                stem = "\n".join(above.text for above in self.lines[self.index : at])
                return _Ahead(self.lines, at + 1).opens_options() or lettered_run(stem) is not None
            elif _Ahead(self.lines, at).opens_options():
                return inner != 1  # a lone 1 is the first question, not a list
        return False

    def reaches_answer(self) -> bool:
        for line in (self.lines[at] for at in self.following()):
            if line.field_name == "answer" or line.number is not None or line.letter == 0:
                return line.field_name == "answer"
        return False


def _opens_question(
    ahead: _Ahead, piece: Block | KeyList, in_stem: bool, last: int, inner: int
) -> bool:
    line = ahead.lines[ahead.index]
    is_next, continues_list = line.number == last + 1, line.number == inner + 1
    if isinstance(piece, KeyList):
        return (
            key_entry(line) is None
            and ahead.reaches_options()
            and bool(line.rest or is_next or ahead.reaches_answer() or line.number == 1)
        )
    if line.text[0].isalpha():  # "Question 12" is no list item
        return True
    if in_stem:
        return is_next and not continues_list
    if continues_list and inner and not is_next:
        return False
    if ahead.reaches_options() or ahead.reaches_answer() and not (continues_list and inner):
        return True
    return "?" in line.text or (is_next and last > 0 and not continues_list)


def _is_unnumbered_question(above: Block, ahead: _Ahead) -> bool:
    """Or else these lettered lines are an explanation that goes through the options."""
    if not any(line.field_name for line in above.tail) or ahead.reaches_answer():
        return True
    last = above.tail[-1]
    is_explaining = any(line.field_name == "explanation" for line in above.tail)
    return last.field_name is None and (
        last.text.endswith("?") and "wrong" not in last.text or not (is_explaining or above.number)
    )


def _unnumbered(above: Block, option: Line, is_first: bool) -> Block:
    """Takes the stem from the end of the block above."""
    tail = above.tail
    start = max(
        (at + 1 for at, line in enumerate(tail) if line.field_name or line.is_heading), default=0
    )
    paragraphs = [at for at in range(start, len(tail)) if not tail[at].may_wrap]
    is_explaining = any(line.field_name == "explanation" for line in tail)
    if paragraphs and (is_explaining or any(tail[at].is_spaced for at in paragraphs)):
        start = paragraphs[0]
    if is_first:
        while start + 1 in paragraphs and re.fullmatch(
            r"(?:\S+ ){0,9}\S*[^\s.?:]", tail[start].text
        ):
            start += 1  # a title
    later = [at for at in paragraphs if at > start]
    is_unsure = (
        is_explaining
        and not tail[start - 1].is_heading
        and (bool(later) or not paragraphs and len(tail) > start + 1)
    )
    above.tail, stem = tail[:start], tail[start:]
    return Block(None, stem, [option], is_unsure=is_unsure)
