"""Cutting a document's lines into questions.

A numbered or lettered line may open a question or an option, or only be an item of a list inside
a stem or an explanation. What follows it decides.
"""

import re
from dataclasses import dataclass, field

from neuroboard_eval.bank.answer_list import key_entry
from neuroboard_eval.bank.lines import Line
from neuroboard_eval.bank.look_ahead import Ahead

_NEAR = 50
"""Lines. Searching no further keeps the time linear in a file of any shape."""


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
    """Whether the border with the question above or below could as well lie elsewhere."""

    def has_loose_letters(self) -> bool:
        """Whether lettered lines in the stem may be what is left of another question's options."""
        letters = {line.letter for line in self.stem} - {None}
        if self.number is None:
            return len(letters) > 1
        return {1, 2} <= letters and 0 not in letters

    def is_open(self) -> bool:
        """Whether it has lettered lines, but has neither asked nor answered anything yet."""
        asked = any("?" in line.text for line in self.stem)
        return bool(self.options) and not asked and not any(line.field_name for line in self.tail)


@dataclass
class KeyList:
    lines: list[Line] = field(default_factory=list)


def cut(lines: list[Line]) -> list[Block | KeyList]:
    pieces: list[Block | KeyList] = [Block()]
    last_number = inner = 0  # of the last question, and of the list now running inside it
    for index, line in enumerate(lines):
        piece, ahead = pieces[-1], Ahead(lines, index)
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
            elif line.field_name == "answer" and not Ahead(lines, index + 1).opens_options():
                piece.tail.append(line)
            else:
                piece.stem.append(line)
        elif ahead.opens_options() and piece.is_open() and _differ(piece.options[0], line):
            piece.stem += piece.options + piece.tail  # those were a lettered list in the stem
            piece.options, piece.tail = [line], []
        elif ahead.opens_options() and _is_unnumbered_question(piece, ahead):
            pieces.append(_unnumbered(piece, line, is_first=len(pieces) == 1))
        elif (
            piece.options
            and line.letter
            and not line.is_heading
            and len(piece.tail) < 10
            and not any(other.field_name for other in piece.tail)
        ):
            piece.options += [*piece.tail, line]
            piece.tail, inner = [], 0
        else:
            piece.tail.append(line)
            inner = line.number or (0 if line.field_name == "answer" else inner)
    return pieces


def _opens_question(
    ahead: Ahead, piece: Block | KeyList, in_stem: bool, last: int, inner: int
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
    is_first = not piece.options and not any(
        above.number is None and above.text.endswith((":", "?")) for above in piece.tail[-_NEAR:]
    )
    if continues_list and inner and not is_first and not (is_next and _is_real(ahead, piece)):
        return False
    is_aiken = piece.number is None and piece.options and piece.tail
    if is_aiken and not piece.tail[-1].field_name and not line.is_spaced:
        return False  # a number inside an unnumbered stem
    if ahead.reaches_options() or ahead.reaches_answer() and not (continues_list and inner):
        return True
    return "?" in line.text or (is_next and last > 0 and not continues_list)


def _differ(one: Line, other: Line) -> bool:
    return one.mark.strip() != other.mark.strip()


def _is_real(ahead: Ahead, above: Block) -> bool:
    """Whether a line that could end an explanation's list asks or is answered like a question."""
    if not any(line.field_name == "answer" for line in above.tail[:_NEAR]):
        return True
    for line in (ahead.lines[at] for at in (ahead.index, *ahead.following())):
        if line.number is not None and line is not ahead.lines[ahead.index]:
            break
        if "?" in line.text or line.field_name == "answer":
            return True
    return False


def _is_unnumbered_question(above: Block, ahead: Ahead) -> bool:
    """Or else these lettered lines are an explanation that goes through the options."""
    if not any(line.field_name for line in above.tail) or ahead.reaches_answer():
        return True
    last = above.tail[-1]
    is_explaining = any(line.field_name == "explanation" for line in above.tail[:_NEAR])
    if last.field_name is None and last.text.endswith("?") and "wrong" not in last.text:
        return True
    return last.field_name is None and not is_explaining and above.number is None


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
    if above.is_open():
        is_unsure = above.is_unsure = True
    above.tail, stem = tail[:start], tail[start:]
    return Block(None, stem, [option], is_unsure=is_unsure)
