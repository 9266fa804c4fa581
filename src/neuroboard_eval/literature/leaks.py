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

_OPENING = r"^[#*|( ]*(?:(?:Question|Answer|Q|A)[. ]*)?"
_NUMBER = re.compile(_OPENING + r"((?:\d{1,2}[.-])?\d{1,4})(?:[.):*]+(?!\d)|$| (?=[A-Z|]))", re.M)
_CHAPTER = re.compile(
    r"^(?:#+ |(?:Chapter|CHAPTER) \d)"
    r"(?!.*(?i:answer|explan|rationale|discussion|solution|comment|correct|key|option|choice))",
    re.M,
)
_KEY = (
    r"(?<![\w.]){number}[\s.):|*–—-]+(?:"
    r"(?i:(?:the )?(?:correct )?(?:answer|ans)\b)|\(?[A-Ja-j](?:[.):,*]| ?[–—|]| -|$| \d+[.):])"
    r"|[B-J] )|(?i:answer)(?: to)?(?: [Qq]uestion)? {number}\b"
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
            nearest = min(numbers, key=lambda found: abs(found.end() - start), default=None)
            number = nearest[1] if nearest else None
            passage, offset = stretch.locate(start)
            self._hold(passage, offset, end - start, number)
            if number:
                self._hold_key(passage, offset, number)

    def _hold(self, at: int, start: int, length: int, number: str | None) -> None:
        """Hold back a question or key and what follows it, as far as the next one."""
        stretch = _Stretch(self._passages, at, after=length + _LONG_EXPLANATION)
        text, end = stretch.text, start + length
        stop, previous = end + _EXPLANATION, None
        for found in _NUMBER.finditer(text, start + length // 2 + 1) if number else ():
            # In a list within the explanation, the same figure follows its own predecessor.
            in_list = previous and found[1] == _next(previous[1]) and not _is_key(previous)
            page_number = found[0].isdigit()
            if number and found[1] == _next(number) and not in_list and not page_number:
                stop = found.start()
                break
            previous = found
        if chapter := _CHAPTER.search(text, start + length // 2 + 1, stop):
            stop = chapter.start()
        self.held.update(range(at, stretch.locate(stop - 1)[0] + 1))

    def _hold_key(self, at: int, start: int, number: str) -> None:
        """Many review books print the answers together, after a chapter's questions."""
        key = _key_pattern(number)
        for later in _rest_of_file(self._passages, at):
            text = self._passages[later].text
            if number in text and (found := key.search(text, start if later == at else 0)):
                self._hold(later, found.start(), len(found[0]), number)
                return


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


def _is_key(number: re.Match[str]) -> bool:
    return bool(_key_pattern(number[1]).match(number.string, number.start(1)))


def _key_pattern(number: str) -> re.Pattern[str]:
    return re.compile(_KEY.format(number=re.escape(number)), re.M)


def _next(number: str) -> str:
    return re.sub(r"\d+$", lambda found: str(int(found[0]) + 1), number)
