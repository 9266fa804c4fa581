"""What a sentence says of the options that it names."""

import re
from enum import IntEnum
from typing import NamedTuple

from neuroboard_eval.answers.mentions import LETTER_MARK, MARK, UNCLEAR, Sentence, option_of


class Stance(IntEnum):
    """How firmly a sentence backs an option."""

    REJECTED = 0
    MENTIONED = 1
    ASSERTED = 2
    CONCLUDED = 3
    STATED = 4


class Claim(NamedTuple):
    """One or more options that a sentence names together, as in "B or E"."""

    options: frozenset[int]
    stance: Stance
    lettered: bool
    before: str
    after: str

    @property
    def option(self) -> int:
        """The option, if there is just one."""
        return min(self.options) if len(self.options) == 1 else UNCLEAR


_JOIN = r"[ ,(\"'%)]{0,4}(?:(?:or|and|nor|and/or|[/&])(?: possibly| maybe| perhaps| also)?[ \"']?)?"
_GROUP = re.compile(rf"{MARK}(?:{_JOIN}{MARK}){{0,30}}")
_MARKS = re.compile(MARK)
_LETTERED = re.compile(LETTER_MARK)

_IS = r"(?:is|are|was|(?:would|will|should|must|could|might|may|to) (?:\w+ly )?be|remains|becomes)"
_FILLER = (
    r"(?:[-—:=>→,\"'(\[ .]|\b(?:most|likely|probably|therefore|thus|clearly|indeed|then|actually"
    r"|definitely|still|option|the|an?|that|to|closest|approximately|about|either|both|answer)\b)"
)
_BEST = r"(?:correct|right|best|final|closest|(?:most|least) \w+|only|preferred|true)"
ANSWER_IS = re.compile(
    rf"(?:\b(?:answers?|ans|(?:{_BEST}|my) (?:option|choice|response|letter|selection))\b"
    rf"(?:(?: [^ ,:]+){{0,14}}?,? {_IS}\b| (?:to|for) [^:]{{1,40}}:| ?(?:choice|option)? ?[:=—-]"
    rf"| (?={MARK}))"
    r"|^(?:option|choice|selection) ?:"
    r"|\bi(?:'d|'ll| would| will| must|'m going to)? (?:choose|chose|select|pick|go with|go for)\b"
    r"|\b(?:respuesta|resposta|risposta|réponse|antwort|antwoord|cevap|jawaban|ответ)"
    r"(?: \w+)?(?: ?:| (?:es|est|ist|lautet|é|è)\b)|(?:答案|正解|答え|정답)[是为為は은:])"
)
ONLY_FILLER = re.compile(rf"{_FILLER}*")
_NOT_MINE = re.compile(
    r"\b(?:wrong|incorrect|other|another|tempting|common|possible|initial|first|previous|original"
    r"|alternative|second[- ]best|next[- ]best|your|student's) $"
)
_SUPPOSED = re.compile(
    r"\b(?:if|unless|whether|had (?:the|it|there)|otherwise|initially|at first|tempt\w+"
    r"|(?:might|may|could|would) (?:think|assume|argue|say that))\b"
)
_FORCED = re.compile(r"\bif (?:i|we|one|forced|you)\b")
_IS_THE_ANSWER = re.compile(
    rf"[\"')]*,? (?:{_IS}|as) (?:\w+ )?(?:the|my|our) (?:{_BEST} )?answer\b"
)
_CORRECTION = re.compile(
    r"\b(?:wait|actually|on (?:second thought|reflection)|correction|sorry|i meant?|no,|instead)"
    rf".{{0,40}}?(?:it's|it {_IS}|i meant?|make that|change \w+ answer to|go with|[,:])"
    rf"{_FILLER}*$|\bi meant? $"
)
_PRAISE = (
    r"(?:correct|best|right (?:one|option|choice)|(?:most|least) (?!common)\w+|of choice|closest"
    r"|greatest|highest|preferred|first-line|only (?:one|option|choice)|exception|diagnosis"
    r"|next step|(?:incorrect|false|true) (?:statement|option|one))"
)
_CONCLUSION_BEFORE = re.compile(
    rf"\b{_PRAISE}\b.*(?:\b{_IS}|:){_FILLER}*$"
    rf"|\b(?:that leaves|this leaves|leaving|left with|most likely(?: \w+){{0,3}}"
    rf"|most consistent with|best \w+ (?:by|as|with)|points? to(?:wards?)?){_FILLER}*$"
)
_CONCLUSION_AFTER = re.compile(
    rf"(?: \([^()]{{1,40}}\))?[\"')]*(?:[^,;]{{0,30}}?|[-:, ]+(?:this|which|it)\b[^,;]{{0,20}}?)"
    rf" (?:(?:{_IS}|seems|appears)(?: \w+ly| therefore)? (?:the )?{_PRAISE}|best \w+|fits best)\b"
    r"|[-:,( ]+correct\b(?! \w)"
)
_THEREFORE = re.compile(
    r"(?:therefore|thus|hence|so|in (?:conclusion|summary)|overall|based on|given)\b"
)
_ASSERTED = re.compile(rf"(?:\b(?:{_IS}|it's|called|known as)|=){_FILLER}*$")
_ENDS_CLAUSE = re.compile(r"[\"')%]*(?:$|[.,;:!]| \(| -| (?:because|since|as|which|due)\b)")

