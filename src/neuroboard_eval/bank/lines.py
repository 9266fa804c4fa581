"""A line of a Word, Markdown or plain-text bank, and what its first words make of it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from urllib.parse import unquote

from neuroboard_eval.bank.draft import clean
from neuroboard_eval.bank.images import Picture

_NUMBER = re.compile(
    r"(?:(?:Q|Question|Item|Pregunta)[.:]? ?(?:No\.? ?|#)?(\d{1,6})\b(?![-–]\d| (?:refers|and|to"
    r"|is|was)\b)\s*[.):–—-]?"
    r"|[(#]?(\d{1,6})(?:\.?\)|\.-?(?!\d)|:(?=\s)|\t|\s[-–](?=\s+\D)))\s*(.*)",
    re.I | re.S,
)
_OPTION = re.compile(
    r"([*✓✔✅]?)\s*(?:Option )?[(\[]?([A-Ka-k])(?:\.?[)\]]|\.-?(?![A-Za-z]\.)|:|\t"
    r"|\s[-–](?=\s))\s*(.*)",
    re.S,
)
_FIELD = re.compile(
    r"(?:(?P<answer>(?:the )?(?:(?:correct|best|right) (?:answer|option|choice|response)"
    r"|answer(?: key)?|ans|"
    r"respuesta(?: correcta)?|(?:key|correct|solution)(?=\W+[A-J]\b)))"
    r"(?: is)?(?:\s*[:=.–—-]+|(?<= is) |\s(?=\(?[A-J](?:[.)]|$)))"
    r"|(?:(?P<explanation>explanation|rationale|discussion|feedback|references?)"
    r"|(?P<subspecialty>topic|subspecialty|category|subject)|(?P<modality>modality)"
    r"|(?P<image>images?|figure|picture)(?=.*\.(?:png|jpe?g|gif|webp|bmp|tiff?|dcm)$))\s*(?::"
    r"|$))\s*(?P<rest>.*)",
    re.I | re.S,
)
# Options set in columns, and an answer typed after the last option, share a line.
_COLUMN_BREAK = re.compile(
    r"(?<=\S)(?:\t|  )\s*(?=\(?[A-Ja-j][.)]\s)|(?<=\S)\s+(?=(?:Answer|Ans|ANSWER): ?[A-J]\W*$)"
)
_MARKDOWN_IMAGE = re.compile(
    r"!\[[^\]\[]*\]\(<?([^()<>]*?)>?(?: \"[^\"]*\")?\)|<img [^<>]*?src=\"([^\"]*)\"[^<>]*>"
)


@dataclass(slots=True)
class Line:
    at: int
    """The line's or paragraph's number in the file."""
    text: str
    is_heading: bool = False
    is_spaced: bool = False
    """Whether an empty line is above it."""
    may_wrap: bool = False
    """Whether it could be the rest of the line above, as a new paragraph could not."""
    pictures: list[Picture | str] = field(default_factory=list)
    """Each pasted picture, or why it cannot be used."""
    image_names: list[str] = field(default_factory=list)
    is_bold: bool = False
    number: int | None = field(init=False, default=None)
    letter: int | None = field(init=False, default=None)
    field_name: str | None = field(init=False, default=None)
    rest: str = field(init=False, default="")
    """The text after the number, the letter or the field's name."""

    def __post_init__(self) -> None:
        if found := _NUMBER.match(self.text):
            self.number, self.rest = int(found[1] or found[2]), found[3]
        elif found := _OPTION.match(self.text):
            self.letter, self.rest = ord(found[2].upper()) - ord("A"), found[1] + found[3]
        elif found := _FIELD.match(self.text):
            self.rest = found["rest"]
            self.field_name = next(name for name, text in found.groupdict().items() if text)

    @property
    def is_title(self) -> bool:
        """Whether it looks like a heading that was typed without a heading's style."""
        is_plain = self.letter is None and self.number is None and not self.field_name
        is_short = re.fullmatch(r"(?=.*[^\W\d]{4})[^.?!]{4,60}", self.text) is not None
        return is_plain and is_short and (self.is_bold or self.text.isupper())

    @property
    def mark(self) -> str:
        """The number, letter or field's name as typed."""
        return self.text[: len(self.text) - len(self.rest)]


def split_columns(line: Line) -> list[Line]:
    if line.letter is None or not (pieces := _COLUMN_BREAK.split(line.rest))[1:]:
        return [line]
    first = replace(line, text=line.mark + pieces[0])
    return [first, *(Line(line.at, piece) for piece in pieces[1:])]


def text_lines(text: str, is_markdown: bool) -> Iterator[Line]:
    """The filled lines. Marks that lay out a line are dropped from plain text too."""
    if is_markdown:
        text = _without_comments(text)
    is_spaced = True
    for at, typed in enumerate(text.split("\n"), 1):
        shown = clean(typed.strip())
        if not shown or re.fullmatch(
            r"[-=_*~ ]{3,}|```\w*|</?details>|<summary>\w+</summary>", shown
        ):
            is_spaced = True
            continue
        names = [unquote(found[1] or found[2] or "") for found in _MARKDOWN_IMAGE.finditer(shown)]
        shown, is_heading = re.subn(
            r"^#{1,6} +", "", _MARKDOWN_IMAGE.sub("", shown) if names else shown
        )
        line = Line(
            at,
            _unmarked(shown, is_markdown),
            bool(is_heading),
            is_spaced,
            not is_spaced,
            [],
            names,
            is_bold=re.fullmatch(r"\*\*[^*]+\*\*", shown) is not None,
        )
        yield from split_columns(line)
        is_spaced = False


def _without_comments(text: str) -> str:
    """A hidden comment may hold the answer. Its line breaks stay, to keep the lines' numbers."""
    shown, *pieces = text.split("<!--")
    for piece in pieces:
        comment, end, rest = piece.partition("-->")
        shown += "\n" * comment.count("\n") + rest if end else f"<!--{piece}"
    return shown


def _unmarked(text: str, is_markdown: bool) -> str:
    """Bold goes too: on the correct option alone, it would give the answer away."""
    if "**" in text or "__" in text:
        text = re.sub(r"\*\*(?=\S)([^*]+)\*\*|\b__(?=[^\s_])([^_]+)__\b", r"\1\2", text)
    if is_markdown:
        text = re.sub(r"(?<![\w*\\])[*_](?=\w)([^*_]+)(?<=\S)[*_](?![\w*])", r"\1", text)
        text = re.sub(r"\\([.*_#<>()\[\]+~-])|\\$", r"\1", text)
    if bulleted := re.match(r"(?:[-+•>]|\* )\s*(?:\[([ xX])\] )?(.*)", text):
        inner = Line(0, bulleted[2])
        if inner.letter is not None or inner.field_name:
            return "*" * (bulleted[1] in ("x", "X")) + inner.text
    return text.strip()
