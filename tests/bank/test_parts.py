import pytest
from bank_files import one, record, refusal, write_jsonl

from neuroboard_eval.bank.parts import parts_stamp

HISTORY, EXAM, LABS = "A man’s arm was dislocated.", "Abduction is weak.", "Sodium is 140."
ASKS = "Which nerve is injured?"
STEM = f"{HISTORY} {EXAM} He smokes. {LABS} {ASKS}"


def texts(item):
    return {p: [item.question[a:b] for a, b in spans] for p, spans in item.parts.items()}


@pytest.mark.parametrize(
    "history",
    [
        f"{HISTORY}\nHe smokes.",
        f"He smokes.\n\n{HISTORY}",
        f"{HISTORY} He smokes.",
        "a man's arm  was dislocated.\nHe smokes.",
    ],
)
def test_excerpts_mark_spans(tmp_path, history):
    item = one(tmp_path, question=STEM, history=history, exam=EXAM, labs="N/A")
    assert item.question == STEM
    assert texts(item) == {"history": [HISTORY, "He smokes."], "exam": [EXAM]}


def test_other_text_comes_before_the_question_in_order(tmp_path):
    item = one(tmp_path, labs=LABS, history=HISTORY, question=ASKS, wrong_labs="Sodium is 120.")
    assert item.question == f"{HISTORY}\n\n{LABS}\n\n{ASKS}"
    assert texts(item) == {"history": [HISTORY], "labs": [LABS]}
    assert item.wrong_parts == {"labs": "Sodium is 120."}


def test_spans_move_with_text_put_before_them(tmp_path):
    item = one(tmp_path, question=f"{EXAM} {ASKS}", history=HISTORY, exam=EXAM)
    assert texts(item) == {"history": [HISTORY], "exam": [EXAM]}


def test_a_clause_before_the_question_word_may_be_a_part(tmp_path):
    item = one(tmp_path, question="After a fall, which nerve is injured?", history="After a fall,")
    assert texts(item) == {"history": ["After a fall,"]}


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ({"history": "A man's arm was once dislocated."}, "word for word"),
        ({"history": f"{HISTORY}\nHe drinks daily."}, "word for word"),
        ({"labs": "Potassium 4", "auto_labels": "auto-0"}, "word for word"),
        ({"exam": "is"}, "occurs 3 times"),
        ({"history": f"{HISTORY} {EXAM}", "exam": EXAM}, "in both history and exam"),
        ({"labs": f"{LABS} {ASKS}"}, "ask the question"),
    ],
)
def test_what_would_spoil_an_ablation_is_refused(tmp_path, cells, message):
    assert message in refusal(write_jsonl(tmp_path, [record(question=STEM, **cells)]))


def test_an_excerpt_that_occurs_twice(tmp_path):
    stem = f"{EXAM} He rests. {EXAM} {ASKS}"
    assert "occurs 2 times" in refusal(write_jsonl(tmp_path, [record(question=stem, exam=EXAM)]))
    assert texts(one(tmp_path, question=stem, exam=f"{EXAM}\n{EXAM}")) == {"exam": [EXAM, EXAM]}
    inside = one(
        tmp_path,
        question=f"He was told: {EXAM} {EXAM} {ASKS}",
        history=f"He was told: {EXAM}",
        exam=EXAM,
    )
    assert inside.parts["exam"][0][0] > inside.parts["history"][0][1]


def test_labels_are_automatic_until_edited(tmp_path):
    stamp = parts_stamp(HISTORY, EXAM, "")
    item = one(tmp_path, question=STEM, history=HISTORY, exam=EXAM, auto_labels=stamp)
    assert item.automatic_parts and not item.labels
    assert not one(tmp_path, question=STEM, history=HISTORY, auto_labels=stamp).automatic_parts
