"""Options as people type them: with their letters, with a tick, or inside the stem."""

import re

from neuroboard_eval.bank.draft import LETTERS, Draft, fold

MARKED = "marked option"
"""Where a key came from, if an asterisk or a tick showed it."""

_LETTERED = re.compile(
    r"\(?([A-Ja-j]|\d\d?(?=[.)]))(?:\)|[.:](?=\s|[A-Z][a-z])|\s[-–](?=\s))\s*(\S.*)", re.S
)
_MARK = re.compile(
    r"^\*(?!\*)\s*(?=[^*]+$)|^[✓✔✅]\s*|\s*(?:[✓✔✅]|\s\*|[(\[]correct(?: answer)?[)\]])$", re.I
)
_MARKER = re.compile(r"(?:^|(?<=[\s?:]))(?:\(([A-Ja-j])\)|([A-Ja-j])[.):])\s*")
_HEADING = r"(?i)(?:\b(?:answer )?(?:choices|options)\s*:|\n(?:answer )?(?:choices|options))\s*$"
# The initial of a genus is not an option's letter.
_SPECIES = (
    r"[A-J]\. (?:baumannii|fumigatus|israelii|cantonensis|fragilis|anthracis|cereus|burgdorferi|"
    r"pertussis|henselae|difficile|albicans|neoformans|acnes|jejuni|botulinum|tetani|perfringens|"
    r"immitis|latum|coli|faecalis|faecium|granulosus|histolytica|influenzae|pylori|capsulatum)\b"
)


def lettered_run(text: str) -> tuple[str, list[str]] | None:
    """The text before a final run of options lettered from A, and those options."""
    runs: list[list[re.Match[str]]] = []
    markers = list(_MARKER.finditer(text))
    own_lines = [m for m in markers if text[m.start() - 1 : m.start()] in ("", "\n")]
    for marker in own_lines if len(own_lines) > 2 else markers:
        index = LETTERS.index((marker[1] or marker[2]).upper())
        if index == 0:
            runs.append([marker])
        for run in runs[-5:]:
            if index == len(run) and _style(marker) == _style(run[0]):
                run.append(marker)
    if not (
        run := max(runs[::-1], key=lambda run: (len(run), _opens_clause(text, run[0])), default=[])
    )[1:]:
        return None
    ends = [marker.start() for marker in run[1:]] + [len(text)]
    options = [text[m.end() : end].strip(" \t\n;|,") for m, end in zip(run, ends, strict=True)]
    return _without_heading(text[: run[0].start()]), options


def _opens_clause(text: str, marker: re.Match[str]) -> bool:
    """Tells the first option from the A of "hepatitis A)"."""
    return not text[max(0, marker.start() - 2) : marker.start()].strip(" ").isalnum()


def _style(marker: re.Match[str]) -> tuple[bool, str]:
    return marker[0].isupper(), marker[0].strip()[-1]


def _without_heading(stem: str) -> str:
    stem = stem.rstrip()
    return (stem[:-30] + re.sub(_HEADING, "", stem[-30:])).rstrip()


def tidy_options(draft: Draft) -> None:
    """Leaves only the options' own text in them, and takes them out of the stem."""
    if not draft.options and (found := lettered_run(draft.stem)) and found[0]:
        draft.stem, draft.options = found
    marked = [index for index, option in enumerate(draft.options) if _is_marked(option)]
    if 0 < len(marked) < len(draft.options) <= len(LETTERS):
        draft.keys[MARKED] = ", ".join(LETTERS[index] for index in marked)
        draft.options = [_MARK.sub("", option) for option in draft.options]
    if len(draft.options) > 1:
        bare = _without_letters(draft.options)
        if bare != draft.options and draft.options[0].lstrip("(").startswith("1"):
            draft.first_number = 1
        draft.options = bare
        draft.stem = _without_options(draft.stem, draft.options)


def _is_marked(option: str) -> bool:
    might = option.startswith(tuple("*✓✔✅")) or option.endswith(tuple("*✓✔✅)]"))
    return might and (_MARK.search(option[-30:]) or _MARK.match(option)) is not None


def _without_letters(options: list[str]) -> list[str]:
    texts = []
    for index, option in enumerate(options):
        found = _LETTERED.fullmatch(option)
        if not found or found[1].upper() not in (LETTERS[index : index + 1], str(index + 1)):
            return options
        texts.append(found[2])
    return options if all(re.match(_SPECIES, option) for option in options) else texts


def _without_options(stem: str, options: list[str]) -> str:
    if options[-1].partition(" ")[0].rstrip(".").lower() not in stem.lower():
        return stem
    markers = list(_MARKER.finditer(stem))
    for first in reversed([m for m in markers if (m[1] or m[2]) in "Aa"][-5:]):
        end = first.start()
        for letter, option in zip(LETTERS, options, strict=False):
            marker = _MARKER.match(stem, end)
            if not marker or (marker[1] or marker[2]).upper() != letter:
                break
            if (end := _end_of(option, stem, marker.end())) < 0:
                break
        else:
            return f"{_without_heading(stem[: first.start()])}\n{stem[end:]}".strip()
    return stem


def _end_of(option: str, stem: str, at: int) -> int:
    """Where the option and the punctuation after it end, if the stem has it at `at`. Else -1."""
    for word in option.rstrip(".").split():
        while stem[at : at + 1].isspace():
            at += 1
        if fold(stem[at : at + len(word)]) != fold(word):
            return -1
        at += len(word)
    while stem[at : at + 1] and stem[at] in ".,; \t\n":
        at += 1
    return at
