"""The study that `neuroboard demo` runs."""

from importlib.util import find_spec
from pathlib import Path

from neuroboard_eval.errors import UserError
from neuroboard_eval.study.file import read_study
from neuroboard_eval.study.model import Study

# Whether each sees images.
_MODELS = {
    "HuggingFaceTB/SmolVLM-256M-Instruct": True,
    "HuggingFaceTB/SmolLM2-360M-Instruct": False,
    "HuggingFaceTB/SmolLM2-135M-Instruct": False,
}


def demo_study(out: Path, questions: int) -> Study:
    fields = {
        "models": [{"model": f"local/{name}", "images": sees} for name, sees in _MODELS.items()],
        "experiments": ["text", "multimodal", "ablation", "ensemble"],
        "pilot": questions,
        "repeats": 1,  # at temperature 0 on one machine, a repeat is the same reply again
        "settings": {"max_tokens": 48},  # they answer first and then ramble
        "log_dir": str(out / "logs"),
        "report": str(out / "report"),
    }
    return read_study(None, fields)


def download_models() -> None:
    """Fetches the weights here, where the user can see the progress."""
    if not (find_spec("torch") and find_spec("transformers")):
        raise UserError(
            'The demo needs torch and transformers. In the clone: pip install ".[local]"'
        )
    from huggingface_hub import snapshot_download

    for name in _MODELS:
        try:
            snapshot_download(
                name, allow_patterns=["*.json", "*.txt", "*.safetensors"], ignore_patterns=["*/*"]
            )
        except Exception as error:
            raise UserError(
                f"Could not download {name} from Hugging Face ({type(error).__name__}). "
                "Check the connection and run the demo again."
            ) from error
