"""Warnings: what may weaken a question, though only a person can say."""

import math
import re
from collections import Counter
from collections.abc import Iterator

from neuroboard_eval.bank.checks import Checked
from neuroboard_eval.bank.choices import lettered_run
from neuroboard_eval.bank.cited_figures import cites_figure
from neuroboard_eval.bank.draft import LETTERS, Problem, fold
from neuroboard_eval.bank.duplicates import near_duplicates
from neuroboard_eval.bank.model import Question

_STATES_ANSWER = re.compile(r"\b(?:(?:correct )?answer(?: is|:)|ans:) ?\(?[a-j](?:[.)]|$)")
_GARBLED = re.compile("[ÃÂÎ][\xa1-\xbf]|â[€‰†]|\ufffd|[a-z]Õs\\b|\\d¡[CF]")
_PARAGRAPH_TAG = re.compile(
    r"</(?:p|b|i|div|span|strong|em|sup|sub)>|<br ?/?>|&(?:nbsp|amp|lt|gt);"
)


def doubts(checked: Checked) -> list[Problem]:
    items, places = checked.bank.items, checked.places
    found = [
        Problem(place, doubt)
        for item, place in zip(items, places, strict=True)
        for doubt in _doubts(item)
    ]
    for later, earlier in near_duplicates(items):
        keys = {fold(item.options[item.answer]) for item in (items[later], items[earlier])}
        differing = ", with a different key" * (len(keys) > 1)
        message = (
            f"Nearly the same as {places[earlier]}{differing}. If it is one question, keep one "
            "copy."
        )
        found.append(Problem(places[later], message))
    return found + [Problem("", doubt) for doubt in _key_doubts(items)]


def _doubts(item: Question) -> Iterator[str]:
    stem = fold(item.question)
    if item.id.startswith("example-"):
        yield "This looks like one of the template's examples. Delete it before a study."
    if not item.images and cites_figure(stem):
        yield "The question cites a figure, and has no image. Add it, or reword the question."
    quoted = [
        index for index, option in enumerate(item.options) if _holds(stem, fold(option).rstrip("."))
    ]
    if quoted == [item.answer] or ("ans" in stem and _STATES_ANSWER.search(stem)):
        yield "The stem seems to give the answer away. Check its wording."
    if (
        (len(quoted) > 1 or "\nA" in item.question)
        and (run := lettered_run(item.question))
        and len(run[1]) >= len(item.options)
    ):
        yield "The stem lists options that differ from the real ones. Remove them from it."
    if any(
        o.startswith((f"{at}. ", f"{at}) ")) and o[3].isupper()
        for at, o in zip(LETTERS, item.options, strict=False)
        if len(o) > 3
    ):
        yield "Only some options start with their letter, which models will see. Remove it."
    if item.options[-1] in ("-", "--", "–", "—") and min(map(len, item.options[:-1])) > 3:
        yield "The last option is only a dash, which models will see. If it is none, empty it."
    text = " ".join([item.question, *item.options])
    if not text.isascii() and _GARBLED.search(text):
        yield "Some characters look garbled. Retype them, and save the file as UTF-8 or XLSX."
    if _PARAGRAPH_TAG.search(text):
        yield "The text has HTML marks, which models will see as typed. Remove them."
    if any(
        re.fullmatch(
            r"\d\d?-[A-Z][a-z]{2}|(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)-\d\d", o
        )
        for o in item.options
        if len(o) < 7
    ):
        yield "An option looks like a range or fraction turned into a date. Retype it."


def _holds(stem: str, option: str) -> bool:
    """Whether the stem has the option as whole words. A short or numeric one is chance."""
    if len(option) < 4 or (at := stem.find(option)) < 0 or not any(map(str.isalpha, option)):
        return False
    return not (
        stem[at - 1 : at].isalnum() or stem[at + len(option) : at + len(option) + 1].isalnum()
    )


def key_is_longest(item: Question) -> bool:
    lengths = list(map(len, item.options))
    return lengths[item.answer] == max(lengths) and lengths.count(max(lengths)) == 1


def _key_doubts(items: list[Question]) -> Iterator[str]:
    """Patterns that let a model score without knowing, if three standard errors from chance."""
    by_chance = sum(1 / len(item.options) for item in items)
    limit = by_chance + max(3 * math.sqrt(by_chance), len(items) / 10)
    for position, count in Counter(item.answer for item in items).items():
        if count > limit:
            yield (
                f"The key is {LETTERS[position]} in {count / len(items):.0%} of questions, which "
                "rewards a model that favours that letter. Reorder the options, or run the "
                "shuffled condition."
            )
    if (count := sum(map(key_is_longest, items))) > limit:
        yield (
            f"The key is the longest option in {count / len(items):.0%} of questions. "
            "Run the options_only condition to see how much that gives away."
        )