_NEGATED_BEFORE = re.compile(
    r"(?:\b(?:not|no|never|neither|nor|unlike|than|instead of|against|without|cannot|unlikely"
    r"|rul\w+ out|exclud\w+|eliminat\w+|less likely|other (?:options|choices))|n't)\b"
    r"(?:(?!\b(?:but|so|therefore|is|which|because)\b)[^,;:]){0,50}$"
)
_WRONG = (
    r"(?:incorrect|wrong|unlikely|less \w+|ruled out|excluded|eliminated|contraindicated|false"
    r"|inappropriate|inconsistent|unnecessary|a distractor)\b"
)
_NEGATED_AFTER = re.compile(
    r"(?:(?!\b(?:because|since|as|so|while|whereas|and|rather)\b)[^;\ue000-\ue1ff]){0,120}?"
    rf"(?:\b(?:not|cannot|never|no|{_WRONG})\b|n't)"
)
_CALLED_WRONG = re.compile(rf",? (?:which )?{_IS} (?:not (?:correct|right|the \w*)|{_WRONG})")
_NEXT_CLAUSE = re.compile(rf"({MARK}+)(?:,|,? and) (?={MARK})")
_VERB = re.compile(rf" (?:{_IS}|would|does|do|can)\b")


def claims_in(sentence: Sentence) -> list[Claim]:
    """The claims of a sentence, in order."""
    shape = sentence.shape
    claims = []
    for group in _GROUP.finditer(shape):
        start, end = group.span()
        before = shape[max(0, start - 250) : start]
        # In "the answer is C, A is wrong", the second mention opens a clause of its own.
        clause = _NEXT_CLAUSE.match(group[0])
        if clause and _VERB.match(shape, end) and _ASSERTED.search(before[-40:]):
            end = start + clause.end(1)
        named, after = shape[start:end], shape[end : end + 200]
        options = frozenset(map(option_of, _MARKS.findall(named)))
        lettered = _LETTERED.search(named) is not None
        claims.append(Claim(options, _stance(before, after), lettered, before, after))
    return claims


def _stance(before: str, after: str) -> Stance:
    if after.endswith("?") and not after.endswith("right?"):
        return Stance.MENTIONED
    if _CALLED_WRONG.match(after) and not is_statement(before):
        return Stance.REJECTED
    if is_statement(before):
        if _CALLED_WRONG.match(after):
            return Stance.REJECTED
        return Stance.MENTIONED if _is_supposed(before, after) else Stance.STATED
    if _NEGATED_BEFORE.search(before[-70:]):
        return Stance.REJECTED
    if _IS_THE_ANSWER.match(after) or (_ENDS_CLAUSE.match(after) and _CORRECTION.search(before)):
        return Stance.MENTIONED if _is_supposed(before, after) else Stance.STATED
    conclusion = _CONCLUSION_AFTER.match(after)
    if _CONCLUSION_BEFORE.search(before) or (
        conclusion and not _NEGATED_AFTER.match(conclusion[0])
    ):
        return Stance.MENTIONED if _is_supposed(before, after) else Stance.CONCLUDED
    if _ASSERTED.search(before[-40:]) and _ENDS_CLAUSE.match(after):
        return Stance.CONCLUDED if _THEREFORE.match(before) else Stance.ASSERTED
    return Stance.REJECTED if _NEGATED_AFTER.match(after) else Stance.MENTIONED


def is_statement(before: str) -> bool:
    """Whether these words announce the answer, as "the correct answer is" does."""
    return any(
        ONLY_FILLER.fullmatch(before, cue.end()) and not _NOT_MINE.search(before[: cue.start()])
        for cue in ANSWER_IS.finditer(before)
    )


def _is_supposed(before: str, after: str) -> bool:
    """Whether the claim is made of another case, as in "if she were febrile, it would be B"."""
    if "would" in before + after[:12] and " if " in after[:40]:
        return True
    return _SUPPOSED.search(before) is not None and not _FORCED.search(before)
