"""Turn Inspect's messages into a model's input."""

import base64
import io
from typing import Any

from inspect_ai.model import ChatMessage, ContentImage, ContentText
from PIL import Image

from neuroboard_eval.errors import UserError
from neuroboard_eval.evals.local_model.weights import Weights


def tiling(weights: Weights, split_images: bool | None) -> dict[str, bool]:
    """The image processor's own switch for tiles, if it has one, with the value to use."""
    images = getattr(weights.processor, "image_processor", None)
    if split_images is None and weights.model.device.type == "cpu":
        split_images = False
    return {
        switch: bool(getattr(images, switch)) if split_images is None else split_images
        for switch in ("do_image_splitting", "do_pan_and_scan")
        if hasattr(images, switch)
    }


def encode(
    weights: Weights, messages: list[ChatMessage], tiles: dict[str, bool]
) -> tuple[str, Any]:
    """The prompt as the model reads it, and its tensors."""
    parts = [part for message in messages for part in message.content_list]
    accepted = {"text", "reasoning", "image"} if weights.sees_images else {"text", "reasoning"}
    if refused := sorted({part.type for part in parts} - accepted):
        raise UserError(
            f"local/{weights.name} does not support {refused[0]} input. "
            "For images, use an image-text model such as local/google/medgemma-4b-it."
        )
    processor = weights.processor
    if processor.chat_template:
        turns = [{"role": m.role, "content": _turn(m, weights.sees_images)} for m in messages]
        prompt = processor.apply_chat_template(turns, add_generation_prompt=True, tokenize=False)
    else:
        prompt = "\n\n".join(message.text for message in messages)
    images = [_open(part.image) for part in parts if isinstance(part, ContentImage)]
    inputs = processor(
        text=[prompt],
        # A chat template writes the opening token itself, and a second one spoils Gemma's replies.
        add_special_tokens=not processor.chat_template,
        return_tensors="pt",
        **({"images": [images], **tiles} if images else {}),
    ).to(weights.model.device)
    return prompt, inputs.to(weights.model.dtype) if images else inputs


def _turn(message: ChatMessage, sees_images: bool) -> str | list[dict[str, str]]:
    if not sees_images:
        return message.text
    return [
        {"type": "text", "text": part.text} if isinstance(part, ContentText) else {"type": "image"}
        for part in message.content_list
        if isinstance(part, ContentText | ContentImage)
    ]


def _open(data_uri: str) -> Image.Image:
    # Inspect hands providers their images inline.
    return Image.open(io.BytesIO(base64.b64decode(data_uri.partition(",")[2]))).convert("RGB")
