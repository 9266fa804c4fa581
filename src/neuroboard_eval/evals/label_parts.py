"""Labelling a vignette's sentences with any Inspect model."""

import asyncio
import re
from dataclasses import dataclass, field
from typing import cast

from inspect_ai.model import Model, get_model

from neuroboard_eval.bank.vignette.cues import Label
from neuroboard_eval.bank.vignette.labeller import LABELS, label_sentences
from neuroboard_eval.errors import UserError
from neuroboard_eval.evals.sitting import DEFAULTS

# The model sees numbered sentences and returns only labels, so it cannot rewrite a word.
_PROMPT = """\
Label each numbered sentence of this examination question with one of four words.

history: who the patient is, the complaint and its course, past illness, drugs, family and habits
exam: vital signs, appearance and findings of the physical or mental status examination
labs: tests of blood, urine, spinal fluid, tissue or genes, including each line of a table of them
neither: imaging, ECG, EEG and endoscopy; what the doctor now does or concludes; anything else

If the text is not about a patient, every sentence is neither.

{sentences}

Reply with one line for each sentence: its number, a colon and its label. Write nothing else."""
_LINE = rf"(?i)\b(\d+)\W{{1,8}}({'|'.join(LABELS)})\b(?=[^\w\n]*(?:$|\n|\d))"
_GIVE_UP_AFTER = 5
_ERROR_LENGTH = 300


@dataclass
class ModelLabeller:
    """A labeller that asks `model`. Where no usable reply comes, the offline one stands in."""

    model: str
    failed: dict[str, str] = field(default_factory=dict)
    """The id of each question that the model did not label, and why."""

    def __call__(self, questions: dict[str, list[str]]) -> dict[str, list[Label]]:
        return asyncio.run(self._label_all(questions))

    async def _label_all(self, questions: dict[str, list[str]]) -> dict[str, list[Label]]:
        try:
            model = get_model(self.model, config=DEFAULTS, memoize=False)
        except Exception as error:  # Each provider has its own error for a missing key or package.
            reason = re.sub(r"\[/?(?:bold|blue)\]|ERROR: ", "", str(error))  # Inspect's markup
            raise UserError(f"The model {self.model} cannot be used: {reason}") from error
        labels: dict[str, list[Label]] = {}
        async with model:
            # One at a time until it has worked once, so that a wrong key or name costs little.
            waiting = list(questions.items())
            while waiting and len(self.failed) == len(labels) < _GIVE_UP_AFTER:
                name, texts = waiting.pop(0)
                labels[name] = await self._label(model, name, texts)
            if labels and len(self.failed) == len(labels):
                raise UserError(
                    f"{self.model} labelled none of the first questions: {self.failed[name]}\n"
                    "Mend that, choose another model, or leave out --model."
                )
            rest = await asyncio.gather(*(self._label(model, *question) for question in waiting))
        return labels | dict(zip(dict(waiting), rest, strict=True))

    async def _label(self, model: Model, name: str, texts: list[str]) -> list[Label]:
        numbered = "\n".join(f"{n}. {' '.join(text.split())}" for n, text in enumerate(texts, 1))
        try:
            output = await model.generate(_PROMPT.format(sentences=numbered))
        except Exception as error:
            # Inspect's wrapper quotes the whole request. The provider's own error is its cause.
            self.failed[name] = " ".join(str(error.__cause__ or error).split())[:_ERROR_LENGTH]
        else:
            if labels := read_labels(output.completion, len(texts)):
                return labels
            self.failed[name] = "The reply did not give one label for each sentence."
        return label_sentences(texts)


def read_labels(reply: str, count: int) -> list[Label] | None:
    """The labels of sentences 1 to `count`, if the reply gives each exactly one."""
    given = sorted({(int(number), label.lower()) for number, label in re.findall(_LINE, reply)})
    if [number for number, _ in given] != list(range(1, count + 1)):
        return None
    return [cast(Label, label) for _, label in given]
