import pytest
from bank_files import EXPECTED, HEADER, ROWS, content, refusal, warnings, write_csv, write_text

from neuroboard_eval.bank import load_bank


@pytest.mark.parametrize(
    "header",
    [
        "Stem,Option A,Option B,Option C,Option D,Correct answer",
        "QUESTION TEXT ,choice1,choice2,choice3,choice4,Key",
        "question,op1,op2,op3,op4,cop",
        "Questions,opa,opb,opc,opd,Correct Option (A-D)",
        "Prompt,Answer A,Answer B,Answer C,Answer D,Correct",
        "Pregunta,a),b),c),d),Respuesta",
        "question,option_0,option_1,option_2,option_3,label",
        "Question,1,2,3,4,Ans.",
    ],
)
def test_header_spellings_under_a_title(tmp_path, header):
    rows = [["Mock exam"], ["Subject:", "Questions"], [], header.split(","), ROWS[0], [], *ROWS[1:]]
    assert content(load_bank(write_csv(tmp_path, rows))) == EXPECTED


def test_columns_in_any_order(tmp_path):
    assert (
        content(load_bank(write_csv(tmp_path, [row[::-1] for row in [HEADER, *ROWS]]))) == EXPECTED
    )


def test_options_that_sound_like_headings(tmp_path):
    row = ["Which comes first?", "History", "Examination", "Labs", "Images", "A"]
    assert load_bank(write_csv(tmp_path, [HEADER, row])).items[0].options == row[1:5]


def test_no_header(tmp_path):
    assert content(load_bank(write_csv(tmp_path, ROWS))) == EXPECTED
    bank = load_bank(write_csv(tmp_path, [[f"n{n}", *row, "x"] for n, row in enumerate(ROWS)]))
    assert (content(bank), bank.items[2].id) == (EXPECTED, "n2")


def test_no_header_and_a_first_row_that_looks_like_one(tmp_path):
    rows = [["Which label marks the pons?", "A", "B", "C", "D", "B"], *ROWS]
    assert content(load_bank(write_csv(tmp_path, rows)))[1:] == EXPECTED


def test_no_header_and_a_topic_before_the_options_needs_a_mapping(tmp_path):
    path = write_csv(tmp_path, [[row[0], "Spine", *row[1:]] for row in ROWS])
    assert "question:2,options:3-6,answer:7" in refusal(path)
    assert content(load_bank(path, columns="question:1,options:3-6,answer:7")) == EXPECTED


@pytest.mark.parametrize(
    "columns",
    [
        {"question": "Ask", "options": "W+X+Y+Z", "answer": "Right, one"},
        "question:ask,A:W,B:X,C:Y,D:Z,answer:Right, one",
        ["question:Ask", "options:W", "X", "Y", "Z", "answer:6"],
    ],
)
def test_a_mapping_settles_unknown_names(tmp_path, columns):
    path = write_csv(tmp_path, [["Ask", "W", "X", "Y", "Z", "Right, one"], *ROWS])
    assert content(load_bank(path, columns=columns)) == EXPECTED


def test_a_wrong_mapping_is_named(tmp_path):
    path = write_csv(tmp_path, [HEADER, *ROWS])
    assert "no column 'Stem'" in refusal(path, columns="question:Stem")
    assert "'Ask' before a colon" in refusal(path, columns="Ask:question")
    assert "setting columns" in refusal(path, columns="question")


def test_a_vignette_column_is_shown_and_a_number_column_is_the_id(tmp_path):
    rows = [
        ["Question", "Vignette", "Lead-in", *HEADER[1:]],
        ["Q7", "A man falls on his shoulder.", *ROWS[0]],
    ]
    (item,) = load_bank(write_csv(tmp_path, rows)).items
    assert (item.id, item.question) == ("Q7", f"A man falls on his shoulder.\n\n{ROWS[0][0]}")


def test_prose_that_models_will_not_see_is_pointed_out(tmp_path):
    rows = [["Story", *HEADER], ["A man of fifty falls from a ladder onto his shoulder.", *ROWS[0]]]
    assert "question:Story+question" in warnings(write_csv(tmp_path, rows))


def test_an_exam_column_that_names_the_paper_is_a_label(tmp_path):
    path = write_csv(tmp_path, [["Exam", *HEADER], *(["ABNS 2019", *row] for row in ROWS)])
    assert content(load_bank(path)) == EXPECTED
    assert load_bank(path).items[0].labels == {"Exam": "ABNS 2019"}


def test_numbers_before_every_stem_become_ids(tmp_path):
    rows = [[f"{n}. {row[0]}", *row[1:]] for n, row in enumerate(ROWS, 12)]
    bank = load_bank(write_csv(tmp_path, [HEADER, *rows]))
    assert (content(bank), [item.id for item in bank.items]) == (EXPECTED, ["12", "13", "14"])
    mixed = load_bank(write_csv(tmp_path, [HEADER, rows[0], ROWS[1]]))
    assert mixed.items[0].question.startswith("12. ")


def test_headings_and_repeated_headers_are_not_questions_but_a_lone_stem_is(tmp_path):
    rows = [HEADER, ["Nerves"], ROWS[0], HEADER, *ROWS[1:]]
    assert content(load_bank(write_csv(tmp_path, rows))) == EXPECTED
    assert "row 7: There are no options" in refusal(write_csv(tmp_path, [*rows, ["Which is it?"]]))


def test_a_question_above_the_header_is_not_dropped(tmp_path):
    assert "row 1: " in refusal(write_csv(tmp_path, [ROWS[0], HEADER, *ROWS[1:]]))


def test_an_unquoted_comma_is_caught_even_if_the_key_still_fits(tmp_path):
    text = "question,A,B,answer\nWhich type is it, then?,A,B,A\n"
    assert "row 2: There is text in column E" in refusal(write_text(tmp_path, text, "bank.csv"))


def test_two_columns_for_one_option_are_refused(tmp_path):
    path = write_csv(tmp_path, [["question", "A", "B", "C", "C", "answer"], *ROWS])
    assert "same option" in refusal(path)


def test_a_key_kept_apart_from_its_distractors_is_spread_over_positions(tmp_path):
    header = ["Question", "Correct answer", "Distractor 1", "Distractor 2"]
    rows = [[f"Which is number {n}?", "right", "wrong", "worse"] for n in range(30)]
    items = load_bank(write_csv(tmp_path, [header, *rows])).items
    assert {item.options[item.answer] for item in items} == {"right"}
    assert {item.answer for item in items} == {0, 1, 2}
