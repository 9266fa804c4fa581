"""Load a model onto the device and at the precision that suit this machine."""

import hashlib
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any
from weakref import WeakValueDictionary

import torch
import transformers
from transformers.utils.hub import cached_file

from neuroboard_eval.errors import UserError

DTYPES = ("float32", "bfloat16", "float16")
LARGE = 2_000_000_000
"""Parameters beyond which float32 would crowd a laptop's memory."""


@dataclass
class Weights:
    name: str
    revision: str
    model: Any
    processor: Any
    """For a text model, its tokenizer."""
    sees_images: bool

    @property
    def tokenizer(self) -> Any:
        return self.processor.tokenizer if self.sees_images else self.processor

    @cached_property
    def small(self) -> bool:
        return bool(self.model.num_parameters() < 1_000_000_000)

    @property
    def context_window(self) -> int:
        text = self.model.config.get_text_config()
        return int(getattr(text, "max_position_embeddings", self.tokenizer.model_max_length))


# Inspect makes a provider for each set of settings. They share one copy while any is in use.
_loaded: WeakValueDictionary[tuple[str | None, ...], Weights] = WeakValueDictionary()


def load(name: str, revision: str | None, device: str | None, dtype: str | None) -> Weights:
    if dtype not in (None, *DTYPES):
        raise UserError(f"local/{name}: dtype must be one of {', '.join(DTYPES)}, not {dtype}.")
    key = (name, revision, device, dtype)
    if weights := _loaded.get(key):
        return weights
    try:
        weights = _loaded[key] = _load(name, revision, torch.device(device or _device()), dtype)
    # torch reports a device that it was built without by an AssertionError.
    except (OSError, ValueError, ImportError, RuntimeError, AssertionError) as error:
        raise UserError(
            f"local/{name} could not be loaded. Check the name and the -M arguments. For a gated "
            "model such as MedGemma, accept its terms on huggingface.co and set HF_TOKEN.\n"
            f"{error}"
        ) from None
    return weights


def _load(name: str, revision: str | None, device: torch.device, dtype: str | None) -> Weights:
    transformers.logging.disable_progress_bar()
    source: dict[str, Any] = {"revision": revision, "trust_remote_code": False}
    config = transformers.AutoConfig.from_pretrained(name, **source)
    sees_images = type(config) in transformers.MODEL_FOR_IMAGE_TEXT_TO_TEXT_MAPPING
    architecture: Any = transformers.AutoModelForCausalLM
    preparation: Any = transformers.AutoTokenizer
    if sees_images:
        architecture = transformers.AutoModelForImageTextToText
        preparation = transformers.AutoProcessor
    processor = preparation.from_pretrained(name, **source)
    if dtype is None:
        with torch.device("meta"):
            dtype = _dtype(device, architecture.from_config(config).num_parameters())
    model = architecture.from_pretrained(name, dtype=getattr(torch, dtype), **source).to(device)
    return Weights(name, _revision(name, revision), model, processor, sees_images)


def _revision(name: str, revision: str | None) -> str:
    """The commit on Hugging Face or, for a folder, a digest of its files."""
    if not Path(name).is_dir():
        config = cached_file(name, "config.json", revision=revision, local_files_only=True)
        return Path(str(config)).parent.name[:12]
    digest = hashlib.sha256()
    for path in sorted(filter(Path.is_file, Path(name).iterdir())):
        with path.open("rb") as file:
            digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()[:12]


def _device() -> str:
    if torch.cuda.is_available():
        return "cuda"
    return "mps" if torch.backends.mps.is_available() else "cpu"


def _dtype(device: torch.device, parameters: int) -> str:
    # Never float16 unasked: Gemma's activations overflow in it, and the replies come out empty.
    # bfloat16 halves the time on a CPU that has it built in, and multiplies it on any other.
    cpu = torch.cpu.get_capabilities() if hasattr(torch.cpu, "get_capabilities") else {}
    native = device.type == "cuda" or cpu.get("avx512_bf16") or cpu.get("amx_bf16")
    if native or parameters > LARGE:
        return "bfloat16"
    return "float32"
