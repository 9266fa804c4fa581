"""A reply without its hidden reasoning, markup, confidence line and citations."""

import re
import unicodedata

_TAGS = r"(?:think|thinking|thought|reasoning|scratchpad|analysis)"
_OPENING = re.compile(rf"[<\[◁]{_TAGS}[>\]▷]|<unused94>|<\|begin_of_thought\|>", re.I)
_CLOSING = re.compile(
    rf"[<\[◁]/{_TAGS}[>\]▷]|<unused95>|<\|end_of_thought\|>|<\|channel\|>final<\|message\|>", re.I
)


def after_reasoning(reply: str) -> str | None:
    """What follows the model's tagged reasoning, or None if the reasoning never ends."""
    if not ("<" in reply or "[" in reply or "◁" in reply):
        return reply
    *reasoning, rest = _CLOSING.split(reply)
    if reasoning and not rest.strip():
        rest = _OPENING.split(reasoning[0])[0]
    before, *unclosed = _OPENING.split(rest, maxsplit=1)
    return None if unclosed and not before.strip() else before


_PLAIN_SIGNS = {
    "‘’′": "'",
    "“”„«»「」": '"',
    "‐‑‒–−": "-",
    "⁄": "/",
    "İ": "I",  # the one letter that grows in lower case
    "。": ".",
    "、": ",",
    "【": "[",
    "】": "]",
    "\u200b\u200e\u200f\ufeff\u00ad": "",
}
_PLAIN_SIGN = {sign: to for signs, to in _PLAIN_SIGNS.items() for sign in signs}
# Private-use characters go too: marks.py needs them.
_SIGN = re.compile(f"[{''.join(_PLAIN_SIGN)}\ue000-\uf8ff]")
_POWER = re.compile("[⁻⁰¹²³⁴-⁹](?<=[0-9].)")

# Each is (a character that the pattern needs, the pattern, its replacement).
_MARKUP = [
    (sign, re.compile(pattern, re.I), replacement)
    for sign, pattern, replacement in [
        ("\\", r"\\(?:text|math)[a-z]{0,4}\s?\{([^{}]{0,300})\}", r"\1"),
        ("\\", r"\\[dt]?frac\{([^{}]{1,30})\}\{([^{}]{1,30})\}", r"\1/\2"),
        ("\\", r"\\(?:boxed|fbox)\s?\{((?:[^{}]|\{[^{}]{0,30}\}){0,300})\}", r"Answer: \1 "),
        ("\\", r"\\[()\[\],;! ]", " "),
        ("\\", r"\\(?=[%$_*.])", ""),
        ("<", r"<(?:final_?)?answer>\s*", "\nAnswer: "),
        ("<", r"</?(?:b|i|u|em|strong)>", ""),
        ("<", r"</\w{1,20}>|<(?:p|br ?/?|\|\w{1,30}\||end_of_turn|eos)>", "\n"),
        ("*", r"\*(?:(?<!\d\*)|(?!\d))", ""),
        ("_", r"_(?:(?<![^\W_]_)|(?![^\W_]))", ""),
        ("`", r"```\w*|`", ""),
        ("$", r"\$", ""),
    ]
]


def plain(text: str) -> str:
    """Text without Markdown, LaTeX or tags, and with one form of each sign."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", _POWER.sub(r"^\g<0>", text))
        text = _SIGN.sub(lambda sign: _PLAIN_SIGN.get(sign[0], ""), text)
    for sign, pattern, replacement in _MARKUP:
        if sign in text:
            text = pattern.sub(replacement, text)
    return text


_BULLET = re.compile(
    r"(?:#+|[-•✓✔✅]+(?= )|[>+](?= \D)|\d{1,2}[.)](?= +[^\W\d]| +\()|step \d+[:.]) *", re.I
)
_CONFIDENCE = re.compile(
    r"[Cc](?:onfidence|ONFIDENCE)(?: level| score)? ?[:=].{0,12}?[\d.][-\d./>% ]{0,12}"
)
_SOURCES = re.compile(r"(?:sources?|citations?|references?) ?:|confidence ?: ?\S{0,12}$", re.I)
_CITATION = re.compile(r"\[(?:P|(?<=\w\w\w \[)|(?<=[.\]]\[))\d{1,3}(?: ?[-,;] ?P?\d{1,3}){0,20}\]")
_LONGEST_LINE = 2000
_PIECE = re.compile(rf".{{1,{_LONGEST_LINE}}}$|.{{1,{_LONGEST_LINE}}}\. |.{{1,{_LONGEST_LINE}}}")


def lines_of(text: str) -> list[str]:
    """The lines that may hold an answer. Their length is bounded, which keeps time linear."""
    text = plain(text)
    if "onfidence" in text or "ONFIDENCE" in text:
        text = _CONFIDENCE.sub("", text)
    if "[" in text:
        text = _CITATION.sub("", text)
    lines: list[str] = []
    for line in text.splitlines():
        line = line.strip()
        if "  " in line or "\t" in line:
            line = " ".join(line.split())
        if line and not _SOURCES.match(line):
            lines += _PIECE.findall(line) if len(line) > _LONGEST_LINE else [line]
    return lines


def without_bullet(line: str) -> str:
    """A line without its heading mark, bullet or step number."""
    bullet = _BULLET.match(line)
    return line[bullet.end() :] if bullet else line
