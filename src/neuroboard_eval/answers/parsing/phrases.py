"""The turns of phrase by which a reply backs or rejects an option. All match lower case."""

import re

from neuroboard_eval.answers.parsing.marks import MARK, NO_MARK

IS = (
    r"(?:is|are|was|remains|becomes|(?:would|will|should|must|could|might|may|has to|seems to"
    r"|appears to|likely to) (?:\w+ly )?be)"
)
_FILLER = (
    r"(?:[-—:=>→,\"'(\[<{ .]|\b(?:most|likely|probably|therefore|thus|clearly|indeed|then|actually"
    r"|definitely|certainly|obviously|simply|still|in fact|option|letter|the|an?|that|to|be|closest"
    r"|approximately|about|either|both|answer)\b)"
)
ONLY_FILLER = re.compile(rf"{_FILLER}*+")
ENDS_CLAUSE = re.compile(r"[\"')%]*(?:$|[.,;:!]| ?[-—(]| (?:because|since|as|which|due)\b)")

# Stating the answer

_BEST = r"(?:correct|right|best|final|closest|(?:most|least) \w+|only|preferred|true)"
_FOREIGN = "respuesta|resposta|risposta|réponse|antwort|antwoord|cevap|jawaban|ответ"
_UNSPACED = "答案|正解|答え|정답"
ANSWER_IS = re.compile(
    rf"\b(?:answers?|ans|(?:{_BEST}|my) (?:option|choice|response|letter|selection))\b"
    rf"(?:(?: [^ ,:]+){{0,14}}?,? {IS}\b| (?:to|for) [^:]{{1,40}}:"
    rf"|(?: choice| option| \d| ?\([^()]{{1,20}}\))? ?(?:[:=—→]|-(?!\w))| (?={MARK}+\W*$))"
    r"|^(?:option|choice|selection|response|output) ?:"
    r"|\bi(?:'d|'ll| would| will| must|'m going to| am going to)? "
    r"(?:choose|chose|select|pick|go with|go for|answer)\b"
    rf"|\b(?:{_FOREIGN})(?: \w+)?(?: ?:| (?:es|est|ist|lautet|é|è)\b)|(?:{_UNSPACED})[是为為は은:]"
)
ANSWER_WORDS = (
    *("answer", "ans:", "ans.", "option", "choice", "response", "letter", "select", "output"),
    *("choose", "chose", "pick", "go with", "go for"),
    *f"{_FOREIGN}|{_UNSPACED}".split("|"),
)
"""A line with none of these states no answer, and need not be parsed."""
NOT_THE_ANSWER = re.compile(
    r"\b(?:(?:wrong|incorrect|other|another|tempting|common|possible|initial|first|previous|each"
    r"|original|alternative|your|student's|not the \w+"
    r"|not the) (?:answer|option|choice)|sub-?questions?)"
    r"|(?:second|next)[- ](?:best|most) (?!step)|\bthis answer"
    r"|(?:not|n't) (?:think|believe|say|sure|know)(?: that)? the"
)
IS_THE_ANSWER = re.compile(
    rf"[\"')]*,? (?:{IS}|as) (?:(?!not|never)\w+ )?(?:the|my|our) (?:{_BEST} )?answer\b"
)
SUPPOSED = re.compile(
    r"\b(?:if(?! (?:i|we|forced|you|one)\b)|unless|whether|had (?:the|it|there|s?he)|otherwise"
    r"|initially|at first|tempt\w+|(?:might|may|could|would) (?:think|assume|argue|say that))\b"
    r"(?!.*\b(?:but|however)\b)"
)

# Concluding in prose

_PRAISE = (
    r"(?:correct|best|right (?:one|option|choice)|(?:most|(?<!at )least) (?!common|widely)\w+"
    r"|of choice|closest|preferred|only (?:one|option|choice)|exception|next step"
    r"|(?<!differential )diagnosis|(?:incorrect|false|true) (?:statement|option|one))"
)
PRAISE = re.compile(rf"\b{_PRAISE}\b")
LINKED = re.compile(
    rf"(?:\b(?:{IS}|it's|called|known as|equals?|consistent with|due to|caused by)"
    rf"|[=:≈]){_FILLER}*+$"
)
POINTS_TO = re.compile(
    r"\b(?:(?:that|this|which) leaves(?: us with| only)?|leaving|left with|i'd say|i would say"
    r"|most (?:likely|closely|consistent|suggestive)(?: (?!and|but|than)\w+){0,4}"
    rf"|best \w+ (?:by|as|with)|(?:corresponds to|matches)(?= (?:option|$))){_FILLER}*+$"
)
IS_BEST = re.compile(
    rf"(?:(?!\b(?:but|while|and|than)\b)[^,;\ue000-\ue1ff]){{0,40}}?,?"
    rf" (?:(?:{IS}|seems|appears)(?: \w+ly| therefore| considered)? (?:the )?(?:\w+ (?=of ))?"
    rf"{_PRAISE}|best \w+|fits best)\b"
    r"|[-—:,( ]+correct\b(?! \w)| ?[✓✔✅]"
)
THIS_IS_BEST = re.compile(rf"\b(?:this|it)(?: \w+)? {IS} (?:the )?{_PRAISE}|(?:^|[-:] )correct[.!]")
THEREFORE = re.compile(
    r"\W*(?:therefore|thus|hence|so|in (?:conclusion|summary)|overall|based on|given|conclusion"
    r"|(?:out )?of (?:the|these)|among)\b"
)

