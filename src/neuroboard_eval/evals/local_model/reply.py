"""One generation, and the record of the settings that it really used."""

import threading
import time
from collections import Counter, deque
from typing import Any

import torch
from inspect_ai.model import (
    ChatMessage,
    Content,
    ContentReasoning,
    ContentText,
    GenerateConfig,
    ModelCall,
    ModelOutput,
    ModelUsage,
    StopReason,
)

from neuroboard_eval.errors import UserError
from neuroboard_eval.evals.local_model.prompt import encode, tiling
from neuroboard_eval.evals.local_model.weights import Weights

ALL_THREADS = torch.get_num_threads()
THINKING_MARKS = (("<think>", "</think>"), ("<unused94>", "<unused95>"))  # The second: MedGemma.


class LoopWatch:
    """Notices a reply that goes round in circles, as small models do until the limit."""

    def __init__(self) -> None:
        self._phrase: deque[int] = deque(maxlen=6)
        self._seen: Counter[tuple[int, ...]] = Counter()
        self._stale: deque[bool] = deque(maxlen=64)

    def add(self, token: int) -> None:
        self._phrase.append(token)
        self._seen[phrase := tuple(self._phrase)] += 1
        # A sound reply may restate a passage, but not for a fourth time.
        self._stale.append(self._seen[phrase] >= 4)

    @property
    def looping(self) -> bool:
        return sum(self._stale) >= 56


def generate(
    weights: Weights,
    messages: list[ChatMessage],
    config: GenerateConfig,
    abandoned: threading.Event,
    threads: int | None,
    split_images: bool | None,
) -> tuple[ModelOutput, ModelCall]:
    started = time.perf_counter()
    model = weights.model
    # A small model gains little from a second thread, and loses much by it on a busy machine.
    torch.set_num_threads(threads or (1 if weights.small else ALL_THREADS))
    tiles = tiling(weights, split_images)
    prompt, inputs = encode(weights, messages, tiles)
    length = inputs["input_ids"].shape[1]
    room = weights.context_window - length
    if room <= 0:
        raise UserError(
            f"The prompt has {length} tokens, but the context window of local/{weights.name} "
            f"holds {weights.context_window}. Shorten the prompt or use another model."
        )
    limit = min(config.max_tokens or _default_limit(weights), room)
    sampling = _sampling(weights, config)
    watch = LoopWatch()

    def should_stop(ids: torch.Tensor, *_: Any, **__: Any) -> torch.Tensor:
        watch.add(int(ids[0, -1]))
        return torch.tensor([watch.looping or abandoned.is_set()], device=ids.device)

    ends = _end_tokens(weights)
    torch.seed() if config.seed is None else torch.manual_seed(config.seed)
    with torch.inference_mode():
        tokens = model.generate(
            **inputs,
            **sampling,
            max_new_tokens=limit,
            eos_token_id=ends,
            pad_token_id=ends[0],
            stopping_criteria=[should_stop],
        )[0, length:].tolist()
    text = weights.tokenizer.decode(tokens, skip_special_tokens=True)
    stop: StopReason = "model_length" if len(tokens) == room else "max_tokens"
    if tokens[-1] in ends:
        stop = "stop"

    served = f"{weights.name}@{weights.revision}"
    output = ModelOutput.from_content(served, split_thinking(prompt, text), stop)
    output.usage = ModelUsage(
        input_tokens=length, output_tokens=len(tokens), total_tokens=length + len(tokens)
    )
    request = {
        "model": weights.name,
        "revision": weights.revision,
        "device": str(model.device),
        "dtype": str(model.dtype).removeprefix("torch."),
        "threads": torch.get_num_threads(),
        "batch_size": 1,
        "prompt": prompt,
        "max_tokens": limit,
        "seed": config.seed,
        "temperature": 0.0,
    }
    request |= {name: value for name, value in (sampling | tiles).items() if value is not None}
    response = {"text": text, "stop_reason": stop, "looping": watch.looping}
    # Inspect takes ModelOutput.time from the call, so this leaves out queueing and loading.
    return output, ModelCall.create(request, response, time=time.perf_counter() - started)


def _default_limit(weights: Weights) -> int:
    if "think>" in str(weights.processor.chat_template):
        return 16384
    return 512 if weights.small else 2048


def _sampling(weights: Weights, config: GenerateConfig) -> dict[str, Any]:
    """The user's settings, and the model's own where the user gave none."""
    own = weights.model.generation_config

    def setting(name: str, neutral: float) -> Any:
        values = (getattr(config, name, None), getattr(own, name), neutral)
        return next(value for value in values if value is not None)

    sample = bool(own.do_sample if config.temperature is None else config.temperature)
    settings = {"do_sample": sample, "repetition_penalty": setting("repetition_penalty", 1.0)}
    if not sample:
        return settings | {"temperature": None, "top_p": None, "top_k": None}
    return settings | {
        "temperature": float(setting("temperature", 1)),
        "top_p": setting("top_p", 1.0),
        "top_k": setting("top_k", 0),
    }


def _end_tokens(weights: Weights) -> list[int]:
    own = weights.model.generation_config.eos_token_id
    ends = [*(own if isinstance(own, list) else [own]), weights.tokenizer.eos_token_id]
    return [token for token in ends if token is not None]


def split_thinking(prompt: str, text: str) -> list[Content]:
    """Keep thinking apart from the answer, so that an option it weighs is not read as chosen."""
    for opening, closing in THINKING_MARKS:
        if prompt.rstrip().endswith(opening) or text.lstrip().startswith(opening):
            thinking, _, answer = text.lstrip().removeprefix(opening).partition(closing)
            return [ContentReasoning(reasoning=thinking.strip()), ContentText(text=answer.strip())]
    return [ContentText(text=text.strip())]
