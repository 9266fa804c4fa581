"""A reply's lines, each read only when a rule asks for it."""

import re
from collections.abc import Iterator

from neuroboard_eval.answers.claims import Claim, claims_in
from neuroboard_eval.answers.mentions import LETTER_MARK, MARK, Options, Sentence, option_of
from neuroboard_eval.answers.text import lines_of

_LISTED = re.compile(rf"{LETTER_MARK}|{MARK}(?:$|\.|:| -)")


class Reply:
    """The lines of a reply to one question."""

    def __init__(self, text: str, options: Options, truncated: bool) -> None:
        self.text = text
        self.options = options
        self.truncated = truncated
        self.lines = lines_of(text)
        self._sentences: dict[str, list[Sentence]] = {}
        self._claims: dict[Sentence, list[Claim]] = {}

    def sentences(self, number: int) -> list[Sentence]:
        """The sentences of a line. There are none past the last line."""
        line = self.lines[number] if number < len(self.lines) else ""
        if line not in self._sentences:
            self._sentences[line] = self.options.sentences(line)
        return self._sentences[line]

    def claims(self, sentence: Sentence) -> list[Claim]:
        """The claims of a sentence."""
        if sentence not in self._claims:
            self._claims[sentence] = claims_in(sentence)
        return self._claims[sentence]

    def listed(self, number: int) -> int | None:
        """The option that heads a line, as in a list of the options."""
        sentences = self.sentences(number)
        heading = _LISTED.match(sentences[0].shape) if sentences else None
        return option_of(heading[0][0]) if heading else None

    def starts_list(self, number: int) -> bool:
        """Whether this line and the next are headed by different options."""
        first = self.listed(number)
        return first is not None and self.listed(number + 1) not in (None, first)

    def joined(self, number: int) -> list[Sentence]:
        """A line's sentences. One that ends in "is" or a colon runs on into the next line."""
        sentences = self.sentences(number)
        if sentences and sentences[-1].shape.endswith((":", " is", " be", "answer")):
            following = self.sentences(number + 1)
            if following and not self.starts_list(number + 1):
                last, first = sentences[-1], following[0]
                whole = Sentence(f"{last.text} {first.text}", f"{last.shape} {first.shape}")
                return [*sentences[:-1], whole]
        return sentences

    def __iter__(self) -> Iterator[tuple[Sentence, Claim]]:
        """Every claim with its sentence, in order."""
        for number in range(len(self.lines)):
            for sentence in self.joined(number):
                for claim in self.claims(sentence):
                    yield sentence, claim
