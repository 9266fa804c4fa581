"""What each column of a table of answers holds, judged by its heading."""

import re
from collections import Counter
from collections.abc import Sequence

from neuroboard_eval.bank.sheets import header_key
from neuroboard_eval.errors import UserError

NAMES = {
    "id": "id questionid qid itemid sampleid questionnumber questionnum questionno qnumber qnum "
    "qno itemnumber itemno item number no q question",
    "model": "model modelname",
    "reply": "reply response modelreply modelresponse modelanswer output completion prediction",
    "condition": "condition",
    "repeat": "repeat repetition epoch run attempt trial",
    "latency": "latency latencys latencysec latencyseconds seconds",
    "latency_ms": "latencyms",
    "option_order": "optionorder",
}
"""For each of our columns, the headings that it goes by, the surest first."""
LAYOUTS = "Give the columns id, model and reply, or id and one column for each model."

# In a wide table these could be systems.
_BESIDE_A_REPLY = "system llm participant respondent voter"
_NO_SYSTEM = re.compile(
    r"(question|stem|vignette|prompt)(text)?|(option|choice)(s|[a-j]|\d+)"
    r"|(correct|right|true|gold|reference|expected|official|actual)?(answer|option|choice|letter)?"
    r"(key|text|standard|index|idx)?"
    r"|(ground)?truth|target|label|solution|(sub)?speciali?ty|category|topic|modality|images?"
    r"|history|exam|labs|explanation|rationale|humanaccuracy|difficulty|source|year|date"
    r"|no|number|unnamed\d*"
)
# "gpt-5 correct" is about a system, and is not one.
_ABOUT_A_SYSTEM = re.compile(
    r"(?i)(?<![^\W_])(correct|key|score|points|latency|time|confidence|explanation|rationale"
    r"|notes?|comments?|remarks?)\W*(\([^()]*\))?$"
)
_SAYS_REPLY = re.compile(r"(?i)(?<=\S)(['’]s)?[\s_:-]+\(?(answer|reply|response|choice)s?\)?$")


def under_groups(header: list[str], above: list[str]) -> list[str]:
    """Headings that recur, such as `Answer`, each with the name that spans it in the row above."""
    counts, group, names = Counter(filter(None, header)), "", []
    for name, over in zip(header, above, strict=True):
        group = (over or group) if counts[name] > 1 else ""
        names.append(f"{group} {name}".strip())
    return names


def system_names(headings: list[str]) -> list[str]:
    """`Claude answer` is Claude's column, unless that would give two columns one name."""
    names = [_SAYS_REPLY.sub("", heading) for heading in headings]
    return names if len(set(names)) == len(names) else headings


def lay_out(
    header: list[str], filled: list[int], models: Sequence[str], place: str
) -> tuple[dict[str, int], list[int]]:
    """Where each of our columns is and, in a wide table, which columns are systems."""
    keys = [header_key(name) for name in header]
    ours = {
        ours: column
        for ours, names in NAMES.items()
        if (column := _find(names, keys, place)) is not None
    }
    if "reply" in ours:
        column = ours.get("model", _find(_BESIDE_A_REPLY, keys, place))
        return (ours if column is None else ours | {"model": column}), []
    others = [n for n in filled if n not in ours.values()]
    systems = [n for n in others if _is_system(header[n])]
    picked = [n for n in others if header[n] in models]
    if "model" in ours or (len(models) == 1 and not picked and not systems):
        # `answer` is as often the key, so it is the reply only where nothing else can be.
        column = _find("choice answer", keys, place)
        if column is None or systems:
            raise UserError(f"{place} has no `reply` column. Give that name to the replies.")
        return ours | {"reply": column}, []
    systems = picked if models else systems
    if twice := [name for name, count in Counter(header[n] for n in systems).items() if count > 1]:
        raise UserError(
            f"{place} has two columns named {twice[0]!r}. Rename one, or put repeats in rows of "
            "their own with a `repeat` column."
        )
    if sum(_is_system(header[n]) for n in others) > 1:  # One time cannot be every system's.
        ours = {name: column for name, column in ours.items() if not name.startswith("latency")}
    return ours, systems


def _find(names: str, keys: list[str], place: str) -> int | None:
    name = next((name for name in names.split() if name in keys), None)
    if name and keys.count(name) > 1:
        raise UserError(f"{place} has two `{name}` columns. Rename or delete one.")
    return keys.index(name) if name else None


def _is_system(heading: str) -> bool:
    return not _NO_SYSTEM.fullmatch(header_key(heading)) and not _ABOUT_A_SYSTEM.search(heading)
