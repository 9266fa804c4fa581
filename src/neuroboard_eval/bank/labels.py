"""Ids and labels reach the published report, so question text and file paths must stay out."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence

from neuroboard_eval.bank.draft import Draft, Problem, Reading, fold, is_blank
from neuroboard_eval.bank.grid import header_key
from neuroboard_eval.bank.model import Bank, Question

MAX_CATEGORIES = 50
_PATH = (
    r"(?i)\\|://|^[~.]*/|\w/.*/.*\.|\S@\S|\.(?:png|jpe?g|gif|webp|bmp|tiff?|dcm|pdf|docx?|xlsx?"
    r"|pptx?|csv|jsonl?|txt)\b"
)
_PRIVATE = (
    r"answer|correct|key(?!word)|option|choice|distract|diagnos|explan|rationale|note|comment"
    r"|hint|patient|mrn|review|author|writer|(?:written|added|checked|edited|submitted)by"
)


def categories(bank: Bank) -> list[str]:
    """The label columns that are safe to log: a few short values that repeat and hide no answer."""
    columns: dict[str, list[tuple[str, Question]]] = defaultdict(list)
    for item in bank.items:
        for name, value in item.labels.items():
            columns[name].append((value, item))
    return [name for name, cells in columns.items() if _is_category(name, cells)]


def _is_category(name: str, cells: list[tuple[str, Question]]) -> bool:
    distinct = {value for value, _ in cells}
    return (
        len(distinct) <= min(len(cells) / 2, MAX_CATEGORIES)
        and all(map(_is_name, [name, *distinct]))
        and not re.search(_PRIVATE, header_key(name))
        and not all(re.fullmatch("[A-Ja-j]", value) for value in distinct)  # someone's answers
        and not _gives_away(cells)
    )


def _is_name(text: str) -> bool:
    words = len(re.findall(r"\w+", text[:100]))
    is_sentence = "?" in text or "\n" in text or (words > 3 and text.endswith("."))
    is_nested = text.startswith(("[", "{"))
    return (
        len(text) <= 64 and words <= 8 and not (is_sentence or is_nested or re.search(_PATH, text))
    )


def _gives_away(cells: Sequence[tuple[str, Question | Draft]], by_chance: int = 0) -> bool:
    """Whether the values are often an option's text, or nearly always the key's position.

    `by_chance` cells may be so innocently, as when a question on an MRI has the option MRI.
    """
    cells = cells[:2000]
    quoting = sum(not v.isdigit() and fold(v) in map(fold, item.options) for v, item in cells)
    offsets = Counter(int(v) - (q.answer or 0) for v, q in cells if re.fullmatch("[0-9]", v))
    keyed = max(offsets[0], offsets[1])
    return quoting > max(len(cells) / 3, by_chance) or keyed > max(0.9 * len(cells), by_chance)


def settle_labels(reading: Reading) -> None:
    """Unifies the spellings of subspecialty and modality, and sets aside what is no such thing."""
    for field in ("subspecialty", "modality"):
        typed = [(draft.fields.pop(field, ""), draft) for draft in reading.drafts]
        cells = [(value, draft) for value, draft in typed if not is_blank(value)]
        spellings: dict[str, Counter[str]] = defaultdict(Counter)
        for value, count in Counter(value for value, _ in cells).items():
            spellings[_same(value)][" ".join(value.split())] += count
        usual = {
            value: _usual(forms)
            for value in {value for value, _ in cells}
            if _is_name(value) and (forms := spellings[_same(value)])
        }
        is_varied = len(spellings) > max(25, len(cells) / 2)
        if is_varied or 2 * sum(v in usual for v, _ in cells) < len(cells) or _gives_away(cells, 2):
            message = (
                f"The column read as {field} holds free text, answers or file names, so it stays "
                "out of the report. Name a column of categories in the setting columns: "
                f"{field}:NAME"
            )
            reading.warnings.append(Problem("", message))
            continue
        for value, draft in cells:
            if value in usual:
                draft.fields[field] = usual[value]
            else:
                draft.warnings.append(
                    f"The {field} is free text or a file name, so it stays out of the report. "
                    "Give a short name."
                )


def _usual(forms: Counter[str]) -> str:
    """The commonest spelling, but MRI and CT in capitals if anyone typed them so."""
    initials = [form for form in forms if len(form) < 4 and form.isupper()]
    return min(initials or forms, key=lambda f: (-forms[f], f.islower(), f.isupper(), f))


def _same(label: str) -> str:
    letters = unicodedata.normalize("NFKD", fold(label))
    return "".join(c for c in letters if not (unicodedata.combining(c) or c in " -_"))


def settle_ids(reading: Reading) -> None:
    """Gives every draft an id. Positions count bad rows too, so that mending one moves none."""
    drafts = reading.drafts
    typed = [(draft.fields["id"], draft) for draft in drafts if "id" in draft.fields]
    unsafe = {
        id_ for id_, _ in typed if not id_.isalnum() and (id_.count(" ") > 3 or not _is_name(id_))
    }
    worded = [(id_, draft) for id_, draft in typed if not any(map(str.isdigit, id_))]
    is_prose = len(typed) < 2 * sum(" " in id_ for id_, _ in worded)
    if (
        unsafe
        or is_prose
        or (2 * len(worded) > len(typed) and _gives_away([c for c in worded if c[0][1:]], 2))
    ):
        message = (
            "The id column holds free text, answers or file names, which would show in the report, "
            "so questions are numbered by position. Give short ids to keep your own."
        )
        reading.warnings.append(
            Problem(next((d.place for i, d in typed if i in unsafe), ""), message)
        )
        typed = []
    first: dict[str, Draft] = {}
    for position, draft in enumerate(drafts, 1):
        if not typed:
            draft.fields["id"] = str(position)
        elif "id" not in draft.fields:
            draft.fields["id"] = f"unnumbered-{position}"
            if not draft.errors:
                draft.warnings.append("The id is empty, so one was made up. Give it your own.")
        if (owner := first.setdefault(draft.fields["id"], draft)) is not draft:
            draft.errors.append(
                f"The id is the same as in {owner.place}. Give each question its own."
            )
