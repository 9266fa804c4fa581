"""One view of a request, whichever provider's format it came in."""

import base64
import re
import time
from dataclasses import dataclass, field
from functools import cached_property

OPTION = re.compile(r"^[ \t]*\(?([A-J])[.)][ \t]+(.*\S)", re.MULTILINE)
LIMITS = ("max_tokens", "max_completion_tokens", "max_output_tokens", "maxOutputTokens")


@dataclass
class Request:
    provider: str
    """openai, anthropic, google, mistral, or standin (the openai-api service)."""
    path: str
    model: str
    headers: dict = field(repr=False)
    """Names are in lower case."""
    body: dict = field(repr=False)
    batch: bool = False
    time: float = field(default_factory=time.monotonic)

    @classmethod
    def received(cls, http, path, body, batch=False):
        model = body.get("model") or path.partition("/models/")[2].rpartition(":")[0]
        headers = {name.lower(): value for name, value in http.headers.items()}
        return cls(http.path.split("/")[1], path, model, headers, body, batch)

    @cached_property
    def _parts(self):
        body = self.body
        turns = body.get("messages") or body.get("contents") or body.get("inputs") or body["input"]
        if isinstance(turns, str):
            return [{"text": turns}]
        last = [turn for turn in turns if turn.get("role") == "user"][-1]
        content = last.get("content") or last.get("parts") or ""
        return [{"text": content}] if isinstance(content, str) else content

    @cached_property
    def prompt(self):
        """The text of the last user message."""
        return "\n".join(part["text"] for part in self._parts if "text" in part)

    @cached_property
    def images(self):
        """The images of the last user message, as bytes."""
        found = []
        for part in self._parts:
            image = part.get("image_url") or part.get("source") or part.get("inlineData")
            if isinstance(image, dict):
                image = image.get("url") or image["data"]
            if image:
                # Google's SDK uses the URL-safe alphabet. This call reads both.
                found.append(base64.urlsafe_b64decode(image.rpartition(",")[2]))
        return found

    @cached_property
    def options(self):
        """The texts of the prompt's last run of lines lettered from A."""
        options = []
        for letter, text in OPTION.findall(self.prompt):
            if letter == "A":
                options = [text]
            elif ord(letter) - ord("A") == len(options):
                options.append(text)
        return options

    @property
    def settings(self):
        """The part of the body that holds the sampling settings."""
        return self.body.get("generationConfig") or self.body.get("completion_args") or self.body

    @property
    def max_tokens(self):
        return next((self.settings[name] for name in LIMITS if name in self.settings), None)

    @property
    def temperature(self):
        return self.settings.get("temperature")
