"""Terse made-up banks and untidy real ones keep their stems, options, keys and labels."""

import docx
import pytest
from bank_files import (
    HEADER,
    ROWS,
    content,
    one,
    record,
    refusal,
    warnings,
    write_csv,
    write_jsonl,
    write_png,
    write_text,
    write_xlsx,
)

from neuroboard_eval.bank import load_bank

QUESTIONS = "1. Which?\nA. w\nB. x\nAnswer: B\n{}\n2. Which else?\nA. y\nB. z\nAnswer: A\n"


def first(folder, header, row):
    return load_bank(write_csv(folder, [header, row])).items[0]


@pytest.mark.parametrize("stem", ["Question 1: which?", "Q10 deficiency causes what?"])
def test_only_a_bare_number_is_taken_off_a_stem(tmp_path, stem):
    assert one(tmp_path, question=stem).question == stem


def test_a_question_that_reads_like_a_header_is_a_question(tmp_path):
    row = ["Q?", "Option A", "Option B", "Option C", "Option D", "C"]
    assert content(load_bank(write_csv(tmp_path, [HEADER, row, row]))) == [("Q?", row[1:5], 2)] * 2


def test_a_second_header_is_passed_over_only_if_it_means_the_same(tmp_path):
    same, other = ["Stem", *"ABCD", "Key"], ["question", "answer", *"ABCD"]
    assert len(load_bank(write_csv(tmp_path, [HEADER, ROWS[0], same, ROWS[1]])).items) == 2
    path = write_csv(tmp_path, [HEADER, ROWS[0], other, ROWS[1]])
    assert "row 3: This header differs" in refusal(path, skip_bad=True)


@pytest.mark.parametrize(
    "heading, before, question, stem",
    [
        ("context", "He fell.", ROWS[0][0], f"He fell.\n\n{ROWS[0][0]}"),
        ("vignette", "A man fell off a roof.", "Diagnosis", "A man fell off a roof.\n\nDiagnosis"),
        ("vignette", "Which nerve is it?", "Q1a", "Which nerve is it?"),
        ("case", "Meningioma", ROWS[0][0], ROWS[0][0]),
    ],
)
def test_short_text_is_part_of_the_stem_but_a_title_is_not(
    tmp_path, heading, before, question, stem
):
    assert first(tmp_path, [heading, *HEADER], [before, question, *ROWS[0][1:]]).question == stem


def test_a_misspelt_heading_loses_no_option(tmp_path):
    header = ["question", "Option A", "Option B", "Option C", "Optoin D", "answer"]
    assert first(tmp_path, header, ROWS[0]).options == ROWS[0][1:5]
    assert len(first(tmp_path, [*header[:4], "Reviewed", "answer"], ROWS[0]).options) == 3


def test_a_row_with_an_id_and_a_terse_stem_is_no_heading(tmp_path):
    assert "row 3" in refusal(write_csv(tmp_path, [["id", *HEADER], [1, *ROWS[0]], [2, "Stem"]]))


def test_headings_in_peoples_own_words(tmp_path):
    write_png(tmp_path / "q1.JPEG")
    cells = {
        "Sub-specialty / Topic": "Spine",
        "Image? (Y/N)": "Y",
        "Image file name": "Q1.jpg",
        "Type of imaging": "MRI",
        "% residents correct": "62",
        "Explanation / notes": "So.",
    }
    item = first(tmp_path, [*HEADER, *cells], [*ROWS[0], *cells.values()])
    read = (item.subspecialty, len(item.images), item.modality, item.human_accuracy, item.labels)
    assert read == ("Spine", 1, "MRI", 0.62, {})


@pytest.mark.parametrize(
    "options, answer",
    [({"1": "w", "2": "x", "3": "y"}, 2), ({"0": "w", "1": "x"}, 1), (["1) w", "2) x", "3) y"], 2)],
)
def test_numbered_options_settle_a_numeric_key(tmp_path, options, answer):
    assert one(tmp_path, options=options, answer=answer).answer == 1


