"""What a provider's error means."""

import re

from inspect_ai.model import Model

from neuroboard_eval.evals.replies import Fault, Reply

_LENGTH = 300
# In order. Google words a minute's limit like a day's, and only the quota's id tells them apart.
_SIGNS: dict[Fault, tuple[int | None, str]] = {
    "key": (
        401,
        r"api[ _-]?key.{0,20}(not valid|invalid|expired)|(invalid|incorrect).{0,4}api.key"
        r"|PERMISSION_DENIED|permission_error",
    ),
    "quota": (
        402,
        r"insufficient.(quota|balance|credit)|credit balance|PerDay|limit: 0\b"
        r"|(usage|spending|billing.hard).limits?\b",
    ),
    "images": (
        None,
        r"image.{0,40}(not (enabled|supported)|only supported|unsupported)"
        r"|(not support|not accept|cannot (see|take|read)).{0,30}(image|vision|multimodal)"
        r"|not a (multimodal|vision)|text-only|unknown variant .image_url|support image input"
        r"|required for image input",
    ),
    "model": (404, r"invalid.model|model_not_found|model.{0,80}(not found|not exist)"),
}


def failure(model: Model, error: BaseException) -> Reply:
    """A failed request as a reply."""
    # Inspect's wrappers quote the whole request; the provider's own error is their cause.
    while type(error).__name__ in ("RetryError", "ModelGenerateError") and error.__cause__:
        error = error.__cause__
    codes = (getattr(error, name, None) for name in ("status_code", "code"))
    status = next((code for code in codes if isinstance(code, int)), None)
    message = " ".join(f"{type(error).__name__}: {error}".split())
    # Some SDKs keep an error's code out of its message.
    told = f"{message[:3000]} {getattr(error, 'body', '')!s:.3000}"
    fault = next(
        (
            fault
            for fault, (code, words) in _SIGNS.items()
            if (code and code == status) or re.search(words, told, re.IGNORECASE)
        ),
        None,
    )
    passing = type(error).__name__.endswith("TimeoutError") or (
        isinstance(error, Exception) and model.api.should_retry(error)
    )
    wait = _retry_after(error, message) if passing and not fault else None
    if cause := _connection_failure(error):
        fault, message = "model", f"{type(cause).__name__}: {cause}"
    return Reply(str(model), message[:_LENGTH], "failed", status, fault, wait)


def _connection_failure(error: BaseException | None) -> BaseException | None:
    """The cause, if no server took the connection. These are httpx's and aiohttp's names."""
    while error and not re.match("Connect(Error|Timeout)|ClientConnector", type(error).__name__):
        error = error.__cause__
    return error


def _retry_after(error: BaseException, message: str) -> float:
    response = getattr(error, "response", None) or getattr(error, "raw_response", None)
    header = getattr(response, "headers", {}).get("retry-after", "")
    seconds = re.fullmatch(r"(\d+\.?\d*)", header) or re.search(
        r"retryDelay\W+(\d+\.?\d*)", message
    )
    return float(seconds[1]) if seconds else 0
