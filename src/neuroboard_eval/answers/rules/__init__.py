"""The reader's rules, in the order in which they are tried. docs/reading.md has examples."""

import re
from collections.abc import Sequence

from neuroboard_eval.answers.ballot import Outcome
from neuroboard_eval.answers.parsing import phrases
from neuroboard_eval.answers.parsing.marks import UNCLEAR
from neuroboard_eval.answers.parsing.options import Options
from neuroboard_eval.answers.parsing.reply import Finding, Reply
from neuroboard_eval.answers.parsing.text import after_reasoning
from neuroboard_eval.answers.rules.conclusion import conclusion, summary
from neuroboard_eval.answers.rules.json_field import answer_field
from neuroboard_eval.answers.rules.near_text import near_text
from neuroboard_eval.answers.rules.only_option import only_option
from neuroboard_eval.answers.rules.opening import opening
from neuroboard_eval.answers.rules.run_on import before_next_question
from neuroboard_eval.answers.rules.second_thought import second_thought
from neuroboard_eval.answers.rules.statement import statement, unlisted
from neuroboard_eval.answers.rules.token_limit import is_committed

Decision = tuple[int | None, Outcome, str, str]

OUTRIGHT = (statement, opening)
IN_PASSING = (unlisted, conclusion, summary, only_option, near_text)
_LONGEST_EVIDENCE = 300


def decide(text: str, options: Sequence[str], truncated: bool) -> Decision:
    """The choice, the outcome, the rule and the words that decided."""
    visible = after_reasoning(text)
    if visible is None:
        return None, "truncated", "open_reasoning", ""
    field = answer_field(visible)
    if field is not None:
        was_cut = truncated and visible.endswith(field)
        choice, outcome, _, _ = _read(field, options, was_cut)
        if outcome == "truncated" and not truncated:
            outcome = "unreadable"
        return choice, outcome, "json", field[:_LONGEST_EVIDENCE]
    return _read(visible, options, truncated)


def _read(text: str, options: Sequence[str], truncated: bool) -> Decision:
    bare = text.strip()
    # A lone letter, even one that is an option's text, is weighed against the options' letters.
    if not truncated and options.count(bare) == 1 and not re.fullmatch(r"\W*[A-Za-z]\W*|", bare):
        return options.index(bare), "answered", "exact", bare[:_LONGEST_EVIDENCE]
    for option in options:
        if "\n" in option.strip():
            text = text.replace(option.strip(), " ".join(option.split()))
    known = Options(options)
    rule, found = "none", None
    if (own := before_next_question(text, known)) is not None:
        reply = Reply(own, known)
        rule, found = _find(reply, truncated=False)
    # What came before another question counts only if it was a firm answer.
    if rule not in ("statement", "opening", "second_thought", "conclusion"):
        reply = Reply(text, known)
        rule, found = _find(reply, truncated)
    if found and found.option != UNCLEAR:
        return found.option, "answered", rule, found.sentence.text[:_LONGEST_EVIDENCE]
    if truncated:
        return None, "truncated", "cut_off", text[-80:]
    return _why_none(reply, rule, found)


def _find(reply: Reply, truncated: bool) -> tuple[str, Finding | None]:
    """The first rule that applies, and what it found."""
    for rule in OUTRIGHT if truncated else OUTRIGHT + IN_PASSING:
        found = rule(reply) if reply.lines else None
        if found is None:
            continue
        if rule in IN_PASSING and reply.stops_in_doubt:
            break
        if revised := second_thought(reply, found):
            return "second_thought", None if truncated else revised
        return rule.__name__, found if not truncated or is_committed(reply, found) else None
    return "none", None


def _why_none(reply: Reply, rule: str, found: Finding | None) -> Decision:
    evidence = found.sentence.text[:_LONGEST_EVIDENCE] if found else ""
    said = (evidence or " ".join(reply.lines)).lower()
    # An echo of our own prompt holds the words "Answer: I don't know".
    is_echo = reply.end_of_echo > 0 and not said.startswith("answer")
    if not is_echo and (words := phrases.ABSTENTION.search(said)):
        return None, "abstained", "abstention", words[0]
    if words := phrases.REFUSAL.search(said):
        return None, "refused", "refusal", words[0]
    if rule in ("none", "second_thought") and reply.stops_short:
        return None, "truncated", "cut_off", reply.lines[-1][-80:]
    return None, "unreadable", rule, evidence
