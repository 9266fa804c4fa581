import pytest
from bank_files import EXPECTED, HEADER, ROWS, content, refusal, warnings, write_png, write_text
from hypothesis import given, settings
from hypothesis import strategies as st

from neuroboard_eval.bank import load_bank
from neuroboard_eval.errors import UserError

LISTED = "A. {a}\nB. {b}\nC. {c}\nD. {d}\n"
PLAIN = "{n}. {q}\n" + LISTED + "Answer: {k}\n\n"
UNKEYED = "{n}. {q}\n" + LISTED


def typed(form, rows=ROWS, start=1):
    return "".join(
        form.format(n=n, q=q, a=a, b=b, c=c, d=d, k=k, t=[a, b, c, d]["ABCD".index(k)])
        for n, (q, a, b, c, d, k) in enumerate(rows, start)
    )


@pytest.mark.parametrize(
    "text",
    [
        "Mock exam\nChoose the best answer.\n\n" + typed(PLAIN),
        "Instructions\n1. Use a pen.\n2. No phones.\n\n" + typed(PLAIN),
        "Mock exam\n\n" + typed("{q}\n" + LISTED + "ANSWER: {k}\n\n"),
        typed("{q}\n" + LISTED + "ANSWER: {k}\n"),
        typed("{q}\n" + LISTED + "ANSWER: {k}\nExplanation: So it is.\n\n"),
        typed("Q{n}) {q}\n(a) {a}\n(b) {b}\n(c) {c}\n(d) {d}\nAns. ({k})\n"),
        typed(
            "Question {n}\n\n{q}\n\nA) {a}\n\nB) {b}\n\nC) {c}\n\nD) {d}\n\nCorrect answer: {t}\n"
        ),
        typed("{n}. {q} A) {a} B) {b} C) {c} D) {d}\nAnswer - {k}\n"),
        typed("{n}. {q}\nA. {a}\tC. {c}\nB. {b}\tD. {d}\nKey: {k}\n"),
        typed("{n}. {q}\nA. {a} B. {b}\nC. {c} D. {d}\nAnswer:\n{k}\n"),
        typed("{n}.{q}\nA.{a}\nB.{b}\nC.{c}\nD.{d} Answer: {k}\n"),
        typed(UNKEYED + "The correct answer is {k} because it is so.\n"),
        typed(UNKEYED + "Answer: {k}. {t}\nExplanation: Thus:\n1. One\n2. Two\nA. No\nB. No\n"),
        typed(UNKEYED + "Answer: {k}\n\nA. {a} is as said.\nB. So is {b}.\n\n"),
        typed(UNKEYED) + "Answer key\n" + typed("{n}. {k}\n"),
        typed(UNKEYED) + "\n" + typed("{n}-{k}, "),
        typed(UNKEYED) + "Answers: " + typed("{n}{k} "),
        typed(UNKEYED) + "Answers\n" + typed("{n}. {t}\n"),
        typed(UNKEYED)
        + "Answers and explanations\n"
        + typed("{n}. {k}. {t}\nThus:\n1. One\n2. Two\n"),
        typed(UNKEYED) + "Answers\n" + typed("Question {n}\nAnswer: {k}\nIt is so.\n"),
        typed(UNKEYED) + "Answers\n| No | Key |\n|---|---|\n" + typed("| {n} | {k} |\n"),
        typed(UNKEYED, ROWS[:2])
        + "Key\n1. B\n2. C\nPart two\n"
        + typed(UNKEYED, ROWS[2:])
        + "Key\n1. A",
        typed(UNKEYED, ROWS[:2])
        + "Part two\n"
        + typed(UNKEYED, ROWS[2:])
        + "Key\n1. B\n2. C\n1. A",
        "# Exam\n"
        + typed(
            "### {n}. {q}\n- A. {a}\n- **B. {b}**\n- C. {c}\n- D. {d}\n\n> **Answer:** {k}\n---\n"
        ),
        "".join(f"| {' | '.join(row)} |\n" for row in [HEADER, ["---"] * 6, *ROWS]),
        "".join("\t".join(row) + "\n" for row in [HEADER, *ROWS]),
    ],
)
@pytest.mark.parametrize("name", ["bank.txt", "bank.md"])
def test_layouts(tmp_path, text, name):
    assert content(load_bank(write_text(tmp_path, text, name))) == EXPECTED


def test_ids_are_the_numbers_unless_they_repeat(tmp_path):
    def ids(text):
        return [item.id for item in load_bank(write_text(tmp_path, text)).items]

    assert ids(typed(PLAIN, start=41)) == ["41", "42", "43"]
    assert ids(typed(PLAIN, ROWS[:2]) * 2) == ["1", "2", "3", "4"]


