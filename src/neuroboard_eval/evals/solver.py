"""The one solver: put a question to its voters, each in a fresh conversation."""

from collections.abc import Sequence
from pathlib import Path

import anyio
from inspect_ai.model import (
    ChatMessage,
    ChatMessageUser,
    Content,
    ContentImage,
    ContentText,
    GenerateConfig,
    Model,
    ModelOutput,
    ResponseSchema,
    get_model,
)
from inspect_ai.solver import Generate, Solver, TaskState, solver
from inspect_ai.util import JSONSchema

from neuroboard_eval.answers import LETTERS
from neuroboard_eval.answers.vote import is_settled
from neuroboard_eval.bank import Picture
from neuroboard_eval.errors import UserError
from neuroboard_eval.evals import prompts
from neuroboard_eval.evals.figurehead import run_settings
from neuroboard_eval.evals.provider import ask_provider
from neuroboard_eval.evals.reading import read_reply
from neuroboard_eval.evals.replies import Reply, Request, Source, as_message
from neuroboard_eval.evals.shuffle import shuffled_order


class MissingBallot(Exception):
    """Marks a sample as unfinished, so that `eval_set` and `inspect eval-retry` ask it again."""


@solver
def ask_voters(
    *,
    repeats: int = 3,
    members: Sequence[str | Model] = (),
    template: str = prompts.ANSWER_ONLY,
    shuffle: bool = False,
    schema: bool = False,
    stop_early: bool = False,
    source: Source | None = None,
    image_cache: str | None = None,
) -> Solver:
    """Put a sample's input and choices to each voter, and keep every reply as a message.

    Args:
        repeats: How often each voter is asked.
        members: The voters. By default, the task's own model.
        template: The prompt, holding {question} and {options}.
        shuffle: Reorder the options, differently for each repeat.
        schema: Have the provider enforce a JSON reply.
        stop_early: Ask no more once the vote cannot change.
        source: Where replies come from, if not straight from the provider.
        image_cache: A folder for converted images.
    """
    prompts.check_template(template)

    async def solve(state: TaskState, generate: Generate) -> TaskState:
        options = [choice.value for choice in state.choices]
        if not 2 <= len(options) <= len(LETTERS):
            raise UserError(f"Sample {state.sample_id} has {len(options)} choices. Give 2 to 10.")
        asked = state.user_prompt
        context = state.messages[: state.messages.index(asked)]
        media = await _media(asked, state.metadata.get("pictures", ()), image_cache)
        config = GenerateConfig() if source else await run_settings()
        if schema:
            config = config.model_copy(update={"response_schema": _letter_schema(len(options))})
        voters = [get_model(member) for member in members] or [get_model()]
        first = (state.epoch - 1) * repeats
        turns = [(voter, repeat) for repeat in range(first, first + repeats) for voter in voters]
        answered: dict[int, tuple[ChatMessageUser, Reply]] = {}

        async def take_turn(turn: int) -> None:
            voter, repeat = turns[turn]
            order = shuffled_order(asked.text, options, repeat) if shuffle else None
            text = prompts.render(
                template, asked.text, [options[i] for i in order or ()] or options
            )
            # Metadata is not sent, but it gives each ballot its own entry under `--cache`.
            prompt = ChatMessageUser(
                content=[*media, ContentText(text=text)] if media else text,
                metadata={"ballot": turn + 1},
            )
            view = state.metadata.get("view")
            request = Request(str(state.sample_id), view, voter, repeat, [*context, prompt], config)
            if reply := await (source or ask_provider)(request):
                answered[turn] = prompt, reply._replace(repeat=repeat, order=order)

        at_once = len(turns) // 2 + 1 if stop_early else len(turns)
        async with anyio.create_task_group() as group:
            for turn in range(at_once):
                group.start_soon(take_turn, turn)
        for turn in range(at_once, len(turns)):
            choices = [read_reply(reply, options, schema).choice for _, reply in answered.values()]
            if is_settled(choices, len(turns) - turn):
                break
            await take_turn(turn)

        exchanges = [answered[turn] for turn in sorted(answered)]
        state.messages = [*context, *_conversation(exchanges)]
        if failed := [reply for _, reply in exchanges if reply.stop == "failed"]:
            raise MissingBallot(f"{failed[0].voter}: {failed[0].text}")
        if exchanges:
            state.output = ModelOutput.from_content(exchanges[0][1].voter, exchanges[0][1].text)
        return state

    return solve


async def _media(
    asked: ChatMessageUser, pictures: Sequence[dict[str, str]], cache: str | None
) -> list[Content]:
    """A sample's own images, or its bank's. Those load only now, so that memory stays flat."""
    parts = [] if isinstance(asked.content, str) else asked.content
    media: list[Content] = [part for part in parts if part.type != "text"]
    for where in pictures:
        picture = Picture(Path(where["path"]), where["digest"], where.get("member"))
        uri = await anyio.to_thread.run_sync(picture.data_uri, Path(cache) if cache else None)
        media.append(ContentImage(image=uri))
    return media


def _conversation(exchanges: Sequence[tuple[ChatMessageUser, Reply]]) -> list[ChatMessage]:
    """Every reply under its prompt, with a prompt that several share shown once."""
    messages: list[ChatMessage] = []
    shown = None
    for prompt, reply in exchanges:
        if prompt.text != shown:
            shown = prompt.text
            messages.append(prompt.model_copy(update={"metadata": None}))
        messages.append(as_message(reply))
    return messages


def _letter_schema(count: int) -> ResponseSchema:
    # Letters and not option texts: providers compile and store each new schema, which would add to
    # every question's latency and leave its options with them.
    answer = JSONSchema(type="string", enum=list(LETTERS[:count]))
    shape = JSONSchema(
        type="object",
        properties={"answer": answer},
        required=["answer"],
        additionalProperties=False,
    )
    return ResponseSchema(name="answer", json_schema=shape, strict=True)
