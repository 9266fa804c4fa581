"""Which matters need a person, as the rows of a workbook."""

from neuroboard_eval.results.logs import Log
from neuroboard_eval.results.selection import Selection
from neuroboard_eval.review.blinding import Blind
from neuroboard_eval.review.matters import Kind, Matter, find_matters
from neuroboard_eval.review.sheets import row_of

Sheets = dict[Kind, list[dict[str, str]]]


def blind_sheets(selection: Selection, decided: bool) -> Sheets:
    """Replies, votes and keys. `decided` adds those that have a decision already."""
    keys = _suspected_keys(selection) - selection.rulings.keys()
    keys |= selection.rulings.keys() if decided else set()

    def wanted(id: str, log: Log) -> bool:
        answer = log.answers[id]
        choices = {ballot.choice for ballot in answer.mark.ballots if ballot.outcome != "missing"}
        touched = bool(answer.mark.unreviewed) or "decisions" in answer.metadata
        return id in keys or None in choices or len(choices) > 1 or (decided and touched)

    # The order of codes is as good as random, so a row's place says nothing of its model.
    matters = sorted(find_matters(selection, wanted).values(), key=lambda matter: matter.code)
    listed = [
        m for m in matters if (m.id in keys if m.kind == "key" else _open(m, selection, decided))
    ]
    return _sheets(("reply", "vote", "key"), listed, selection)


def harm_sheet(selection: Selection, decided: bool) -> Sheets:
    """Each wrong option that any system chose, once, in the bank's order."""

    def wanted(id: str, log: Log) -> bool:
        return log.answers[id].mark.vote.choice not in (None, selection.key(id))

    places = {id: place for place, id in enumerate(selection.questions)}
    listed = [m for m in find_matters(selection, wanted).values() if _open(m, selection, decided)]
    listed.sort(key=lambda matter: (places[matter.id], matter.wrong or 0))
    return _sheets(("harm",), [matter for matter in listed if matter.why], selection)


def _suspected_keys(selection: Selection) -> set[str]:
    from neuroboard_eval.results.load import results_of
    from neuroboard_eval.stats.items import suspected_keys

    return set(suspected_keys(results_of(selection).table)["question_id"])


def _open(matter: Matter, selection: Selection, decided: bool) -> bool:
    ruling = selection.rulings.get(matter.id)
    if ruling and ruling.withdrawn:
        return False
    return (decided and any(matter.signed)) or (bool(matter.why) and not all(matter.signed))


def _sheets(kinds: tuple[Kind, ...], matters: list[Matter], selection: Selection) -> Sheets:
    blind = Blind(selection.logs)
    return {k: [row_of(m, selection, blind) for m in matters if m.kind == k] for k in kinds}
