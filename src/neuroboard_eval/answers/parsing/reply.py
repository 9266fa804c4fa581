"""A reply's lines and sentences, each read only when a rule asks for it."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from neuroboard_eval.answers.parsing import phrases
from neuroboard_eval.answers.parsing.claims import Claim, claims_in
from neuroboard_eval.answers.parsing.letters import mark_letters
from neuroboard_eval.answers.parsing.marks import LETTER_MARK, MARK, PAD, Sentence, option_of
from neuroboard_eval.answers.parsing.options import Options
from neuroboard_eval.answers.parsing.text import lines_of, without_bullet

_SENTENCE_END = re.compile(r"[.!?](?<!\bvs\.)(?<!\be\.g\.)(?<!\bi\.e\.)[\"')]* +(?![a-z])")
_HEADING = re.compile(rf"{LETTER_MARK}|{MARK}(?:$|[.:]| [-—])")
_ONLY_MENTION = re.compile(rf"[^\w\ue000-\ue1ff]*{MARK}[^\w?]*")
_RUNS_ON = re.compile(r"(?::| is| be|^(?:\w+ )?answer)$")
_DANGLING = re.compile(
    r"(?:[,:(=-]|\b(?:the|a|an|of|to|in|is|are|be|and|or|but|with|that|which|because|for|by))$"
)


class Finding(NamedTuple):
    """What a rule found. An option of UNCLEAR ends the search with no choice."""

    option: int
    sentence: Sentence
    line: int


class Reply:
    """The text of a reply to one question."""

    def __init__(self, text: str, options: Options) -> None:
        self.text = text
        self.options = options
        self.lines = lines_of(text)
        self._sentences: dict[str, list[Sentence]] = {}
        self._claims: dict[str, list[Claim]] = {}

    def sentences(self, line: int) -> list[Sentence]:
        """The sentences of a line. One that ends in "is" or a colon runs on into the next line."""
        sentences = self._split(line)
        if sentences and _RUNS_ON.search(sentences[-1].shape[-20:]):
            following = self._split(line + 1)
            if following and not self.starts_list(line + 1) and self.heading(line) is None:
                last, first = sentences[-1], following[0]
                link = " " if last.shape[-1] == ":" else ": "
                whole = Sentence(f"{last.text} {first.text}", last.shape + link + first.shape)
                return [*sentences[:-1], whole]
        return sentences

    def _split(self, line: int) -> list[Sentence]:
        written = self.lines[line] if 0 <= line < len(self.lines) else ""
        if written not in self._sentences:
            text = without_bullet(written)
            marked = mark_letters(self.options.mark(text), self.options)
            cuts = [0, *(end.end() for end in _SENTENCE_END.finditer(marked)), len(text)]
            self._sentences[written] = [
                Sentence(
                    text[start:end].strip(), marked[start:end].replace(PAD, "").strip().lower()
                )
                for start, end in pairwise(cuts)
                if start < end
            ]
        return self._sentences[written]

    def claims(self, sentence: Sentence) -> list[Claim]:
        """The claims of a sentence."""
        if sentence.shape not in self._claims:
            self._claims[sentence.shape] = claims_in(sentence.shape)
        return self._claims[sentence.shape]

    def after(self, finding: Finding) -> Iterator[tuple[int, Sentence]]:
        """The sentences that follow a finding, each with its line."""
        own = self.sentences(finding.line)
        for sentence in own[len(own) - own[::-1].index(finding.sentence) :]:
            yield finding.line, sentence
        for line in range(finding.line + 1, len(self.lines)):
            for sentence in self.sentences(line):
                yield line, sentence

    def opens_with(self, finding: Finding) -> bool:
        """Whether a finding lies in the first sentence."""
        return finding.line == 0 and finding.sentence == self.sentences(0)[0]

    def may_open(self, line: int) -> bool:
        """Whether a line could start with a mention."""
        if not 0 <= line < len(self.lines):
            return False
        written = self.lines[line]
        return written in self._sentences or self.options.may_open(without_bullet(written))

    def heading(self, line: int) -> int | None:
        """The option that heads a line, as in a walk through the options."""
        sentences = self._split(line) if self.may_open(line) else []
        heading = _HEADING.match(sentences[0].shape) if sentences else None
        return option_of(heading[0][0]) if heading else None

    @cached_property
    def headed_lines(self) -> int:
        """How many lines are headed by an option."""
        return sum(self.heading(line) is not None for line in range(len(self.lines)))

    def is_bare(self, line: int) -> bool:
        """Whether a line names options and says nothing else."""
        sentences = self._split(line) if self.may_open(line) else []
        return len(sentences) == 1 and _ONLY_MENTION.fullmatch(sentences[0].shape) is not None

    def starts_list(self, line: int) -> bool:
        """Whether this line and the next are entries in one list of the options."""
        first = self.heading(line)
        second = None if first is None else self.heading(line + 1)
        if first is None or second in (None, first):
            return False
        if self.is_bare(line) == self.is_bare(line + 1):
            return True
        return first == 0 and second == 1 and not self.is_bare(line)

    @cached_property
    def end_of_echo(self) -> int:
        """The line after the bare list of options, where the reply repeats it. Otherwise 0."""
        count = len(self.options)
        for line in range(len(self.lines) - count + 1):
            if all(self.heading(line + i) == i and self.is_bare(line + i) for i in range(count)):
                return line + count
        return 0

    @cached_property
    def declines(self) -> bool:
        """Whether the reply anywhere refuses, abstains or finds no option right."""
        shapes = {s.shape for line in range(len(self.lines)) for s in self._split(line)}
        patterns = (phrases.ABSTENTION, phrases.REFUSAL, phrases.NONE_FITS)
        return any(pattern.search(shape) for shape in shapes for pattern in patterns)

    @cached_property
    def stops_short(self) -> bool:
        """Whether the reply ends in the middle of a sentence."""
        last = len(self.lines) - 1
        *earlier, (_, shape) = self._split(last) or [Sentence("", ":" if self.lines else ".")]
        if _DANGLING.search(shape[-10:]):
            return True
        if self.is_bare(last):  # an entry that should have been judged, like the one before
            return self._is_next_entry(last)
        if not shape[-1:].isalpha():
            return False
        is_punctuated = bool(earlier) or any(line.endswith(".") for line in self.lines)
        return is_punctuated or shape.count(" ") >= 10

    @property
    def stops_in_doubt(self) -> bool:
        """Whether the reply was cut as it turned against what came before: "However, the"."""
        last = self._split(len(self.lines) - 1)[-1:]
        return self.stops_short and any(phrases.TURN.match(sentence.shape) for sentence in last)

    def _is_next_entry(self, line: int) -> bool:
        heading, previous = self.heading(line), self.heading(line - 1)
        return previous is not None and heading == previous + 1 and not self.is_bare(line - 1)