@pytest.mark.parametrize(
    "stem",
    [
        "Consider these:\n1. Pain\n2. Weakness\n3. Numbness\nWhich are true?",
        "Three patients are seen:\nA: a child\nB: an adult\nWhich needs surgery?",
        "A culture grows\nC. difficile and\nA. fumigatus. The dose is\n2.5 mg. What next?",
    ],
)
def test_lists_inside_a_stem_stay_there(tmp_path, stem):
    rows = [[stem, *row[1:]] for row in ROWS]
    assert [q.question for q in load_bank(write_text(tmp_path, typed(PLAIN, rows))).items] == [
        stem
    ] * 3


def test_wrapped_options_fields_and_a_starred_key(tmp_path):
    write_png(tmp_path / "my scan.png")
    text = (
        "1. What next?\n![](my%20scan.png) <!-- B -->\nA. Watch and\nwait\n*B. Operate\nat once\n"
        "Topic: Spine\nExplanation: It is urgent.\nVery.\n"
    )
    (item,) = load_bank(write_text(tmp_path, text, "bank.md")).items
    assert (item.question, item.options, item.answer) == (
        "What next?",
        ["Watch and wait", "Operate at once"],
        1,
    )
    assert (item.subspecialty, item.explanation, len(item.images)) == (
        "Spine",
        "It is urgent.\nVery.",
        1,
    )


def test_a_shared_case_reaches_each_of_its_questions(tmp_path):
    case = "A 60-year-old man has a weak arm."
    text = (
        typed(PLAIN, ROWS[:1])
        + f"Questions 2-3 refer to this case.\n\n{case}\n\n"
        + typed(PLAIN, ROWS[1:], 2)
    )
    items = load_bank(write_text(tmp_path, text)).items
    assert [item.question.startswith(case) for item in items] == [False, True, True]


@pytest.mark.parametrize(
    ("middle", "message"),
    [
        (typed(UNKEYED, ROWS[:1], 2), "question 2 (line 8): There is no key"),
        ("2. Describe the circle of Willis.\n", "question 2 (line 8): There are no options"),
        ("Which of these is true?\n- one\n- two\nAnswer: B\n", "line 8: "),
        ("2. Which?\nA. x\nB. y\nD. z\nAnswer: A\n", "Option C is empty"),
        ("2. Which?\nA. x\nB. y\nB. z\nAnswer: A\n", "Two options are lettered B"),
        ("2. Which?\nA. x\nB. y\nC Observation\nAnswer: A\n", "neither an option nor the answer"),
        ("A 60-year-old man has a weak arm.\n\n", "belongs to no question"),
    ],
)
def test_what_looks_like_a_question_is_never_dropped(tmp_path, middle, message):
    text = typed(PLAIN, ROWS[:1]) + middle + typed(PLAIN, ROWS[2:], 3)
    assert message in refusal(write_text(tmp_path, text))


def test_a_first_question_without_options_is_not_taken_for_a_preface(tmp_path):
    assert "line 1: " in refusal(write_text(tmp_path, "1. Describe it.\n" + typed(PLAIN, start=2)))


def test_a_list_of_keys_that_does_not_match(tmp_path):
    said = refusal(write_text(tmp_path, typed(UNKEYED) + "Answers\n1. B\n3. A\n4. C\n"))
    assert "question 2 (line 6): There is no key" in said and "key for question 4" in said


def test_a_gap_in_the_numbers_is_pointed_out(tmp_path):
    assert "follows question 3" in warnings(
        write_text(tmp_path, typed(PLAIN) + typed(PLAIN, start=5))
    )


def test_an_explanation_never_becomes_the_next_unnumbered_stem(tmp_path):
    form = "{q}\n" + LISTED + "ANSWER: {k}\nExplanation: One.\n\nTwo.\n\n"
    assert "unclear where" in refusal(write_text(tmp_path, typed(form)))


@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    st.sampled_from([PLAIN, "{q}\n" + LISTED + "ANSWER: {k}\n\n"]),
    st.sets(st.integers(0, 20), max_size=3),
)
def test_lost_lines_never_move_a_key_to_another_question(tmp_path_factory, form, lost):
    lines = [line for at, line in enumerate(typed(form).split("\n")) if at not in lost]
    try:
        bank = load_bank(write_text(tmp_path_factory.getbasetemp(), "\n".join(lines)))
    except UserError:
        return
    assert [(q.question, q.options[q.answer]) for q in bank.items] == [
        (q, o[k]) for q, o, k in EXPECTED
    ]
