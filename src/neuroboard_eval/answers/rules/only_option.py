"""A reply that backs one option in passing, and no other."""

from neuroboard_eval.answers.parsing import phrases
from neuroboard_eval.answers.parsing.claims import Claim, Stance
from neuroboard_eval.answers.parsing.reply import Finding, Reply
from neuroboard_eval.answers.rules.prose import Backing, backings, is_doubted, is_numeric, works_on


def only_option(reply: Reply) -> Finding | None:
    """The one option that the reply asserts, or else the one that it names and does not reject."""
    start = reply.end_of_echo
    claims = [(found, claim) for found, claim in backings(reply) if found.line >= start]
    named = [(found, claim) for found, claim in claims if claim.stance > Stance.SUPPOSED]
    direct = [pair for pair in named[:1] if _is_direct(reply, *pair, named)]
    asserted = [pair for pair in named if _is_asserted(reply, *pair)]
    if asserted and is_numeric(reply, *asserted[-1]):
        backed = asserted[-1:]  # a calculation ends in its result
    else:
        backed = direct + asserted or ([] if reply.stops_short else named)
    if len({found.option for found, _ in backed}) != 1 or works_on(reply, *backed[-1]):
        return None
    found = backed[0][0]
    verdicts = [claim for other, claim in claims if other.option == found.option]
    if any(phrases.CALLED_WRONG.match(claim.after) for claim in verdicts) or reply.declines:
        return None
    if direct or asserted:
        return found
    is_unjudged = reply.is_bare(found.line) and found.line == len(reply.lines) - 1
    is_raised = all(is_doubted(*pair) for pair in backed)
    return None if is_unjudged or is_raised or verdicts[-1].stance == Stance.REJECTED else found


def _is_asserted(reply: Reply, found: Finding, claim: Claim) -> bool:
    """Whether a sentence ends in the option: "It is a meningioma", "She has 5"."""
    if reply.stops_short:
        # In working that was cut, only a letter tells an answer from a step on the way.
        is_finished = claim.after == "." and reply.headed_lines in (0, len(reply.options))
        return claim.stance == Stance.ASSERTED and claim.lettered and is_finished
    if claim.stance == Stance.ASSERTED:
        return True
    ends_reply = claim.after == "." and reply.lines[-1].endswith(found.sentence.text)
    return ends_reply and is_numeric(reply, found, claim) and not is_doubted(found, claim)


def _is_direct(reply: Reply, found: Finding, claim: Claim, named: list[Backing]) -> bool:
    """Whether the first sentence answers the question: "Fish live in water"."""
    if not reply.opens_with(found) or is_doubted(found, claim):
        return False
    rivals = [other for other, _ in named if other.option != found.option]
    if any(rival.sentence == found.sentence for rival in rivals) or reply.heading(0) is not None:
        return False
    if claim.before and claim.after and phrases.ENDS_CLAUSE.match(claim.after):
        return True
    # As its subject, an option may only be the first of several that the reply goes through.
    if "would" in claim.after or not found.sentence.text.endswith("."):
        return False
    if reply.stops_short:
        return not rivals and not phrases.TURN.search(" ".join(reply.lines).lower())
    return not rivals or (found.option != 0 and claim.after.startswith((" is ", " are ")))
