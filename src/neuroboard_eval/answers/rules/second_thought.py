"""A change of mind after an answer."""

from neuroboard_eval.answers.parsing import phrases
from neuroboard_eval.answers.parsing.claims import Claim, Stance
from neuroboard_eval.answers.parsing.marks import UNCLEAR
from neuroboard_eval.answers.parsing.reply import Finding, Reply

# A reply with none of these has no second thought, and the rest of it need not be parsed.
_SIGNS = (
    *("wait", "actually", "thought", "reflection", "correction", "sorry", "i mean", "scratch"),
    *("reconsider", "rethink", "make that", "hmm", "hold on", "oops", "no,", "no.", "no!"),
    *("however", "but ", "most", "best"),
)


def second_thought(reply: Reply, finding: Finding) -> Finding | None:
    """A later change of mind: "Wait, it is C", "However, the most likely is (C)"."""
    rest = " ".join(reply.lines[finding.line :]).lower()
    is_settled = finding.option != UNCLEAR
    if is_settled and not any(sign in rest for sign in _SIGNS):
        return None
    revised, doubted_at = None, None
    sentences = [(finding.line, finding.sentence), *reply.after(finding)]
    for place, (line, sentence) in enumerate(sentences):
        shape, claims = sentence.shape, reply.claims(sentence)
        if phrases.SECOND_THOUGHT.search(shape):
            doubted_at = place
        is_doubting = doubted_at is not None and place - doubted_at <= 2
        if sentence == finding.sentence:
            claims = [c for c in claims[1:] if phrases.SECOND_THOUGHT.search(c.before)]
        elif is_doubting and _retracts(shape, claims, (revised or finding).option):
            revised = Finding(UNCLEAR, sentence, line)
        turns = doubted_at is not None or not is_settled or shape.startswith(("however", "but "))
        for claim in claims:
            corrects = is_doubting and _is_correction(claim) and not reply.starts_list(line)
            if corrects or (claim.stance == Stance.CONCLUDED and (turns or _sums_up(claim))):
                revised = Finding(claim.option, sentence, line)
    if doubted_at is not None and revised is None and reply.stops_short:
        line, sentence = sentences[doubted_at]
        revised = Finding(UNCLEAR, sentence, line)
    return revised if revised and revised.option != finding.option else None


def _retracts(shape: str, claims: list[Claim], option: int) -> bool:
    return phrases.RETRACTION.search(shape) is not None or any(
        claim.option == option and phrases.CALLED_WRONG.match(claim.after) for claim in claims
    )


def _is_correction(claim: Claim) -> bool:
    is_whole = claim.stance > Stance.SUPPOSED and claim.after.strip(".!") in ("", " instead")
    gives_reason = claim.stance == Stance.ASSERTED
    return (is_whole or gives_reason) and phrases.IT_IS.search(claim.before[-50:]) is not None


def _sums_up(claim: Claim) -> bool:
    return claim.lettered and phrases.THEREFORE.match(claim.before) is not None
