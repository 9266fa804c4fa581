"""A bank under one condition: the exam paper that every model sits."""

from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from inspect_ai.dataset import Sample

from neuroboard_eval.answers import LETTERS
from neuroboard_eval.bank import PARTS, Bank, Question
from neuroboard_eval.bank.labels import categories
from neuroboard_eval.bank.model import digest
from neuroboard_eval.errors import UserError
from neuroboard_eval.evals import prompts
from neuroboard_eval.evals.condition import Condition, View
from neuroboard_eval.evals.header import BankRecord, Entry


@dataclass(frozen=True)
class Paper:
    """The questions that a condition applies to, as it shows them."""

    bank: BankRecord
    condition: Condition
    entries: dict[str, Entry]
    samples: list[Sample]
    """Those to be asked."""

    @property
    def shows_images(self) -> bool:
        return any("pictures" in (sample.metadata or {}) for sample in self.samples)


def set_paper(bank: Bank, condition: Condition, only: Collection[str] | None = None) -> Paper:
    """Apply a condition to a bank. `only` narrows what is asked to those ids."""
    columns = categories(bank)
    entries: dict[str, Entry] = {}
    samples: list[Sample] = []
    seen: Counter[str] = Counter()
    manner = digest(condition.template or prompts.ANSWER_ONLY, condition.shuffle, condition.schema)
    for question in bank.items:
        view = condition.show(question)
        if view is None:
            continue
        shown = digest(view.stem, question.options, [image.digest for image in view.images], manner)
        # Two questions can look the same, once an image or a stem is gone. Each is still asked.
        seen[shown] += 1
        entry = entries[question.id] = Entry(
            version=question.version,
            view=shown if seen[shown] == 1 else f"{shown}-{seen[shown]}",
            key=question.answer,
            n_options=len(question.options),
            has_image=bool(question.images),
            parts=tuple(part for part in PARTS if question.parts.get(part)),
            subspecialty=question.subspecialty,
            modality=question.modality,
            human_accuracy=question.human_accuracy,
            labels={name: question.labels[name] for name in columns if name in question.labels},
        )
        if only is None or question.id in only:
            samples.append(_sample(question, view, entry, condition))
    if not samples:
        remedy = "Make the pilot larger." if entries else condition.remedy
        raise UserError(f"{bank.name}: nothing to ask under `{condition.name}`. {remedy}")
    record = BankRecord(
        name=bank.name,
        fingerprint=bank.fingerprint,
        questions=len(bank.items),
        with_image=sum(bool(question.images) for question in bank.items),
        skipped=bank.skipped,
        automatic_parts=sum(question.automatic_parts for question in bank.items),
    )
    return Paper(record, condition, entries, samples)


def pilot_ids(bank: Bank, size: int | None) -> set[str] | None:
    """A fixed sample of the bank, in which each subspecialty has its share to within one."""
    if size is None:
        return None
    strata: dict[str, list[str]] = defaultdict(list)
    for question in bank.items:
        strata[question.subspecialty or ""].append(question.id)
    lined_up = [
        id for name in sorted(strata) for id in sorted(strata[name], key=lambda id: digest(id))
    ]
    size = min(size, len(lined_up))
    return {lined_up[int((step + 0.5) * len(lined_up) / size)] for step in range(size)}


def _sample(question: Question, view: View, entry: Entry, condition: Condition) -> Sample:
    pictures = [
        {"path": str(image.path), "digest": image.digest, "member": image.member}
        for image in view.images
    ]
    optional: dict[str, Any] = {
        "subspecialty": question.subspecialty,
        "modality": question.modality,
        "pictures": pictures,
        "schema": condition.schema,
    }
    return Sample(
        id=question.id,
        input=view.stem,
        choices=list(question.options),
        target=LETTERS[question.answer],
        metadata={name: value for name, value in optional.items() if value}
        | {**view.facts, "version": entry.version, "view": entry.view},
    )
