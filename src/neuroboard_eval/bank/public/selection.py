"""Which of a source's questions make each bank, put into the documented columns.

A change here changes published banks, so it needs a new bank name.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any

Record = dict[str, Any]

# Starts of words. Those of the routine examination (reflexes, pupils, oriented) are left out.
_NERVOUS_SYSTEM = """
    alzheimer amyotrophic aphasi apraxi areflexi astrocyt ataxi babinski basal.gangli brain
    cauda.equina cerebell cerebr chorea cortical.atrophy csf dementia demyelin diplopia
    double.vision droop dysarthri dysdiadocho dysmetri dystoni encephal ependym epilep fascicul
    glioma glioblast guillain hemianop hemipar hemipleg huntington hydroceph intracrani kernig
    lumbar.puncture medulloblast mening migraine multiple.sclerosis myasthen myelopath nerve
    neuralgi neurofibrom neuron nuchal.rigidity nystagmus papilledema paraple parkinson pinprick
    plexus propriocep ptosis radicul romberg schwannoma spastic spinal.(?:cord|stenosis)
    subarachnoid subdural thalam trigeminal
""".split()  # noqa: SIM905
_SYMPTOMS = """
    clonus gait headache hyperreflexi hyporeflexi memory neuropath numbness paraly paresthesi
    seizure slurr stroke tingling tremor vertigo weakness
""".split()  # noqa: SIM905
_FIGURE = (
    r"(?<!have )(?<!has )\b(?:shown|pictured|depicted|displayed|attached)\b(?! (?:to|that|no|an?) )"
    r"|\b(?:figure|exhibit|photograph|photomicrograph)\b|\bthe (?:image|picture)\b|\(image"
)
_ADDED_OPTION = "Ninguna de las anteriores"


def _medxpertqa(records: list[Record]) -> Iterator[Record]:
    for record in records:
        if record["body_system"] == "Nervous":
            options = record["options"]
            yield {
                "id": record["id"],
                "question": record["question"].rsplit("Answer Choices:", 1)[0].strip(),
                "options": [options[letter] for letter in sorted(options)],
                "answer": record["label"],
                "image": "\n".join(f"images/{name}" for name in record.get("images", [])),
                "medical_task": record["medical_task"],
                "question_type": record["question_type"],
            }


def _perumedqa(records: list[Record]) -> Iterator[Record]:
    asked: Counter[str] = Counter()
    for record in records:
        if unicodedata.normalize("NFC", record["source_file"]) == "Neurocirugía":
            year = record["year"]
            asked[year] += 1
            # The line breaks are those of the printed page.
            options = [" ".join(record[f"option_{letter}"].split()) for letter in "ABCDE"]
            is_added = int(year) >= 2023 and options[-1] == _ADDED_OPTION
            yield {
                "id": f"{year}-{asked[year]:03}",
                "question": " ".join(record["questions"].split()),
                "options": options[:-1] if is_added else options,
                "answer": record["correct_answer"],
                "year": year,
            }


def _medqa(records: list[Record]) -> Iterator[Record]:
    for line, record in enumerate(records, 1):
        stem, options = record["question"], record["options"]
        if _is_neurological(stem, record["answer"]) and not re.search(_FIGURE, stem, re.I):
            yield {
                "id": f"test-{line}",
                "question": stem,
                "options": [options[letter] for letter in sorted(options)],
                "answer": record["answer_idx"],
                "usmle_step": record["meta_info"],
            }


def _is_neurological(stem: str, key: str) -> bool:
    """A patient of a stated age, and terms worth three points.

    A symptom that many illnesses cause scores one, and a term of the nervous system two.
    """
    # "No headache, seizures or numbness" is said of patients of every kind.
    affirmed = re.sub(r"\b(?:no|not|denies|denied|without|negative for)\b[^.;]*", "", stem.lower())
    text = f"{affirmed} {key.lower()}"
    points = sum(
        worth * bool(re.search(rf"\b{term}", text))
        for worth, terms in ((2, _NERVOUS_SYSTEM), (1, _SYMPTOMS))
        for term in terms
    )
    return points >= 3 and bool(re.search(r"(?:year|month|week|day|hour)s?.old", stem))


SELECTIONS: dict[str, Callable[[list[Record]], Iterator[Record]]] = {
    "medxpertqa": _medxpertqa,
    "perumedqa": _perumedqa,
    "medqa": _medqa,
}
