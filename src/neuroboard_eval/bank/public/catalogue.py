"""The public banks, and the pinned files that they come from."""

from typing import NamedTuple


class Source(NamedTuple):
    name: str
    address: str
    """The folder of its files, up to the revision."""
    revision: str
    licence: str
    credit: str


class PublicBank(NamedTuple):
    source: Source
    about: str
    is_neurosurgery: bool
    file: str = ""
    rows: int = 0
    """How many questions `file` has, so that a cut or altered download is never used."""
    joins: tuple[str, ...] = ()
    """The banks that this one is made of, if it has no file of its own."""


_MEDXPERTQA = Source(
    "medxpertqa",
    "https://huggingface.co/datasets/TsinghuaC3I/MedXpertQA/resolve",
    "7e7c465a68eb2b866926bfa59c8c9d17a8daba65",
    "MIT",
    "MedXpertQA, Zuo et al. (2025), https://huggingface.co/datasets/TsinghuaC3I/MedXpertQA",
)
_PERUMEDQA = Source(
    "perumedqa",
    "https://raw.githubusercontent.com/rodrigo-carrillo/PeruMedQA",
    "cfc306425f7e9e15c5a2690d88b46a99cc013f35",
    "Apache-2.0 for the compilation; the examining body's own terms may also apply",
    "PeruMedQA, Carrillo-Larco et al. (2026), https://doi.org/10.1007/s40670-026-02692-w",
)
_MEDQA = Source(
    "medqa",
    "https://huggingface.co/datasets/GBaker/MedQA-USMLE-4-options/resolve",
    "0fb93dd23a7339b6dcd27e241cb9b5eca62d4d18",
    "MIT; the copy used, GBaker/MedQA-USMLE-4-options, is listed as CC BY 4.0",
    "MedQA, Jin et al. (2020), https://github.com/jind11/MedQA",
)

PUBLIC_BANKS = {
    "medxpertqa-neuro": PublicBank(
        _MEDXPERTQA,
        "MedXpertQA's nervous-system questions, with and without images.",
        is_neurosurgery=False,
        joins=("medxpertqa-neuro-text", "medxpertqa-neuro-images"),
    ),
    "medxpertqa-neuro-text": PublicBank(
        _MEDXPERTQA,
        "MedXpertQA's nervous-system questions without images.",
        is_neurosurgery=False,
        file="Text/test.jsonl",
        rows=2450,
    ),
    "medxpertqa-neuro-images": PublicBank(
        _MEDXPERTQA,
        "MedXpertQA's nervous-system questions with images.",
        is_neurosurgery=False,
        file="MM/test.jsonl",
        rows=2000,
    ),
    "perumedqa-neurosurgery": PublicBank(
        _PERUMEDQA,
        "Peru's specialty examinations of 2022 to 2025, in Spanish.",
        is_neurosurgery=True,
        file="01.Datasets/combined_exam_dataset.csv",
        rows=8380,
    ),
    "medqa-neuro": PublicBank(
        _MEDQA,
        "MedQA's USMLE-style vignettes on neurology, chosen by keywords.",
        is_neurosurgery=False,
        file="phrases_no_exclude_test.jsonl",
        rows=1273,
    ),
}
