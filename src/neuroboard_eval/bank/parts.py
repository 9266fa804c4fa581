"""Finding the labelled parts of a vignette in its stem."""

import re
from collections import Counter
from itertools import pairwise

from neuroboard_eval.bank.draft import Draft, fold, is_blank, quoted
from neuroboard_eval.bank.lead_in import asking_words, lead_in
from neuroboard_eval.bank.model import PARTS, Part, Span, digest

Parts = dict[Part, tuple[Span, ...]]
_LEAD_IN = 100
"""Characters. A longer lead-in may have the vignette inside it."""
_LOOKALIKES = {char: f"[{kind}]" for kind in ("'‘’", '"“”', "-–—−") for char in kind}


def parts_stamp(history: str, exam: str, labs: str) -> str:
    """The `auto_labels` cell, which matches for as long as nobody edits the three cells."""
    return "auto-" + digest(*(" ".join(cell.split()) for cell in (history, exam, labs)))


def place_parts(draft: Draft) -> Parts:
    """The spans of each part. A part that is not in the stem is put before it."""
    cells = {part: cell for part in PARTS if not is_blank(cell := draft.fields.get(part, ""))}
    if not cells or not draft.stem:
        return {}
    excerpts = {part: _excerpts(cell, draft.stem) for part, cell in cells.items()}
    before: dict[Part, str] = {}
    for part, found in excerpts.items():
        absent = [text for text, places in found if not places]
        # `neuroboard sections` only quotes, so in its workbook any other text is a slip.
        only_quotes = "auto_labels" in draft.fields
        if (
            len(absent) == len(found)
            and not only_quotes
            and not _resembles(cells[part], draft.stem)
        ):
            before[part] = cells[part]
        elif absent:
            draft.errors.append(
                f"The {part} text {quoted(absent[0])} is not in the question word for word, so "
                "it could not be withheld. Copy it exactly, one excerpt a line."
            )
            return {}
    spans = _claim({part: found for part, found in excerpts.items() if part not in before}, draft)
    if before and spans:
        draft.warnings.append(
            f"The {' and '.join(before)} text is not in the question, unlike the other parts, and "
            "is shown before it. If it restates the question, copy the question's own words."
        )
    opening = ""
    parts: Parts = {}
    for part, text in before.items():
        parts[part] = ((len(opening), len(opening) + len(text)),)
        opening += text + "\n\n"
    for part, own in spans.items():
        parts[part] = tuple((start + len(opening), end + len(opening)) for start, end in own)
    draft.stem = opening + draft.stem
    return {part: parts[part] for part in PARTS if part in parts}


def _excerpts(cell: str, stem: str) -> list[tuple[str, list[Span]]]:
    """Each excerpt with every place where it occurs: the whole cell, its lines, or sentences."""
    if len(whole := _occurrences(cell, stem, loosely=False)) == 1:
        return [(cell, whole)]
    found = []
    for line in filter(None, map(str.strip, cell.split("\n"))):
        if places := _occurrences(line, stem, loosely=False) or _occurrences(line, stem):
            found.append((line, places))
        else:
            found += [
                (text, _occurrences(text, stem)) for text in re.split(r"(?<=\.) +(?=[A-Z])", line)
            ]
    return found


def _occurrences(text: str, stem: str, loosely: bool = True) -> list[Span]:
    """Loosely, spacing and the shape of quotes and dashes may differ, and case in a phrase."""
    if not loosely:
        spans, at = [], -1
        while (at := stem.find(text, at + 1)) >= 0:
            spans.append((at, at + len(text)))
    elif fold(text) in fold(stem):
        words = ("".join(_LOOKALIKES.get(c) or re.escape(c) for c in word) for word in text.split())
        flags = re.IGNORECASE if " " in text else re.NOFLAG
        spans = [found.span() for found in re.finditer(r"\s+".join(words), stem, flags)]
    else:
        return []
    return [span for span in spans if not any(_splits_word(stem, edge) for edge in span)]


def _splits_word(stem: str, at: int) -> bool:
    return 0 < at < len(stem) and stem[at - 1 : at + 1].isalnum()


def _resembles(cell: str, stem: str) -> bool:
    """Whether it is an edited excerpt: most of its words, or six in a row, are in the stem."""
    start, end = lead_in(stem)
    vignette = f"{stem[:start]} {stem[end:]}" if end - start < _LEAD_IN else stem
    words, theirs = (re.findall(r"\w+", text.casefold()) for text in (cell, vignette))
    known, text = set(theirs), f" {' '.join(theirs)} "
    if len(words) > 3 and sum(word in known for word in words) > 0.65 * len(words):
        return True
    return any(f" {' '.join(words[at : at + 6])} " in text for at in range(len(words) - 5))


def _claim(excerpts: dict[Part, list[tuple[str, list[Span]]]], draft: Draft) -> Parts:
    """One span for each excerpt, or an error where that could withhold the wrong text."""
    if not excerpts:
        return {}
    stem, asking = draft.stem, lead_in(draft.stem)
    listed = Counter(
        (part, text, tuple(at)) for part, found in excerpts.items() for text, at in found
    )
    claimed = [(places[0], part) for part, _, places in listed if len(places) == 1]
    for (part, text, places), times in listed.items():
        if len(places) == 1:
            continue
        taken = [asking, *(span for span, _ in claimed)]
        free = [span for span in places if not any(_overlap(span, other) for other in taken)]
        if len(free) != times:
            free = [span for span in free if _stands_alone(stem, span)]
        if len(free) != times:
            draft.errors.append(
                f"The {part} text {quoted(text)} occurs {len(places)} times in the question. "
                "Lengthen it until it occurs once, or list it once for each place."
            )
        claimed += [(span, part) for span in free]
    claimed.sort()
    kept = asking_words(stem)
    covering = [part for span, part in claimed if any(_overlap(span, words) for words in kept)]
    if sum(len("".join(stem[a:b].split())) for (a, b), _ in claimed) == len("".join(stem.split())):
        covering.append(claimed[-1][1])
    if covering:
        draft.errors.append(
            f"The {covering[0]} text includes the words that ask the question, which must never "
            "be withheld. Take them out of that cell."
        )
    for (span, part), (following, other) in pairwise(claimed):
        if _overlap(span, following):
            twice = f"twice in {part}" if part == other else f"in both {part} and {other}"
            shared = quoted(stem[following[0] : min(span[1], following[1])])
            draft.errors.append(f"The text {shared} is {twice}. Keep it in one place.")
    return {part: tuple(span for span, its in claimed if its == part) for part in excerpts}


def _overlap(one: Span, other: Span) -> bool:
    return one[0] < other[1] and other[0] < one[1]


def _stands_alone(stem: str, span: Span) -> bool:
    """Whether the span is whole sentences or lines."""
    before, after = stem[: span[0]].rstrip(" \t"), stem[span[1] :].lstrip(" \t")
    return before[-1:] in ".?!\n" and (stem[span[1] - 1] in ".?!" or after[:1] in ".\n")