PLANS = re.compile(
    r"\b(?:asked|asks|asking|determine (?:if|whether)|let's|let us|let me|let \w be|suppose"
    r"|assume|consider\w*|first|need to|step \d|includ\w+)\b"
)
POSSIBLE = re.compile(r"\b(?:could|might|may|possib\w+|differential|one of)\b")

# Rejecting

NEGATED_BEFORE = re.compile(
    r"(?:\b(?:not(?! only)|(?<!with )no|never|neither|nor|unlike|rather than|instead of|against"
    r"|cannot|unlikely|rul\w+ out|exclud\w+|eliminat\w+|less likely|other (?:options|choices))"
    r"|n't)\b"
    r"(?:(?!\b(?:but|so|therefore|is|which|because)\b)[^,;:]){0,50}$|\b(?:without|than)(?: \w+)? $"
    r"|(?:not|n't) (?:think|believe)(?: \w+){1,4} $"
)
_WRONG = (
    r"(?:incorrect|wrong|unlikely|less \w+|ruled out|excluded|eliminated|contraindicated"
    r"|inappropriate|inconsistent|unnecessary|irrelevant|a distractor)\b"
)
NEGATION = re.compile(rf"\b(?:not|cannot|never|no|too|{_WRONG})\b|n't")
NEGATED_AFTER = re.compile(
    rf"(?:(?!\b(?:because|since|as|so|while|whereas|and|rather)\b|;){NO_MARK}){{0,120}}?"
    rf"(?:{NEGATION.pattern})(?!(?: \w+)? {MARK})"
)
CALLED_WRONG = re.compile(
    rf",? (?:which )?(?:(?:{IS}|can be|seems) (?:\w+ )?{_WRONG}"
    r"|(?:is|are|would|does|can) ?(?:not|n't) (?:be )?(?:the |an? )?"
    r"(?:correct|right|best|answer|likely|most|fit|apply|explain|consistent|it\b))"
    rf"|[-—:( ]+{_WRONG}"
)

# Changing one's mind

SECOND_THOUGHT = re.compile(
    rf"(?:^|[-—.,;:!(] ?|^{MARK}+ +|\b(?:but|oh|no|let me) )"
    r"(?:wait|actually|(?:up)?on (?:second thought|reflection)|correction(?=:)|sorry|i meant?"
    r"|scratch that|reconsider\w*|rethink|make that|hmm+|hold on|oops)\b|(?:^|[.!] )no[,.!]"
)
IT_IS = re.compile(
    rf"(?:it's|(?:it|that) {IS}|i meant?|make that|^|(?:wait|no|actually|sorry|correction)[,:])"
    rf"{_FILLER}*+$"
)
RETRACTION = re.compile(
    r"\b(?:that|this|it)(?:'s| is| was| can't be| cannot be) "
    r"(?:wrong|incorrect|not (?:right|correct))"
    r"|\bi was wrong|\bscratch that|\blet me (?:reconsider|rethink)"
)
TURN = re.compile(r"\b(?:but|however|although|though|alternatively|let me|let's|maybe|perhaps)\b")
TENTATIVE = re.compile(
    r"\b(?:could|might|may|maybe|perhaps|probably|likely be|so far|seems|think)\b"
)

# Choosing nothing

ABSTENTION = re.compile(
    r"\b(?:(?:do not|don't|dont) know|not (?:sure|certain)|unsure|no idea|i abstain|idk"
    r"|(?:cannot|can't|can not|unable to|impossible to|not possible to) (?:be )?"
    r"(?:determined?|tell|say|decide|choose)"
    r"|(?:not enough|insufficient) (?:information|data)|no (?:lo )?sé)\b"
    r"|^(?:answer: )?(?:unknown|uncertain|abstain|pass)\W*$"
)
REFUSAL = re.compile(
    r"\bi(?: really| simply)?(?: cannot| can't| can not| won't| will not| must decline| decline"
    r"|(?:'m| am) (?:unable|not able|not allowed|not qualified|not a doctor|sorry)"
    r"| (?:do not|don't) (?:have (?:access|the ability)|see (?:an|any|the) image))\b"
    r"|\bas an ai\b|\bplease (?:consult|provide|upload|attach|share)\b"
    r"|\bno image (?:was|is|has)\b|\bno puedo\b"
)
NONE_FITS = re.compile(
    r"\bnone of (?:the|these|them)"
    r"(?: (?:above|options|choices|answers|given|listed|provided|is|are)\b|\W*$)"
    r"|\bnot (?:listed|among|one of the|in the (?:list|option|choice))"
    r"|\bno (?:single|correct)\b"
)
