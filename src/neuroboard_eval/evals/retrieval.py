"""The condition that shows passages from the user's own literature."""

from logging import getLogger
from pathlib import Path

from neuroboard_eval.bank import Question
from neuroboard_eval.evals import prompts
from neuroboard_eval.evals.condition import Condition, View

logger = getLogger(__name__)

MAX_PASSAGES = 50


def with_passages(literature: Path, passages: int) -> Condition:
    """Put the best passages of a folder before each question, labelled for citing."""
    from neuroboard_eval.literature import open_library

    library = open_library(literature)
    for file, reason in library.unreadable:
        logger.warning("Not searched: %s (%s)", file, reason)

    def show(question: Question) -> View:
        found = library.search(question.question, question.options, passages)
        quoted = [
            f"[P{number}] {passage.file}{f', page {passage.page}' if passage.page else ''}\n"
            f"{passage.text}"
            for number, passage in enumerate(found.passages, 1)
        ]
        stem = "\n\n".join(["Passages:", *(quoted or ["None found."]), "Question:"])
        facts = {"passages": len(quoted), "held_back": found.held_back}
        return View(f"{stem}\n{question.question}", facts=facts)

    facts: dict[str, int | str] = {"literature": library.fingerprint, "passages": passages}
    return Condition("retrieval", show, template=prompts.RETRIEVAL, facts=facts)
