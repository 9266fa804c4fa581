"""Which passages give a question away: its copies, and the answers that go with them."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate

from neuroboard_eval.literature.copies import Wanted
from neuroboard_eval.literature.model import Passage

_EXPLANATION = 2000
"""Characters held back after a question or its key, where nothing shows that the answer ends."""
_LONG_EXPLANATION = 6000
"""How far the next question's number is looked for."""

_OPENING = r"^[#*|( ]*(?:(?i:Question|Answer(?: to question)?|Q)[. ]*)?"
_NUMBER = re.compile(_OPENING + r"((?:\d{1,2}[.-])?\d{1,4})(?:[.):*]+(?!\d)|$| (?=[A-Z|(]))", re.M)
# Only Markdown and Word have headings. In a PDF, "Chapter 3" may be a running head.
_NEW_TOPIC = re.compile(
    r"^#+ (?!.*(?:answer|explan|rationale|discussion|solution|comment|correct|key|option|choice))",
    re.M | re.I,
)
_ANSWERS = re.compile(
    r"^.{0,30}\b(?:answers|answer key|explanations|solutions)\b.{0,20}$", re.M | re.I
)
_KEY = re.compile(
    r"[\s.:|*–—-]*(?:(?i:(?:the )?(?:correct )?ans(?:wer)?\b)"
    r"|\(?[A-Ja-j](?:[.):,*]| ?[–—|]| -|$)|[B-J] |A [A-Z][a-z])",
    re.M,
)


class Leaks:
    """The passages to hold back for one question, gathered as parts of the library are examined."""

    def __init__(self, passages: Sequence[Passage], stem: str, options: Sequence[str]) -> None:
        self.held: set[int] = set()
        self._passages = passages
        self._wanted = Wanted(stem, options)
        self._examined: set[int] = set()

    def examine(self, at: int) -> None:
        """Look for a copy in a passage, across its edges, or near enough before it."""
        if at in self._examined:
            return
        self._examined.add(at)
        reach = self._wanted.length + 300
        stretch = _Stretch(self._passages, at, before=reach + _EXPLANATION // 2, after=reach)
        for start, end in self._wanted.copies(stretch.text):
            # The number stands before the stem's opening words, which may not have matched.
            numbers = list(_NUMBER.finditer(stretch.text, max(start - 150, 0), start + 60))
            nearest = min(numbers, key=lambda n: (_is_page(n), abs(n.end() - start)), default=None)
            number = nearest[1] if nearest else None
            if nearest and not _is_page(nearest):
                start = min(start, nearest.start())
            passage, offset = stretch.locate(start)
            self._hold(passage, offset, end - start, number)
            if number:
                self._hold_key(passage, offset + 1, number)

    def _hold(self, at: int, start: int, length: int, number: str | None) -> None:
        """Hold back a question or key and what follows it, as far as the next one."""
        stretch = _Stretch(self._passages, at, after=length + _LONG_EXPLANATION)
        text, end = stretch.text, start + length
        stop, previous = end + _EXPLANATION, None
        for found in _NUMBER.finditer(text, start + length // 2 + 1) if number else ():
            # In a list within the explanation, the same figure follows its own predecessor.
            in_list = previous and found[1] == _next(previous[1]) and not _is_key(previous)
            if number and found[1] == _next(number) and not in_list and not _is_page(found):
                stop = found.start()
                break
            previous = found
        if heading := _NEW_TOPIC.search(text, start + length // 2 + 1, stop):
            stop = heading.start()
        self.held.update(range(at, stretch.locate(stop - 1)[0] + 1))

    def _hold_key(self, at: int, start: int, number: str) -> None:
        """Many review books print the answers together, after a chapter's questions."""
        among_answers = False
        for later in _rest_of_file(self._passages, at):
            text = self._passages[later].text
            for found in _NUMBER.finditer(text, start) if number in text else ():
                headed = among_answers or _ANSWERS.search(text, start, found.start())
                if found[1] == number and (headed or _is_key(found)):
                    self._hold(later, found.start(), len(found[0]), number)
                    return
            among_answers = among_answers or bool(_ANSWERS.search(text, start))
            start = 0


class _Stretch:
    """A passage with enough of its neighbours in the same file, as one text."""

    def __init__(
        self, passages: Sequence[Passage], at: int, before: int = 0, after: int = 0
    ) -> None:
        first = last = at
        file = passages[at].file
        while before > 0 and first > 0 and passages[first - 1].file == file:
            first -= 1
            before -= len(passages[first].text)
        while after > 0 and last + 1 < len(passages) and passages[last + 1].file == file:
            last += 1
            after -= len(passages[last].text)
        texts = [passage.text for passage in passages[first : last + 1]]
        self.text = "\n".join(texts)
        self._first = first
        self._starts = [0, *accumulate(len(text) + 1 for text in texts[:-1])]

    def locate(self, offset: int) -> tuple[int, int]:
        """The passage in which an offset of the text falls, and the offset within it."""
        piece = bisect_right(self._starts, offset) - 1
        return self._first + piece, offset - self._starts[piece]


def _rest_of_file(passages: Sequence[Passage], at: int) -> Iterator[int]:
    for later in range(at, len(passages)):
        if passages[later].file != passages[at].file:
            return
        yield later


def _is_page(number: re.Match[str]) -> bool:
    return number[0].isdigit()


def _is_key(number: re.Match[str]) -> bool:
    return "answer" in number[0].lower() or bool(_KEY.match(number.string, number.end()))


def _next(number: str) -> str:
    return re.sub(r"\d+$", lambda found: str(int(found[0]) + 1), number)
