"""Rules for replies that give their answer in passing."""

import re
from collections.abc import Iterator

from neuroboard_eval.answers import phrases
from neuroboard_eval.answers.claims import Claim, Stance
from neuroboard_eval.answers.marks import MARK, UNCLEAR
from neuroboard_eval.answers.reply import Finding, Reply


def conclusion(reply: Reply) -> Finding | None:
    """The last conclusion: "the most likely cause is...", "that leaves...", a lone last line."""
    last = len(reply.lines) - 1
    if reply.is_bare(last) and _stands_apart(reply, last):
        sentence = reply.sentences(last)[0]
        return Finding(reply.claims(sentence)[0].option, sentence, last)
    concluded = (
        finding
        for finding, claim in _claims(reply, backwards=True)
        if claim.stance == Stance.CONCLUDED
        or (claim.lettered and finding.line == last and _sums_up(reply, finding))
        or (
            claim.lettered and reply.is_bare(finding.line) and _is_lone_heading(reply, finding.line)
        )
    )
    found = next(concluded, None)
    if found and reply.heading(found.line) is not None:
        # A walk through the options may call several of them correct.
        rivals = (f for f in concluded if reply.heading(f.line) is not None)
        if any(rival.option != found.option for rival in rivals):
            return found._replace(option=UNCLEAR)
    return found


def _stands_apart(reply: Reply, line: int) -> bool:
    """Whether a line is not simply the next entry in a list of the options."""
    option = reply.heading(line)
    earlier = (reply.heading(other) for other in reversed(range(line)))
    previous = next((heading for heading in earlier if heading is not None), None)
    if option is None or reply.is_bare(line - 1):
        return option is not None and previous == len(reply.options) - 1 and _follows_list(reply)
    if previous is not None and not reply.claims(reply.sentences(line)[0])[0].lettered:
        return not reply.lines[line - 1].endswith(":") and previous == len(reply.options) - 1
    if previous is None:
        return option != 0 or "option" not in reply.lines[line - 1].lower()
    return option != previous + 1 and (option != 0 or not reply.lines[line - 1].endswith(":"))


def _is_lone_heading(reply: Reply, line: int) -> bool:
    """Whether no other line is headed by an option. A lone A may start a walk that was cut."""
    if reply.heading(line) == 0 and reply.stops_short:
        return False
    return reply.headed_lines == 1


def _follows_list(reply: Reply) -> bool:
    """Whether one whole list of the options comes straight before the last line."""
    first = len(reply.lines) - 1 - len(reply.options)
    return all(reply.heading(first + index) == index for index in range(len(reply.options)))


def _claims(reply: Reply, *, backwards: bool = False) -> Iterator[tuple[Finding, Claim]]:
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


def summary(reply: Reply) -> Finding | None:
    """The last sentence that names an option, if it begins with "therefore" or the like."""
    found, claim = next(_claims(reply, backwards=True), (None, None))
    if found is None or claim is None or not _sums_up(reply, found) or _is_doubted(found, claim):
        return None
    is_unfinished = reply.stops_short and found.line == len(reply.lines) - 1
    if claim.stance <= Stance.SUPPOSED or is_unfinished or _works_on(reply, found, claim):
        return None
    return None if reply.declines else found


def _sums_up(reply: Reply, finding: Finding) -> bool:
    claims = reply.claims(finding.sentence)
    return (
        phrases.THEREFORE.match(finding.sentence.shape) is not None
        and reply.heading(finding.line) is None
        and {claim.option for claim in claims if claim.stance > Stance.SUPPOSED} == {finding.option}
    )


def only_option(reply: Reply) -> Finding | None:
    """The one option that the reply asserts, or else the one that it names and does not reject."""
    start = reply.end_of_echo
    claims = [(found, claim) for found, claim in _claims(reply) if found.line >= start]
    named = [(found, claim) for found, claim in claims if claim.stance > Stance.SUPPOSED]
    direct = [pair for pair in named[:1] if _is_direct(reply, *pair, named)]
    # Before a reply is cut, only its first sentence can be told from a step on the way.
    asserted = [] if reply.stops_short else [p for p in named if p[1].stance == Stance.ASSERTED]
    if asserted and _is_numeric(reply, *asserted[-1]):
        backed = asserted[-1:]  # a calculation ends in its result
    else:
        backed = direct + asserted or ([] if reply.stops_short else named)
    if len({found.option for found, _ in backed}) != 1 or _works_on(reply, *backed[-1]):
        return None
    found = backed[0][0]
    verdicts = [claim for other, claim in claims if other.option == found.option]
    if any(phrases.CALLED_WRONG.match(claim.after) for claim in verdicts) or reply.declines:
        return None
    if direct or asserted:
        return found
    is_unjudged = reply.is_bare(found.line) and found.line == len(reply.lines) - 1
    is_doubted = all(_is_doubted(*pair) for pair in backed)
    return None if is_unjudged or is_doubted or verdicts[-1].stance == Stance.REJECTED else found


