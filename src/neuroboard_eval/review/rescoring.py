"""Scoring logs again, with today's reader and perhaps a corrected bank. No request is made."""

from getpass import getuser
from pathlib import Path

from inspect_ai.log import EvalSample, ProvenanceData, read_eval_log

from neuroboard_eval.answers import LETTERS
from neuroboard_eval.bank import Bank
from neuroboard_eval.errors import UserError
from neuroboard_eval.evals.conditions import built_in
from neuroboard_eval.evals.header import Entry, Header
from neuroboard_eval.evals.paper import Paper, set_paper
from neuroboard_eval.results.logs import Log, find_logs, our_score_name
from neuroboard_eval.results.selection import Selection, select
from neuroboard_eval.results.writing import save
from neuroboard_eval.review.changes import Changes, Standing, changes, some
from neuroboard_eval.review.rewrite import adopt_outside_edit, in_turn, score_again


def rescore(
    log_dir: str | Path, bank: Bank | None = None, *, by: str = "", reason: str = ""
) -> Changes:
    """Read every reply again, and keep people's decisions.

    Args:
        log_dir: A folder, or a URL that Inspect can write to.
        bank: Its keys and labels replace the logs', for the questions whose text is unchanged.
        by: Who is recorded as the author. By default, the user's login name.
        reason: Recorded with each score that changes.
    """
    before = select(log_dir)
    paper = set_paper(bank, built_in("text", bank)) if bank else None
    notes = []
    if paper:
        before = _logs_of(paper, before, log_dir)
        if edited := [id for id, entry in before.questions.items() if not _same(id, entry, paper)]:
            notes.append(
                f"Edited in {paper.bank.name} or absent from it, and so left as they were: "
                f"{some(edited)}. `neuroboard run` asks edited questions again."
            )
    reason = reason or (f"Scored again with {bank.name}" if bank else "Scored again")
    made = ProvenanceData(author=by or getuser(), reason=reason)
    standing = Standing.of(before)
    with in_turn(log_dir):
        written = sum(_rescore(log, paper, before, made) for log in before.logs)
    after = select(log_dir, before.logs[0].header.bank.name)
    return changes(standing, Standing.of(after), written, notes)


def _same(id: str, entry: Entry, paper: Paper) -> bool:
    return id in paper.entries and paper.entries[id].version == entry.version


def _logs_of(paper: Paper, newest: Selection, log_dir: str | Path) -> Selection:
    """The logs of this bank, which need not be the newest in the folder."""
    for log in newest.logs + find_logs(log_dir)[0]:
        if any(_same(id, entry, paper) for id, entry in log.header.questions.items()):
            return newest if log in newest.logs else select(log_dir, log.header.bank.name)
    raise UserError(
        f"No question of {paper.bank.name} has the same id, text and images in these logs. "
        "Give the bank that they were run on, with its keys corrected."
    )


def _rescore(log: Log, paper: Paper | None, selection: Selection, made: ProvenanceData) -> bool:
    whole = read_eval_log(log.location)
    header = _corrected(log.header, paper) if paper else log.header
    changed = header != log.header
    whole.eval.metadata = whole.metadata = (whole.eval.metadata or {}) | header.as_metadata()
    for sample in whole.samples or ():
        id = str(sample.id)
        if sample.error and not our_score_name(sample.scores):
            continue
        changed |= adopt_outside_edit(sample)
        if paper and _same(id, header.questions[id], paper):
            changed |= _relabel(sample, header.questions[id])
        # A log made after a ruling has not heard of it, though the report has.
        ruling = selection.rulings.get(id)
        current = sample.metadata["version"] == selection.questions[id].version
        if ruling and current and sample.metadata.get("ruling") != ruling._asdict():
            sample.metadata["ruling"], changed = ruling._asdict(), True
        changed |= score_again(whole, sample, made, always=False)
    if changed:
        save(whole, log.location)
    return changed


def _corrected(header: Header, paper: Paper) -> Header:
    same = {id for id, entry in header.questions.items() if _same(id, entry, paper)}
    questions = {
        id: paper.entries[id]._replace(view=entry.view) if id in same else entry
        for id, entry in header.questions.items()
    }
    bank = header.bank
    if same == questions.keys() and bank.questions == paper.bank.questions:
        bank = bank.model_copy(update={"fingerprint": paper.bank.fingerprint})
    return header.model_copy(update={"questions": questions, "bank": bank})


def _relabel(sample: EvalSample, entry: Entry) -> bool:
    before = sample.target, dict(sample.metadata)
    sample.target = LETTERS[entry.key]
    for name, label in (("subspecialty", entry.subspecialty), ("modality", entry.modality)):
        if label:
            sample.metadata[name] = label
        else:
            sample.metadata.pop(name, None)
    return (sample.target, sample.metadata) != before
