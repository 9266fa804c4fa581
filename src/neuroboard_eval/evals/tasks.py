"""The experiments. `Options` lists the arguments that they share."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Unpack

from inspect_ai import Task, task
from inspect_ai.model import Model, get_model

from neuroboard_eval.bank import PARTS
from neuroboard_eval.errors import UserError
from neuroboard_eval.evals.arguments import (
    MAX_REPEATS,
    BankSource,
    Options,
    as_typed,
    members_base_url,
    one_of,
    open_bank,
    whole_number,
)
from neuroboard_eval.evals.condition import Condition
from neuroboard_eval.evals.conditions import built_in
from neuroboard_eval.evals.paper import pilot_ids, set_paper
from neuroboard_eval.evals.prompts import read_template
from neuroboard_eval.evals.retrieval import MAX_PASSAGES, with_passages
from neuroboard_eval.evals.sitting import Sitting

STYLES = ("answer_only", "chain_of_thought", "confidence", "schema")


def experiment(
    condition: Condition | str,
    *,
    bank: BankSource = None,
    repeats: int = 3,
    **options: Unpack[Options],
) -> Task:
    """The task that puts a bank under a condition: a built-in one by name, or your own.

    Args:
        condition: What the model sees of each question.
        bank: A file, a public bank's name or a loaded bank. By default, the sample bank.
        repeats: How often each question is asked. The replies are voted into one answer.
        **options: See `Options`.
    """
    return _sitting(condition, bank, repeats, options).task()


@task
def text_baseline(bank: BankSource = None, repeats: int = 3, **options: Unpack[Options]) -> Task:
    """Every question, with no image."""
    return experiment("text", bank=bank, repeats=repeats, **options)


@task
def multimodal(bank: BankSource = None, repeats: int = 3, **options: Unpack[Options]) -> Task:
    """The questions that have an image, with it."""
    return experiment("multimodal", bank=bank, repeats=repeats, **options)


@task
def ablation(
    bank: BankSource = None, repeats: int = 3, withhold: str = "history", **options: Unpack[Options]
) -> Task:
    """The questions that have a part, without it. `withhold` is history, exam or labs."""
    part = one_of("withhold", withhold, PARTS)
    return experiment(f"no_{part}", bank=bank, repeats=repeats, **options)


@task
def ensemble_vote(
    bank: BankSource = None,
    repeats: int = 1,
    members: str | Sequence[str | Model] = (),
    name: str = "ensemble",
    condition: str = "text",
    **options: Unpack[Options],
) -> Task:
    """The option that most of `members` choose. A tie goes to the first listed.

    The report calls it `name`. `condition` is any built-in one, such as multimodal.
    """
    listed = members.split(",") if isinstance(members, str) else members
    voters = [member.strip() if isinstance(member, str) else member for member in listed]
    if len(voters) < 2:
        raise UserError("An ensemble needs two or more models: -T members=a/x,b/y,c/z")
    if options.get("stop_early"):
        raise UserError("An ensemble asks every member, to compare them. Leave out `stop_early`.")
    base_url = members_base_url()
    models = []
    for voter in voters:
        try:
            models.append(get_model(voter, base_url=base_url))
        except ValueError as error:
            raise UserError(f"Ensemble member {voter!r}: {error}") from error
    sitting = _sitting(condition, bank, repeats, options)
    # Without a base URL, a name is looked up when the run starts, in the run's own environment.
    sitting = replace(sitting, members=models if base_url else voters, kind="ensemble")
    figurehead = get_model(f"ensemble/{as_typed(name)}", base_url=base_url, memoize=False)
    return sitting.task(model=figurehead)


@task
def prompt_style(
    bank: BankSource = None,
    repeats: int = 3,
    style: str = "chain_of_thought",
    **options: Unpack[Options],
) -> Task:
    """The baseline in another `style`: answer_only, chain_of_thought, confidence or schema."""
    style = one_of("style", style, STYLES)
    condition = "text" if style == "answer_only" else style
    return experiment(condition, bank=bank, repeats=repeats, **options)


@task
def injected_error(
    bank: BankSource = None, repeats: int = 3, part: str = "history", **options: Unpack[Options]
) -> Task:
    """The questions that have a `part` (history, exam or labs), with wrong text in its place."""
    part = one_of("part", part, PARTS)
    return experiment(f"wrong_{part}", bank=bank, repeats=repeats, **options)


@task
def shuffled(bank: BankSource = None, repeats: int = 3, **options: Unpack[Options]) -> Task:
    """The options in another order at each repeat."""
    return experiment("shuffled", bank=bank, repeats=repeats, **options)


@task
def options_only(bank: BankSource = None, repeats: int = 3, **options: Unpack[Options]) -> Task:
    """The options without their question."""
    return experiment("options_only", bank=bank, repeats=repeats, **options)


@task
def wrong_image(bank: BankSource = None, repeats: int = 3, **options: Unpack[Options]) -> Task:
    """The questions that have an image, with another question's."""
    return experiment("wrong_image", bank=bank, repeats=repeats, **options)


@task
def retrieval(
    bank: BankSource = None,
    repeats: int = 3,
    literature: str | Path | None = None,
    passages: int = 5,
    **options: Unpack[Options],
) -> Task:
    """Each question after the best `passages` from the folder `literature`."""
    if literature is None:
        raise UserError("Retrieval needs a folder of your literature: -T literature=FOLDER")
    count = whole_number("passages", passages, MAX_PASSAGES)
    condition = with_passages(Path(as_typed(literature)).expanduser(), count)
    return experiment(condition, bank=bank, repeats=repeats, **options)


def _sitting(
    condition: Condition | str, source: BankSource, repeats: int, options: Options
) -> Sitting:
    bank = open_bank(source, options)
    if isinstance(condition, str):
        condition = built_in(condition, bank)
    pilot = options.get("pilot")
    only = pilot_ids(bank, None if pilot is None else whole_number("pilot", pilot, 1_000_000))
    return Sitting(
        set_paper(bank, condition, only),
        repeats=whole_number("repeats", repeats, MAX_REPEATS),
        template=read_template(as_typed(options.get("template"))),
        stop_early=bool(options.get("stop_early")),
    )
