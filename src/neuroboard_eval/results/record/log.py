"""Recorded replies as an Inspect log. Building it is many times faster than running a task."""

import re
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from importlib.metadata import version
from typing import Any
from uuid import uuid4

from inspect_ai.dataset import Sample
from inspect_ai.log import EvalConfig, EvalDataset, EvalLog, EvalSample, EvalSpec, EvalStats
from inspect_ai.model import ChatMessage, ChatMessageUser, ModelOutput

from neuroboard_eval.answers import LETTERS
from neuroboard_eval.bank.model import digest
from neuroboard_eval.evals import prompts
from neuroboard_eval.evals.header import Header
from neuroboard_eval.evals.replies import Reply, as_message
from neuroboard_eval.evals.scorer import score_replies
from neuroboard_eval.results.logs import SCORER, file_name
from neuroboard_eval.results.writing import save

# Nobody knows what else the system was told.
_SHOWN = "{question}\n\n{options}"
_SCORERS = [
    {
        "name": SCORER,
        "options": {},
        "metrics": [{"name": "neuroboard_eval/exam_metrics", "options": {}}],
    }
]


def scored_sample(
    sample: Sample, replies: Sequence[Reply], metadata: Mapping[str, Any]
) -> EvalSample:
    """A question with its replies and its score. Its images are named, and not copied."""
    options, facts = sample.choices or [], {**(sample.metadata or {}), **metadata}
    messages: list[ChatMessage] = []
    for index, reply in enumerate(replies):
        if not index or reply.order != replies[index - 1].order:
            shown = [options[position] for position in reply.order or ()] or options
            prompt = prompts.render(_SHOWN, str(sample.input), shown)
            messages.append(ChatMessageUser(content=prompt))
        messages.append(as_message(reply))
    return EvalSample(
        id=str(sample.id),
        epoch=1,
        uuid=uuid4().hex,
        input=sample.input,
        choices=options,
        target=sample.target,
        metadata=facts,
        messages=messages,
        output=ModelOutput.from_content(replies[0].voter, replies[0].text),
        scores={SCORER: score_replies(replies, options, LETTERS.index(str(sample.target)), facts)},
    )


def write_log(folder: str, system: str, header: Header, samples: list[EvalSample]) -> str:
    """Writes a new log, and returns its location."""
    now, task_id = datetime.now(UTC).isoformat(timespec="seconds"), uuid4().hex[:22]
    spec = EvalSpec(
        created=now,
        eval_id=uuid4().hex,
        run_id=uuid4().hex,
        task="recorded",
        task_id=task_id,
        task_version=f"{header.format}-{digest(header.questions)}",
        task_display_name=header.condition,
        dataset=EvalDataset(
            name=header.bank.name,
            samples=len(samples),
            sample_ids=[str(sample.id) for sample in samples],
            shuffled=False,
        ),
        model=f"recorded/{system}",
        config=EvalConfig(epochs=1),
        packages={"inspect_ai": version("inspect_ai")},
        metadata=header.as_metadata(),
        scorers=_SCORERS,  # type: ignore[arg-type]  # Inspect does not export their class
    )
    stats = EvalStats(started_at=now, completed_at=now)
    # The report names a log that it leaves out, so a local model's folders stay out of the name.
    short = file_name(system.rstrip("/\\"))
    label = re.sub(r"[^A-Za-z0-9]+", "-", f"{header.condition} {short}")[:60].strip("-")
    location = f"{folder.rstrip('/')}/{now.replace(':', '-')}_{label}_{task_id}.eval"
    save(EvalLog(status="success", eval=spec, stats=stats, samples=samples), location)
    return location
