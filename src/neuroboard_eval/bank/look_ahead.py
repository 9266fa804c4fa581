"""What a numbered or lettered line turns out to be, given the lines after it."""

from dataclasses import dataclass

from neuroboard_eval.bank.answer_list import heading_of_keys, key_entry, pairs
from neuroboard_eval.bank.choices import lettered_run
from neuroboard_eval.bank.lines import Line

_LOOK_AHEAD = 80


@dataclass
class Ahead:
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
                return Ahead(self.lines, at + 1).opens_options() or lettered_run(stem) is not None
            elif Ahead(self.lines, at).opens_options():
                return inner != 1  # a lone 1 is the first question, not a list
        return False

    def reaches_answer(self) -> bool:
        for line in (self.lines[at] for at in self.following()):
            if line.field_name == "answer" or line.number is not None or line.letter == 0:
                return line.field_name == "answer"
        return False
