"""Reading and checking a study file."""

from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from pathlib import Path
from typing import Any

import yaml
from pydantic import ValidationError

from neuroboard_eval.bank.files import read_text
from neuroboard_eval.errors import UserError
from neuroboard_eval.evals.prompts import read_template
from neuroboard_eval.results.residents import read_residents
from neuroboard_eval.study.model import EXPERIMENTS, Candidate, Study, TokenPrice

_MAX_CHARACTERS = 1_000_000


class _Loader(yaml.SafeLoader):
    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        # YAML would keep the last of two `models:` and say nothing.
        seen = set()
        for key, _ in node.value:
            if str(key.value) in seen:
                raise yaml.MarkedYAMLError(
                    None, None, f"`{key.value}` is given twice", key.start_mark
                )
            seen.add(str(key.value))
        return super().construct_mapping(node, deep)


def read_study(path: str | Path | None, overrides: Mapping[str, Any] | None = None) -> Study:
    """The study in a file, with some fields replaced. With no file, those fields are the study.

    Paths in the file are relative to it, and those in `overrides` to the current folder.
    """
    file = Path(path).expanduser() if path else None
    where = f"{file.name}: " if file else ""
    folder = file.parent if file else Path()
    fields = _located({"log_dir": "logs", "report": "report"} | _fields(file), folder)
    fields |= _located(dict(overrides or {}), Path())
    for name in ("models", "experiments"):
        if isinstance(fields.get(name), str):
            fields[name] = [part.strip() for part in fields[name].split(",") if part.strip()]
    if isinstance(fields.get("models"), list):
        fields["models"] = [{"model": m} if isinstance(m, str) else m for m in fields["models"]]
    if isinstance(fields.get("residents"), str):
        fields["residents"] = read_residents(fields["residents"])
    try:
        study = Study.model_validate(fields)
    except ValidationError as error:
        raise UserError("\n".join(where + _explain(dict(e)) for e in error.errors())) from None
    study.template = read_template(study.template)
    study.experiments = [name.lower() for name in study.experiments]
    _name_models(study)
    if problems := [*_problems(study), *_name_members(study)]:
        raise UserError("\n".join(where + problem for problem in problems))
    return study


def nearest(word: object, valid: Iterable[str]) -> str:
    """The question that ends a message about a mistyped name."""
    return f"Did you mean `{get_close_matches(str(word), list(valid), 1, 0)[0]}`?"


def _fields(file: Path | None) -> dict[str, Any]:
    if file is None:
        return {}
    text = read_text(file)
    if len(text) > _MAX_CHARACTERS:
        raise UserError(f"{file.name} is too long for a study file. A bank goes after --bank.")
    try:
        fields = yaml.load(text, _Loader)
    except yaml.YAMLError as error:
        mark, problem = getattr(error, "problem_mark", None), getattr(error, "problem", error)
        raise UserError(
            f"{file.name}{f', line {mark.line + 1}' if mark else ''}: {problem}. Indent with "
            "spaces, and put a Windows path or text with a colon in 'single quotes'."
        ) from None
    if not isinstance(fields, dict):
        raise UserError(f"{file.name} is not a study file. It needs `bank:` and `models:` lines.")
    return {str(name).lower(): value for name, value in fields.items() if value is not None}


def _located(fields: dict[str, Any], folder: Path) -> dict[str, Any]:
    for name in ("bank", "images", "template", "literature", "residents", "log_dir", "report"):
        value = fields.get(name)
        if not isinstance(value, str) or "://" in value or "{" in value:
            continue
        path = (folder / Path(value).expanduser()).absolute()
        # A bank with no suffix and no file is a public bank's name.
        if name != "bank" or path.suffix or path.is_file():
            fields[name] = str(path)
    return fields


def _explain(error: dict[str, Any]) -> str:
    place = error["loc"]
    field = " > ".join(str(step + 1) if isinstance(step, int) else step for step in place)
    if error["type"] == "extra_forbidden":
        section = Study if len(place) == 1 else TokenPrice if "price" in place[:-1] else Candidate
        return f"`{field}` is not a field. {nearest(place[-1], section.model_fields)}"
    if error["type"] == "missing":
        return f"`{field}` is missing. Add it{', or give --model' if field == 'models' else ''}."
    hint = " Write 62% as 0.62." if place[0] == "residents" else ""
    return f"`{field}`: {error['msg']}.{hint}"


def _name_models(study: Study) -> None:
    short = [candidate.model.rpartition("/")[2] for candidate in study.models]
    for candidate, name in zip(study.models, short, strict=True):
        candidate.name = candidate.name or (name if short.count(name) == 1 else candidate.model)


def _problems(study: Study) -> Iterable[str]:
    for name in study.experiments:
        if name not in EXPERIMENTS:
            yield f"`experiments` has `{name}`, which is not one. {nearest(name, EXPERIMENTS)}"
    if "retrieval" in study.experiments and not study.literature:
        yield "`retrieval` needs `literature`, the folder of your books and papers."
    for number, candidate in enumerate(study.models, 1):
        if "/" not in candidate.model:
            yield f"`models > {number}`: `{candidate.model}` needs a provider, as in openai/gpt-5."
        if candidate.name in (other.name for other in study.models[: number - 1]):
            yield f"`models > {number}`: `{candidate.name}` is listed twice. Give each a `name`."


def _name_members(study: Study) -> Iterable[str]:
    """Rewrites each ensemble's members as their display names, and yields the problems."""
    if {"ensemble", "ensemble_vote"} & {*study.experiments} and not study.ensembles:
        study.ensembles = {"ensemble": [candidate.name for candidate in study.models]}
    models = [candidate.model for candidate in study.models]
    names = {c.model: c.name for c in study.models if models.count(c.model) == 1}
    names |= {candidate.name: candidate.name for candidate in study.models}
    for ensemble, members in study.ensembles.items():
        field = f"`ensembles > {ensemble}`"
        for member in members:
            if member not in names:
                yield f"{field}: `{member}` is not one of the models. {nearest(member, names)}"
        members[:] = [names.get(member, member) for member in members]
        if len(set(members)) < max(len(members), 2):
            yield f"{field} needs two or more models, each listed once."
        if ensemble in names:
            yield f"{field} has a model's name. Give it another."
