"""The `local/` provider: open text and image-text models, run in this process by transformers.

Inspect's own `hf/` provider refuses images. Every Inspect run imports this module, so torch loads
only with the first request.
"""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec
from typing import TYPE_CHECKING

from inspect_ai.model import ChatMessage, GenerateConfig, ModelAPI, ModelCall, ModelOutput, modelapi
from inspect_ai.tool import ToolChoice, ToolInfo

from neuroboard_eval.errors import UserError

if TYPE_CHECKING:
    from neuroboard_eval.evals.local_model.weights import Weights

# One thread serves all local models, since they share the processor and torch's random state.
_worker = ThreadPoolExecutor(max_workers=1, thread_name_prefix="local-model")


@modelapi(name="local")
class LocalModel(ModelAPI):
    """`local/OWNER/NAME` on Hugging Face, or `local/PATH` of a saved model.

    Model arguments (`-M`):
        device: cpu, cuda or mps. By default, the GPU if there is one.
        dtype: float32, bfloat16 or float16.
        revision: A branch, tag or commit on Hugging Face.
        threads: CPU threads.
        split_images: Whether a model that can tile an image does so. Tiles keep more detail at
            many times the cost, so on a CPU the default is not to.
    """

    def __init__(
        self,
        model_name: str,
        base_url: str | None = None,
        api_key: str | None = None,
        config: GenerateConfig | None = None,
        device: str | None = None,
        dtype: str | None = None,
        revision: str | None = None,
        threads: int | None = None,
        split_images: bool | None = None,
    ) -> None:
        if not (find_spec("torch") and find_spec("transformers")):
            raise UserError(
                f"local/{model_name} needs torch and transformers. "
                'Install them with: pip install "neuroboard-eval[local]"'
            )
        super().__init__(model_name, base_url, api_key, config=config or GenerateConfig())
        self._source = (model_name, revision, device, dtype)
        self._threads = threads
        self._split_images = split_images
        self._weights: Weights | None = None

    def max_connections(self) -> int:
        # Inspect heeds this only with adaptive connections off. Otherwise requests queue for the
        # worker with their attempt_timeout running, so a slow model needs max_connections=1.
        return 1

    async def generate(
        self,
        input: list[ChatMessage],
        tools: list[ToolInfo],
        tool_choice: ToolChoice,
        config: GenerateConfig,
    ) -> tuple[ModelOutput, ModelCall]:
        if tools:
            raise UserError(f"local/{self.model_name} cannot call tools. Use hf/ or vllm/.")
        abandoned = threading.Event()
        job = _worker.submit(self._generate, input, config, abandoned)
        try:
            return await asyncio.wrap_future(job)
        finally:
            # After a timeout or Ctrl-C, the worker stops at its next token.
            abandoned.set()

    def _generate(
        self, messages: list[ChatMessage], config: GenerateConfig, abandoned: threading.Event
    ) -> tuple[ModelOutput, ModelCall]:
        from neuroboard_eval.evals.local_model import reply, weights

        self._weights = self._weights or weights.load(*self._source)
        return reply.generate(
            self._weights, messages, config, abandoned, self._threads, self._split_images
        )