def test_a_remark_after_the_key_may_not_name_another_option(tmp_path):
    assert one(tmp_path, answer="B (per the textbook)").answer == 1
    for key in ("B. It is the median nerve", "B (but the textbook says C)"):
        assert "disagree" in refusal(write_jsonl(tmp_path, [record(answer=key)]))


def test_records_may_name_their_options_differently(tmp_path):
    other = {"question": "Which?", "choices": ["w", "x"], "answer": "A"}
    assert load_bank(write_jsonl(tmp_path, [record(), other])).items[1].options == ["w", "x"]


@pytest.mark.parametrize(
    "fields, exam",
    [
        ({"exam": "Normal"}, "Normal"),
        ({"exam": "EXAM1", "labs": "LABS1"}, "EXAM1"),
        ({"exam": ["Weak.", "Numb."]}, "Weak.\nNumb."),
        ({"exam": "Case 1 exam", "question": "Case 1. Which?"}, "Case 1 exam"),
        (
            {"exam": "papilledema", "question": "What is it in a man with papilledema?"},
            "papilledema",
        ),
        ({"exam": "He is weak.", "question": "Pick one. He is weak."}, "He is weak."),
    ],
)
def test_terse_parts(tmp_path, fields, exam):
    item, _ = load_bank(write_jsonl(tmp_path, [record(**fields)] * 2)).items
    assert [item.question[start:end] for start, end in item.parts["exam"]] == [exam]


def test_a_modality_may_be_among_the_options(tmp_path):
    assert one(tmp_path, modality="MRI", options=["CT", "MRI"]).modality == "MRI"


def test_leftovers_in_options_are_pointed_out(tmp_path):
    said = warnings(write_jsonl(tmp_path, [record(options=["A. Radial", "Axillary", "-"])]))
    assert "only a dash" in said and "start with their letter" in said


def topics(path, **options):
    return [item.subspecialty for item in load_bank(path, **options).items]


def test_topics_above_their_questions(tmp_path):
    path = write_text(tmp_path, "Topic: Spine\n" + QUESTIONS.format("Topic: Tumor"))
    assert topics(path) == ["Spine", "Tumor"]


def test_sheets_and_headings_as_subspecialties(tmp_path):
    path = write_xlsx(tmp_path, {"Spine": [HEADER, ROWS[0]], "Tumor": [HEADER, ROWS[1]]})
    assert topics(path, columns="subspecialty:sheet") == ["Spine", "Tumor"]
    assert "has no headings" in refusal(path, columns="subspecialty:heading")
    document = docx.Document()
    for line in ("SPINE\n" + QUESTIONS.format("Tumor")).splitlines():
        document.add_paragraph().add_run(line).bold = line == "Tumor"
    document.save(tmp_path / "bank.docx")
    assert topics(tmp_path / "bank.docx", columns="subspecialty:heading") == ["SPINE", "Tumor"]


def test_an_explanation_above_the_options_is_not_sent(tmp_path):
    path = write_text(tmp_path, "1. Which?\nExplanation: It is x.\nA. w\nB. x\nAnswer: B")
    assert load_bank(path).items[0].question == "Which?"


def test_a_table_of_keys_with_explanations(tmp_path):
    keys = "Q\tAnswer\tExplanation\n1\tB\tIt is the one that fits.\n2\tA\tAs the text explains."
    path = write_text(tmp_path, f"1. Which?\nA. w\nB. x\n2. Which else?\nA. y\nB. z\n\n{keys}")
    assert [item.answer for item in load_bank(path).items] == [1, 0]


@pytest.mark.parametrize(
    "fields", [{"question": "Which?\nAnswer: B"}, {"options": ["Radial", "Axillary (Ans: B)"]}]
)
def test_a_key_left_in_the_text_is_refused(tmp_path, fields):
    assert "Models would see the words" in refusal(write_jsonl(tmp_path, [record(**fields)]))
