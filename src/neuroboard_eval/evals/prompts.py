"""The words that surround a question."""

import re
from collections.abc import Sequence
from os.path import isfile
from pathlib import Path

from neuroboard_eval.answers import LETTERS
from neuroboard_eval.bank.files import read_text
from neuroboard_eval.errors import UserError

# Text and image runs share these words, so that the image is their only difference.
_QUESTION = """\
Answer this multiple-choice question. It may refer to an image.

{question}

{options}

"""

ANSWER_ONLY = _QUESTION + (
    "Reply with the text of exactly one option, spelled as it is listed, and nothing else."
)
CHAIN_OF_THOUGHT = _QUESTION + (
    "Reason step by step. Then end with a line that starts with 'Answer:' and gives the text of "
    "exactly one option, spelled as it is listed."
)
CONFIDENCE = _QUESTION + (
    "Reply with two lines and nothing else. Start the first with 'Answer:' and give the text of "
    'exactly one option, spelled as it is listed, or "I don\'t know" to abstain. Start the second '
    "with 'Confidence:' and give the chance that your answer is right, from 0% to 100%."
)
SCHEMA = _QUESTION + (
    'Reply with a JSON object and nothing else. Its only field, "answer", holds the letter of '
    "exactly one option."
)
RETRIEVAL = _QUESTION + (
    "Use the passages where they help. Reply with two lines and nothing else. Start the first with "
    "'Answer:' and give the text of exactly one option, spelled as it is listed. Start the second "
    "with 'Sources:' and give the bracketed labels of the passages that support it, or 'none'."
)
BUILT_IN = (ANSWER_ONLY, CHAIN_OF_THOUGHT, CONFIDENCE, SCHEMA, RETRIEVAL)

_LETTER_AND_TEXT = (
    " Some options are themselves letters, so give your option's whole line: its letter, a full "
    "stop and its text."
)
_PLACEHOLDERS = ("{question}", "{options}")


def check_template(template: str) -> str:
    """The template, if it has room for the question and its options."""
    if absent := [name for name in _PLACEHOLDERS if name not in template]:
        raise UserError(
            f"The prompt template lacks {' and '.join(absent)}. Give `template` as text, or as the "
            "path of a text file, that holds both {question} and {options}."
        )
    return template


def read_template(template: str | Path | None) -> str | None:
    """The user's template, from its text or from the path of its file."""
    if template is None:
        return None
    text = str(template)
    if "{" not in text and isfile(path := Path(text).expanduser()):  # noqa: PTH113 (never raises)
        text = read_text(path).replace("\r\n", "\n").strip()
    return check_template(text)


def render(template: str, stem: str, options: Sequence[str]) -> str:
    """The prompt. One pass, so that braces in a question or elsewhere in a template stay text."""
    lettered = "\n".join(f"{LETTERS[index]}. {option}" for index, option in enumerate(options))
    fills = {"{question}": stem, "{options}": lettered}
    if template in BUILT_IN and template != SCHEMA and _has_stray_letter(options):
        template += _LETTER_AND_TEXT
    return re.sub(r"\{question\}|\{options\}", lambda match: fills[match[0]], template)


def _has_stray_letter(options: Sequence[str]) -> bool:
    """Whether an option's text is another's letter, as a blood group or a figure's label is."""
    letters = list(LETTERS[: len(options)])
    texts = (option.strip("(). ").upper() for option in options)
    return any(text in letters and text != own for text, own in zip(texts, letters, strict=True))
