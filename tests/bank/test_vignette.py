import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from neuroboard_eval.bank.vignette.labeller import label_sentences
from neuroboard_eval.bank.vignette.sentences import sentences
from neuroboard_eval.bank.vignette.stem import pieces


@pytest.mark.parametrize(
    "cut",
    [
        "T 38.5 C.| Reflexes are brisk.",
        "Dr. Lee grew S. aureus (approx. 3 colonies, e.g. Fig. 2).| It was treated.",
        "A 60 y.o. RH man fell at 3 a.m.| He woke.| 2 hours later he vomited.",
        "He said “I feel odd.”| Why?",
        "He has a headache.|Pupils are equal.",
        "Labs show:|\nNa+ 128|\npH 7.31|\n\nWhat next?",
        "A man of sixty comes to the emergency department with a sudden\nheadache.",
    ],
)
def test_sentences(cut):
    stem = cut.replace("|", "")
    assert [stem[a:b] for a, b in sentences(stem)] == [text.strip() for text in cut.split("|")]


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.sampled_from([*' \n.?;:"\xa0A', ", and ", "MRI", "exam", "He", "labs", "3"])))
def test_sentences_hold_all_the_text_and_pieces_never_overlap(words):
    stem = "".join(words)
    assert "".join("".join(stem[a:b] for a, b in sentences(stem)).split()) == "".join(stem.split())
    edges = [edge for span in pieces(stem) for edge in span]
    assert edges == sorted(edges)
    assert all(stem[a:b] == stem[a:b].strip() != "" for a, b in pieces(stem))


@pytest.mark.parametrize(
    "marked",
    [
        "h:54yo M w/ HTN p/w WHOL x2h.|e: T 38.5 C.|e: GCS 13, PERRL, L pronator drift."
        "|l: Na 128, INR 1.0.|n: NCCT: thick SAH.|-: Next step?",
        "h:A 30-year-old has amenorrhea.|e: Fundoscopy is normal.|h: She takes no drugs."
        "|l: Serum studies show:|l:\nProlactin 900|l:\nfT4 0.9|n:\nMRI: sellar mass|-:\nWhat next?",
        "h:A 45-year-old man has sciatica.|e: Examination shows a foot drop,"
        "|n: and MRI shows a disc.|n: It is large.|-: The root most likely to be compressed is",
        "h:A 7-year-old is drowsy.|-: What is the cause?|l:\nCSF:|l:\nGlucose 20 mg/dL",
        "h:A 7-year-old is drowsy.|-: Which values fit?|-:\nSerum sodium    Urine sodium",
        "h:A 70-year-old asks, “Is it cancer?”|-: Which of the following is the best reply?",
        "n:A researcher studies patients with glioma.|n: Serum is drawn.|-: What design is this?",
        "-:Which nerve is at risk in a 40-year-old with a tender neck?",
    ],
)
def test_labels(marked):
    parts = [part.split(":", 1) for part in marked.split("|")]
    stem = "".join(text for _, text in parts)
    texts = [stem[a:b] for a, b in pieces(stem)]
    given = [(label[0], text) for label, text in zip(label_sentences(texts), texts, strict=True)]
    assert given == [(label, text.strip()) for label, text in parts if label != "-"]
