"""A conclusion in prose, after a walk through the options."""

from neuroboard_eval.answers.parsing import phrases
from neuroboard_eval.answers.parsing.claims import Claim, Stance
from neuroboard_eval.answers.parsing.marks import UNCLEAR
from neuroboard_eval.answers.parsing.reply import Finding, Reply
from neuroboard_eval.answers.rules.prose import backings, is_doubted, works_on


def conclusion(reply: Reply) -> Finding | None:
    """The last conclusion: "the most likely cause is...", "that leaves...", a lone last line."""
    last = len(reply.lines) - 1
    if reply.is_bare(last) and _stands_apart(reply, last):
        sentence = reply.sentences(last)[0]
        return Finding(reply.claims(sentence)[0].option, sentence, last)
    concluded = (f for f, claim in backings(reply, backwards=True) if _concludes(reply, f, claim))
    found = next(concluded, None)
    if found and reply.heading(found.line) is not None:
        # A walk through the options may call several of them correct.
        rivals = (f for f in concluded if reply.heading(f.line) is not None)
        if any(rival.option != found.option for rival in rivals):
            return found._replace(option=UNCLEAR)
    return found


def _concludes(reply: Reply, finding: Finding, claim: Claim) -> bool:
    if claim.stance == Stance.CONCLUDED or not claim.lettered:
        return claim.stance == Stance.CONCLUDED
    if finding.line == len(reply.lines) - 1:
        return _sums_up(reply, finding)
    return reply.is_bare(finding.line) and _is_lone_heading(reply, finding.line)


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


def summary(reply: Reply) -> Finding | None:
    """The last sentence that names an option, if it begins with "therefore" or the like."""
    found, claim = next(backings(reply, backwards=True), (None, None))
    if found is None or claim is None or not _sums_up(reply, found) or is_doubted(found, claim):
        return None
    is_unfinished = reply.stops_short and found.line == len(reply.lines) - 1
    if claim.stance <= Stance.SUPPOSED or is_unfinished or works_on(reply, found, claim):
        return None
    return None if reply.declines else found


def _sums_up(reply: Reply, finding: Finding) -> bool:
    claims = reply.claims(finding.sentence)
    return (
        phrases.THEREFORE.match(finding.sentence.shape) is not None
        and reply.heading(finding.line) is None
        and {claim.option for claim in claims if claim.stance > Stance.SUPPOSED} == {finding.option}
    )
