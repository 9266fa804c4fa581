"""The one checker: drafts from any reader become questions, or errors that stop a run."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from neuroboard_eval.bank.choices import tidy_options
from neuroboard_eval.bank.draft import (
    LETTERS,
    SAYS_YES,
    Draft,
    Problem,
    Reading,
    fold,
    is_blank,
    quoted,
)
from neuroboard_eval.bank.human_accuracy import human_accuracies
from neuroboard_eval.bank.images import Picture
from neuroboard_eval.bank.keys import resolve_keys
from neuroboard_eval.bank.labels import settle_ids, settle_labels
from neuroboard_eval.bank.model import PARTS, Bank, Question
from neuroboard_eval.bank.options import KeyStyle
from neuroboard_eval.bank.parts import parts_stamp, place_parts
from neuroboard_eval.errors import UserError

MAX_QUESTION_CHARACTERS = 50_000
FindImages = Callable[[str], list[Picture]]

_CELL_ERROR = re.compile(
    r"#(?:N/A|(?:REF|VALUE|DIV/0|NUM|NULL|SPILL|CALC|UNCALCULATED)!|NAME\?)|Err:5\d\d"
)
_KEY_LINE = re.compile(r"\b(?i:answer|ans) ?: ?\(?[A-J][.)]*[ \t]*$", re.M)
# Four of these in a row are another alphabet, read as the Western Windows encoding.
_WRONG_ALPHABET = re.compile("[\xc0-\xd6\xd8-\xf6\xf8-\xff]{4}|[\xa1-\xaf\xb6-\xff]{6}")


@dataclass(frozen=True)
class Checked:
    bank: Bank
    """The questions without an error. `skipped` counts the others."""
    places: list[str]
    """Where each of those questions is in the file."""
    file_errors: list[Problem]
    """Errors that leaving out questions would not mend."""
    errors: list[Problem]
    warnings: list[Problem]
    notes: list[str]


def check_drafts(
    name: str, reading: Reading, keys: KeyStyle | None, find: FindImages | None
) -> Checked:
    """`find` is None where the user chose to go without images."""
    drafts = reading.drafts
    for draft in drafts:
        texts = [draft.stem, *draft.options, *draft.keys.values(), *map(draft.fields.get, PARTS)]
        if sum(map(len, filter(None, texts))) > MAX_QUESTION_CHARACTERS:
            draft.stem, draft.options, draft.keys, draft.fields = "", [], {}, {}
            draft.errors.append(
                f"The question is past the limit of {MAX_QUESTION_CHARACTERS:,} characters. "
                "Shorten it."
            )
        tidy_options(draft)
        if draft.stem or draft.options or not draft.errors:
            draft.errors += _text_errors(draft)
    resolve_keys(reading, keys)
    settle_ids(reading)
    settle_labels(reading)
    items, places = [], []
    for draft, accuracy in zip(drafts, human_accuracies(drafts), strict=True):
        if question := _question(draft, accuracy, find):
            items.append(question)
            places.append(draft.place)
    if not drafts and not reading.errors:
        reading.errors.append(Problem("", "There are no questions. Add them below the header."))
    return Checked(
        Bank(name, items, skipped=len(drafts) - len(items)),
        places,
        reading.errors,
        [Problem(draft.place, error) for draft in drafts for error in draft.errors],
        reading.warnings + [Problem(d.place, warning) for d in drafts for warning in d.warnings],
        reading.notes,
    )


def _text_errors(draft: Draft) -> list[str]:
    errors = []
    options = draft.options
    if not draft.stem:
        errors.append("The question is empty. Type it in, or remove its options.")
    if not options and not draft.keys:
        errors.append("There are no options and no key. Add them, or remove this if it is a note.")
    elif len(options) < 2:
        errors.append("There are fewer than two options. Give two to ten, lettered from A.")
    elif len(options) > len(LETTERS):
        errors.append(f"There are {len(options)} options. Keep at most ten.")
    elif "" in options:
        errors.append(
            f"Option {LETTERS[options.index('')]} is empty, but a later one is not. "
            "Fill it in, or move the others up and check the key."
        )
    for text in (draft.stem, *options, *(draft.fields.get(part, "") for part in PARTS)):
        if _CELL_ERROR.fullmatch(text):
            errors.append(
                f"A cell shows the spreadsheet error {text}. Format it as Text and type it again."
            )
        elif ":" in text and (key := _KEY_LINE.search(text)):
            errors.append(
                f"Models would see the words {quoted(key[0])}. Move them out of the question and "
                "its options, to the key's own cell or line."
            )
        elif not text.isascii() and (garbled := _WRONG_ALPHABET.search(text)):
            errors.append(
                f"The text {quoted(garbled[0])} is garbled. Save the file as UTF-8 or XLSX."
            )
            break
    return errors


def _question(draft: Draft, accuracy: float | None, find: FindImages | None) -> Question | None:
    fields = draft.fields
    _check_repeated_options(draft)
    parts = place_parts(draft)
    images = _images(draft, find) if find else ()
    wrong = {part: text for part in PARTS if not is_blank(text := fields.get(f"wrong_{part}", ""))}
    if draft.errors or draft.answer is None:
        return None
    draft.warnings += [
        f"wrong_{part} is filled but {part} is not, so it replaces nothing. Fill in {part}."
        for part in wrong
        if part not in parts
    ]
    stamp = fields.get("auto_labels")
    return Question(
        id=fields["id"],
        question=draft.stem,
        options=list(map("".join, draft.options)),  # plain text, whatever kind of cell it was
        answer=draft.answer,
        subspecialty=fields.get("subspecialty"),
        modality=fields.get("modality"),
        images=images,
        parts=parts,
        wrong_parts=wrong,
        automatic_parts=bool(stamp) and stamp == parts_stamp(*(fields.get(p, "") for p in PARTS)),
        explanation=fields.get("explanation"),
        human_accuracy=accuracy,
        labels=draft.labels,
    )


def _check_repeated_options(draft: Draft) -> None:
    # Case tells short options apart, such as the genotypes Aa and AA.
    forms = [fold(option).rstrip(".") if len(option) > 3 else option for option in draft.options]
    if len(set(forms)) == len(forms) or len(forms) > len(LETTERS):
        return
    for form in dict.fromkeys(filter(None, forms)):
        if len(same := [index for index, other in enumerate(forms) if other == form]) > 1:
            message = f"Options {' and '.join(LETTERS[index] for index in same)} have the same text"
            if draft.answer in same:
                draft.errors.append(f"{message}, and one is the key. Reword or remove the other.")
            else:
                draft.warnings.append(f"{message}. Reword or remove one.")


def _images(draft: Draft, find: FindImages) -> tuple[Picture, ...]:
    named = draft.fields.get("image", "")
    if named.lower() in SAYS_YES:
        if not draft.pictures:
            draft.errors.append(
                "The image cell names no file. Give its name, or paste the picture."
            )
        named = ""
    try:
        found = find(named) if named else []
    except UserError as error:
        if draft.pictures and not re.search(r"\.\w{3,5}$|://", named, re.MULTILINE):
            return tuple(draft.pictures)  # the cell is a caption for what was pasted
        draft.errors.append(error.message)
        return ()
    digests = {picture.digest for picture in found}
    return (*found, *(picture for picture in draft.pictures if picture.digest not in digests))