def _is_direct(
    reply: Reply, found: Finding, claim: Claim, named: list[tuple[Finding, Claim]]
) -> bool:
    """Whether the first sentence answers the question: "Fish live in water"."""
    if not _is_first_sentence(reply, found) or _is_doubted(found, claim):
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


_PLANS = re.compile(r"\b(?:let's|let us|let me|consider\w*|first|need to|step \d|includ\w+)\b")
_POSSIBLE = re.compile(r"\b(?:could|might|may|possib\w+|differential|one of)\b")


_IN_LIST = re.compile(
    r"(?: \([^()]{1,20}\))?(?:, (?!which|because|as|and)[\w ]{1,30}, (?:and|or) | or )"
)
_ENDS_LIST = re.compile(r"\b(?:and|or|as well as|also) $|^(?:while|although|though) [^,]*$")


def _is_doubted(finding: Finding, claim: Claim) -> bool:
    """Whether an option is only raised: asked about, thought possible, or one of a list."""
    if not claim.lettered and (_IN_LIST.match(claim.after) or _ENDS_LIST.search(claim.before)):
        return True
    near = claim.before + claim.after.partition(",")[0][:30]
    return bool(
        finding.sentence.shape.endswith("?")
        or _POSSIBLE.search(near)
        or _PLANS.search(claim.before)
    )


def _is_first_sentence(reply: Reply, finding: Finding) -> bool:
    return finding.line == 0 and finding.sentence == reply.sentences(0)[0]


def _is_numeric(reply: Reply, finding: Finding, claim: Claim) -> bool:
    texts = reply.options.texts
    is_text = finding.option != UNCLEAR and not claim.lettered
    return is_text and texts[finding.option].lstrip("-.")[:1].isdigit()


_RESULT = re.compile(r"(?:=|\b(?:is|are|be|get|gives|has|have|equals))(?: about)? ?-?\d")


def _works_on(reply: Reply, finding: Finding, claim: Claim) -> bool:
    """Whether a number is only a step in a calculation that ends elsewhere."""
    if not _is_numeric(reply, finding, claim):
        return False
    if claim.stance < Stance.ASSERTED and re.search(rf"\d|{MARK}", claim.after):
        return True
    rest = [claim.after, *(sentence.shape for _, sentence in reply.after(finding))]
    return any(map(_RESULT.search, rest))


def near_text(reply: Reply) -> Finding | None:
    """An option in nearly its own words, where the reply names none outright."""
    if reply.declines:
        return None
    found = {}
    cut = reply.sentences(len(reply.lines) - 1)[-1:] if reply.stops_short else []
    for line in range(reply.end_of_echo, len(reply.lines)):
        for at, sentence in enumerate(reply.sentences(line)):
            shape = sentence.shape
            if sentence in found or reply.claims(sentence) or reply.heading(line) is not None:
                continue
            concludes = phrases.THEREFORE.match(shape) or phrases.PRAISE.search(shape)
            if (line or at) and not concludes and (cut or _POSSIBLE.search(shape)):
                continue
            if shape.endswith("?") or sentence in cut or _PLANS.search(shape):
                continue
            found[sentence] = Finding(_restated(reply, sentence.text), sentence, line)
    restated = [finding for finding in found.values() if finding.option != UNCLEAR]
    return restated[-1] if len({finding.option for finding in restated}) == 1 else None


_PREDICATE = re.compile(rf"(?:\b{phrases.IS}|[=:]) ([^=:]{{1,200}}?)(?:[.,;]? ?$|, | because )")


def _restated(reply: Reply, text: str) -> int:
    options = reply.options
    near = options.nearest(text)
    if near is None and not phrases.NEGATION.search(text.lower()):
        near = options.nearest(text, within=True)
        if near is None and (predicates := _PREDICATE.findall(text)):
            near = options.nearest(predicates[-1])
    return UNCLEAR if near is None else near
