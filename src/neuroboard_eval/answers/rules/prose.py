"""What the rules for prose share."""

import re
from collections.abc import Iterator

from neuroboard_eval.answers.parsing import phrases
from neuroboard_eval.answers.parsing.claims import Claim, Stance
from neuroboard_eval.answers.parsing.marks import MARK, UNCLEAR
from neuroboard_eval.answers.parsing.reply import Finding, Reply

Backing = tuple[Finding, Claim]


def backings(reply: Reply, *, backwards: bool = False) -> Iterator[Backing]:
    """Each claim, but for those of a bare list of the options."""
    step = -1 if backwards else 1
    for line in range(len(reply.lines))[::step]:
        if reply.is_bare(line) and (reply.is_bare(line - 1) or reply.is_bare(line + 1)):
            continue
        for sentence in reply.sentences(line)[::step]:
            for claim in reply.claims(sentence)[::step]:
                if not claim.before and claim.stance == Stance.MENTIONED:
                    claim = claim._replace(stance=_stance_of_entry(reply, line, claim))
                yield Finding(claim.option, sentence, line), claim


def _stance_of_entry(reply: Reply, line: int, claim: Claim) -> Stance:
    """An entry in a walk through the options may be judged later: "B) ... This is incorrect"."""
    sentences = reply.sentences(line)
    if reply.heading(line) != claim.option or len(sentences) > 8:
        return claim.stance
    if reply.is_bare(line) and reply.heading(line + 1) is None:
        sentences = reply.sentences(line + 1)
    entry = " ".join(sentence.shape for sentence in sentences)
    if phrases.THIS_IS_BEST.search(entry):
        return Stance.CONCLUDED
    return Stance.REJECTED if phrases.NEGATION.search(entry) else claim.stance


_IN_LIST = re.compile(
    r"(?: \([^()]{1,20}\))?(?:, (?!which|because|as|and)[\w ]{1,30}, (?:and|or) | or )"
)
_ENDS_LIST = re.compile(r"\b(?:and|or|as well as|also) $|^(?:while|although|though) [^,]*$")


def is_doubted(finding: Finding, claim: Claim) -> bool:
    """Whether an option is only raised: asked about, thought possible, or one of a list."""
    if not claim.lettered and (_IN_LIST.match(claim.after) or _ENDS_LIST.search(claim.before)):
        return True
    near = claim.before + claim.after.partition(",")[0][:30]
    return bool(
        finding.sentence.shape.endswith("?")
        or phrases.POSSIBLE.search(near)
        or phrases.PLANS.search(claim.before)
    )


def is_numeric(reply: Reply, finding: Finding, claim: Claim) -> bool:
    """Whether an option was named by a number, which may as well be part of the working."""
    texts = reply.options.texts
    is_text = finding.option != UNCLEAR and not claim.lettered
    return is_text and texts[finding.option].lstrip("-.")[:1].isdigit()


_RESULT = re.compile(r"(?:=|\b(?:is|are|be|get|gives|has|have|equals))(?: about)? ?-?\d")


def works_on(reply: Reply, finding: Finding, claim: Claim) -> bool:
    """Whether a number is only a step in a calculation that ends elsewhere."""
    if not is_numeric(reply, finding, claim):
        return False
    if claim.stance < Stance.ASSERTED and re.search(rf"\d|{MARK}", claim.after):
        return True
    rest = [claim.after, *(sentence.shape for _, sentence in reply.after(finding))]
    return any(map(_RESULT.search, rest))
