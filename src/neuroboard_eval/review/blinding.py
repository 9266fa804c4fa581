"""Hiding who wrote a reply, where the reply says so itself."""

import re
from collections.abc import Iterable

from neuroboard_eval.results.logs import Log

MASK = "[name]"
_FAMILIES = (
    "chatgpt gpt atlasgpt openai claude anthropic gemini gemma medgemma bard google deepmind grok "
    "xai mistral mixtral llama deepseek qwen alibaba copilot microsoft cohere perplexity"
).split()
_SHORTEST = 3  # A system called "B" must not hide the letter.
_VERSION = r"(?:[- ]?\d(?:[\w.-]*\w)?|[- ](?:ai|opus|sonnet|haiku|pro|flash|mini|large)\b)*"


class Blind:
    """Masks the names of the folder's systems, and of well-known models and their makers."""

    def __init__(self, logs: Iterable[Log]) -> None:
        full = {name for log in logs for name in (log.system, *log.header.members)}
        names = {*full, *(name.rpartition("/")[2] for name in full), *_FAMILIES, "meta ai"}
        names = {name for name in names if len(name) >= _SHORTEST or re.fullmatch(r"o\d", name)}
        longest_first = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
        self._names = re.compile(rf"(?<!\w)({longest_first}){_VERSION}(?!\w)", re.IGNORECASE)

    def __call__(self, reply: str, question: str) -> str:
        """A name that the question itself uses stays: Claude's is also a midbrain syndrome."""
        used = {found[1].casefold() for found in self._names.finditer(question)}
        return self._names.sub(lambda hit: hit[0] if hit[1].casefold() in used else MASK, reply)
