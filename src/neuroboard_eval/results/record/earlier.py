"""A table's replies, joined with what was recorded before of the same system and condition."""

from collections import defaultdict
from typing import Any, NamedTuple

from inspect_ai.log import read_eval_log

from neuroboard_eval.evals.paper import Paper
from neuroboard_eval.evals.replies import Reply, replies_in
from neuroboard_eval.results.logs import Log
from neuroboard_eval.results.record.checks import Replies


class Script(NamedTuple):
    """What a log is to hold of one question."""

    replies: dict[int, Reply]
    """By repeat."""
    files: dict[int, str]
    """The name of the file that gave each."""
    decisions: dict[str, Any]


def earlier_log(logs: list[Log], system: str, paper: Paper) -> Log | None:
    """The newest recording of a system on these questions. It holds all that still counts."""
    versions = {(id, entry.version) for id, entry in paper.entries.items()}
    for log in logs:
        series = log.header.kind, log.system, log.header.condition
        its = {(id, entry.version) for id, entry in log.header.questions.items()}
        if series == ("recorded", system, paper.condition.name) and its & versions:
            return log
    return None


def scripts_in(log: Log | None, paper: Paper) -> dict[str, Script]:
    """A log's replies to the questions that have not been edited since."""
    scripts = {}
    for sample in (read_eval_log(log.location).samples or ()) if log else ():
        entry, facts = paper.entries.get(str(sample.id)), sample.metadata
        files = {int(repeat): name for repeat, name in facts.get("recorded_from", {}).items()}
        if files and entry and (entry.version, entry.view) == (facts["version"], facts["view"]):
            replies = {reply.repeat: reply for reply in replies_in(sample.messages)}
            scripts[str(sample.id)] = Script(replies, files, facts.get("decisions", {}))
    return scripts


def join(earlier: dict[str, Script], new: Replies, file: str) -> tuple[dict[str, Script], str]:
    """The scripts that now count, and a sentence on what became of the earlier replies.

    A new reply replaces an earlier one, and the others stay. A corrected file, which has the name
    of an earlier one and shares a question with it, replaces all that it gave.
    """
    old = {
        (id, repeat): (reply, script.files[repeat])
        for id, script in earlier.items()
        for repeat, reply in script.replies.items()
    }
    answered = {turn for turn, (reply, _) in old.items() if reply.stop != "failed"}
    given = {turn for turn, reply in new.items() if reply.stop != "failed"}
    corrected = any(old[turn][1] == file for turn in answered & given)
    joined = {turn: held for turn, held in old.items() if not (corrected and held[1] == file)}
    kept = (answered & joined.keys()) - given
    joined |= {turn: (reply, file) for turn, reply in new.items() if turn not in kept}

    scripts: dict[str, Script] = defaultdict(lambda: Script({}, {}, {}))
    for (id, repeat), (reply, name) in sorted(joined.items()):
        scripts[id].replies[repeat], scripts[id].files[repeat] = reply, name
    for id in scripts.keys() & earlier.keys():
        if _as_read(scripts[id]) == _as_read(earlier[id]):
            scripts[id].decisions.update(earlier[id].decisions)
    fates = {
        "changed": sum(old[turn][0] != new[turn] for turn in answered & given),
        f"dropped, as {file} no longer has them": len(answered - given - kept),
        f"kept, which {file} does not have": len(kept),
    }
    return dict(scripts), "; ".join(f"{count} {fate}" for fate, count in fates.items() if count)


def _as_read(script: Script) -> list[tuple[str, list[int] | None]]:
    return [(reply.text, reply.order) for reply in script.replies.values()]
