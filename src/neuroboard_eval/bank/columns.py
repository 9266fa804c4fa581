"""What a column holds, by the names that people give it."""

import re
from functools import lru_cache

from neuroboard_eval.bank.grid import header_key

# Spelled as `header_key` gives them. Where a bank has several, the earlier name is preferred.
_SPELLINGS = {
    "id": "id questionid qid itemid uid uuid questionno questionnumber questionnum qno qnum "
    "itemno itemnumber no number num nr sno srno slno serialno",
    # All of these that hold prose are shown, in this order.
    "question": "context passage case casetext casestem clinicalcase scenario clinicalscenario "
    "vignette clinicalvignette casevignette stem questionstem itemstem stemtext question questions "
    "questiontext questionbody itemtext pregunta enunciado frage leadin leadinquestion",
    "question?": "prompt q item text query input problem",  # only where none of the above is
    "options": "options choices answeroptions answerchoices alternatives opciones answers",
    "distractors": "distractors incorrectanswers wronganswers",
    "answer": "correctanswer answerkey correctoption correctchoice correctletter answerletter "
    "correctanswerletter correctresponse rightanswer bestanswer answeridx answerindex correctindex "
    "correctidx answerno answernumber answer key correct ans cop keyedanswer correctans "
    "correctanswers correctanswertext answertext respuesta respuestacorrecta clave antwort",
    "answer?": "label gold target solution groundtruth",
    "subspecialty": "subspecialty subspeciality specialty speciality category topic subject "
    "subjectname topicname domain section bodysystem discipline contentarea especialidad tema",
    "image": "image images imagefile imagefiles imagepath imagepaths imagename imagefilename "
    "imagefilenames scanfile imageurl imagelink img figure figures figurefile fig "
    "picture pictures photo imagen media",
    "modality": "modality imagemodality imagingmodality imagetype imagingtype typeofimage "
    "typeofimaging scantype",
    "history": "history hpi clinicalhistory patienthistory historyofpresentillness",
    "exam": "exam examination physicalexam physicalexamination examfindings neuroexam "
    "examinationfindings neurologicalexam neurologicalexamination",
    "labs": "labs lab laboratory labresults labvalues labfindings laboratoryresults "
    "laboratoryfindings laboratoryvalues",
    "wrong_history": "wronghistory",
    "wrong_exam": "wrongexam",
    "wrong_labs": "wronglabs",
    "explanation": "explanation explanations rationale answerexplanation exp discussion feedback",
    "human_accuracy": "humanaccuracy humanaccuracypercent residentaccuracy percentcorrect "
    "correctpercent pctcorrect residentpercentcorrect residentspercentcorrect",
    "auto_labels": "autolabels",
}
FIELDS = tuple(name for name in _SPELLINGS if not name.endswith("?"))
_RANKED = {
    spelling: (name, rank)
    for name, spellings in _SPELLINGS.items()
    for rank, spelling in enumerate(spellings.split())
}
AFTER_THE_ANSWER = (
    r"answer|correct|key(?!word)|solution|explan|explic|rationale|discussion|feedback|teaching"
    r"|annotated|note|comment|remark|reference|source|citation"
)
"""In the `header_key` of a column that a candidate would see only after answering."""
_SHARE = r"accuracy|(?:percent|pct).*correct|correct.*(?:percent|pct|rate)"
_OPTION = (
    r"(?:answer)?(?:option|opt|op|choice|ans|response|alternative|alternativa|opcion|)"
    r"([a-k]|\d\d?)(?:text)?"
)


@lru_cache(maxsize=4096)
def meaning(name: str) -> tuple[str, int] | None:
    """The field of a column and its rank there. An option's rank is its letter or number."""
    if re.match(r"(?i)(?:image|img|fig|picture|photo).*(?:answer|explan)", name):
        return None
    for spelling in (name, re.sub(r"\s*[(\[].*", "", name, flags=re.DOTALL)):
        key = header_key(spelling)
        if key in _RANKED:
            return _RANKED[key]
        if found := re.fullmatch(_OPTION, key):
            mark = found[1]
            return ("option1", int(mark)) if mark.isdigit() else ("optionA", ord(mark) - ord("a"))
        if re.fullmatch(r"(?:distract[eo]r|(?:wrong|incorrect)(?:answer|option)?)[1-9a-i]", key):
            return "distractors", 0
        if re.fullmatch(r"(?:image|img|figure|fig|picture)(?:file|path)?[1-9a-f]", key):
            return "image", 0
    if re.search(_SHARE, key) and re.search("resident|human|trainee|candidate|examinee", key):
        return "human_accuracy", len(_RANKED)
    # "Topic / chapter" names one thing twice, but "History / exam" is neither part.
    named = (_RANKED.get(header_key(word)) for word in re.split(r"[/&]| or | and ", name))
    found_fields = {known[0] for known in named if known}
    if len(found_fields) == 1 and found_fields <= {"subspecialty", "explanation", "modality"}:
        return found_fields.pop(), len(_RANKED)
    return None


def column_letter(index: int) -> str:
    """As a spreadsheet names the column."""
    return column_letter(index // 26 - 1) + chr(ord("A") + index % 26) if index >= 0 else ""
