"""The built-in conditions."""

from collections.abc import Callable
from difflib import get_close_matches
from functools import partial

from neuroboard_eval.bank import PARTS, Bank, Part, Question
from neuroboard_eval.errors import UserError
from neuroboard_eval.evals import prompts
from neuroboard_eval.evals.condition import Condition, View
from neuroboard_eval.evals.donors import find_donors
from neuroboard_eval.evals.shuffle import movable

NO_STEM = "The question is withheld. Choose the option that is most likely to be its answer."
_ADD_IMAGES = "Name each picture in an `image` column, or paste it into the question's row."


def _stem(question: Question) -> View:
    return View(question.question)


def _with_images(question: Question) -> View | None:
    return View(question.question, question.images) if question.images else None


def _shuffled(question: Question) -> View:
    return View(question.question, facts={"unshuffled": not movable(question.options)})


def _replace_part(question: Question, part: Part, replacement: str) -> str:
    """The stem with `replacement` where the part began, and the part's other spans cut out."""
    stem = question.question
    for index, (start, end) in reversed(list(enumerate(question.parts[part]))):
        before, after = stem[:start], stem[end:]
        if replacement and index == 0:
            stem = before + replacement + after
            continue
        # Of the white space on the two sides of a cut, the stronger break stays.
        left, right = before.rstrip(), after.lstrip()
        gaps = before[len(left) :], after[: len(after) - len(right)]
        gap = max(gaps, key=lambda space: (space.count("\n"), len(space)))
        stem = left + (gap if left and right else "") + right
    return stem


def _part_text(question: Question, part: Part) -> str:
    return " ".join(question.question[start:end] for start, end in question.parts.get(part, ()))


def _label_parts(part: Part) -> str:
    return (
        f"No question has labelled {part}. Fill in the bank's `{part}` column, or have it filled "
        "by `neuroboard sections BANK -o labelled.xlsx` and use that workbook."
    )


def _withheld(part: Part, bank: Bank) -> Condition:
    def show(question: Question) -> View | None:
        return View(_replace_part(question, part, "")) if question.parts.get(part) else None

    return Condition(f"no_{part}", show, remedy=_label_parts(part))


def _injected(part: Part, bank: Bank) -> Condition:
    donors = find_donors(bank.items, lambda question: [_part_text(question, part)])

    def show(question: Question) -> View | None:
        if not question.parts.get(part):
            return None
        if wrong := question.wrong_parts.get(part):
            return View(_replace_part(question, part, wrong))
        if donor := donors.get(question.id):
            stem = _replace_part(question, part, _part_text(donor, part))
            return View(stem, facts={"donor": donor.id})
        return None

    remedy = f"{_label_parts(part)} It takes two such questions, or a `wrong_{part}` column."
    return Condition(f"wrong_{part}", show, remedy=remedy)


def _wrong_image(bank: Bank) -> Condition:
    donors = find_donors(
        bank.items,
        lambda question: [image.digest for image in question.images],
        prefer=lambda question: question.modality,
    )

    def show(question: Question) -> View | None:
        donor = donors.get(question.id)
        return View(question.question, donor.images, {"donor": donor.id}) if donor else None

    remedy = f"It needs two questions with different images. {_ADD_IMAGES}"
    return Condition("wrong_image", show, baseline="multimodal", remedy=remedy)


_FIXED = (
    Condition("text", _stem, baseline=None),
    Condition("multimodal", _with_images, remedy=f"No question has an image. {_ADD_IMAGES}"),
    Condition("shuffled", _shuffled, shuffle=True),
    Condition("options_only", lambda question: View(NO_STEM)),
    Condition("chain_of_thought", _stem, template=prompts.CHAIN_OF_THOUGHT),
    Condition("confidence", _stem, template=prompts.CONFIDENCE),
    Condition("schema", _stem, template=prompts.SCHEMA, schema=True),
)
_FROM_BANK: dict[str, Callable[[Bank], Condition]] = {
    **{f"no_{part}": partial(_withheld, part) for part in PARTS},
    **{f"wrong_{part}": partial(_injected, part) for part in PARTS},
    "wrong_image": _wrong_image,
}
CONDITIONS = (*(condition.name for condition in _FIXED), *_FROM_BANK)


def built_in(name: str, bank: Bank) -> Condition:
    """The condition of that name. Some need the bank, to borrow from its other questions."""
    if name not in CONDITIONS:
        nearest = get_close_matches(name, CONDITIONS, 1, 0)[0]
        raise UserError(f"There is no condition {name!r}. Did you mean {nearest!r}?")
    if name in _FROM_BANK:
        return _FROM_BANK[name](bank)
    return next(condition for condition in _FIXED if condition.name == name)
