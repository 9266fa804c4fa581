"""Copies of a question are held back with their answers. Textbook facts are not."""

import textwrap

import docx
import pytest

from neuroboard_eval.literature import open_library

VIGNETTE = (
    "A 52-year-old woman has a sudden severe headache and neck stiffness. CT shows diffuse "
    "subarachnoid hemorrhage, and an anterior communicating artery aneurysm is coiled. On day "
    "seven she becomes drowsy with right leg weakness. Which drug improves her outcome?",
    ["Nimodipine", "Dexamethasone", "Phenytoin", "Tranexamic acid"],
)
SHORT = ("Which nerve supplies the deltoid?", ["Axillary nerve", "Radial nerve", "Ulnar nerve"])
OPEN = ("The most common low-grade glioma of childhood is", ["Pilocytic", "Diffuse", "Pilomyxoid"])
GENERIC = ("Which of the following is true?", ["The dura has two layers", "The pia is thick"])
FILLER = "Lumbar stenosis narrows the canal and causes claudication on walking. " * 40


def lettered(options, form="{}. {}", between="\n", letters="ABCD"):
    return between.join(map(form.format, letters, options))


def search(folder, question, text=None):
    if text:
        (folder / "book.md").write_text(text, encoding="utf-8")
    return open_library(folder).search(*question, 5)


def assert_held(found):
    assert found.held_back > 0
    assert not any("GIVEAWAY" in passage.text for passage in found.passages)


@pytest.mark.parametrize("question", [VIGNETTE, SHORT, OPEN, GENERIC])
@pytest.mark.parametrize(
    "layout",
    [
        lambda stem, options: f"7. {stem}\n{lettered(options)}",
        lambda stem, options: f"{stem} {lettered(options[::-1], '({}) {}', ' ', 'abcd')}".upper(),
        lambda stem, options: textwrap.fill(f"{stem} {lettered(options, '{}) {}', ' ')}", 23),
        lambda stem, options: f"**Q7.** {stem}\n\n" + lettered(options, "- **{}.** {}"),
        lambda stem, options: "\n".join([stem, *options]),
    ],
)
def test_a_copy_is_held_back_in_any_layout(folder, question, layout):
    text = f"{FILLER}\n{layout(*question)}\nAnswer: {question[1][0]}. GIVEAWAY\n{FILLER}"
    assert_held(search(folder, question, text))


@pytest.mark.parametrize(
    ("question", "copy"),
    [
        (SHORT, "Q: Which nerve supplies the deltoid?\nA: Axillary."),
        (SHORT, "What nerve innervates the deltoid?\n" + lettered(SHORT[1])),
        (SHORT, "Which nerve sup- plies the del-\ntoid? The axillary."),
        (OPEN, "The most common low-\ngrade glioma of childhood is ____. Pilocytic."),
        (OPEN, "The most common low grade glioma of child\xadhood is\nAnswer: pilocytic"),
        (
            VIGNETTE,
            "A 55 year old lady has a sudden, severe headache with neck stiffness. A CT scan shows "
            "diffuse subarachnoid haemorrhage and her anterior communicating artery aneurysm is "
            "clipped. On day 7 she is drowsy, with right leg weakness. Name the drug. Nimodipine.",
        ),
    ],
)
def test_an_edited_copy_is_held_back(folder, question, copy):
    assert_held(search(folder, question, f"{copy} GIVEAWAY"))


@pytest.mark.parametrize(
    ("question", "fact"),
    [
        (SHORT, "The axillary nerve supplies the deltoid."),
        (SHORT, "The axillary nerve supplies the deltoid, unlike the radial nerve or ulnar nerve."),
        (SHORT, "It is the axillary nerve which supplies the deltoid. Why test it? It tears."),
        (SHORT, "Which nerve supplies the trapezius? The accessory, not the axillary."),
        (OPEN, "The most common low-grade glioma of childhood is pilocytic; diffuse is rarer."),
        (GENERIC, "The dura has two layers, and it is not true that the pia is thick."),
        (GENERIC, "Which of the following is true?\nA. Dura is bone\nB. Discs are vascular"),
        (
            VIGNETTE,
            "Subarachnoid hemorrhage causes sudden severe headache and neck stiffness. CT shows "
            "blood. After the aneurysm is coiled, vasospasm peaks on day seven, and the patient "
            "becomes drowsy. Nimodipine is the one drug that improves outcome.",
        ),
    ],
)
def test_a_textbook_fact_is_given(folder, question, fact):
    assert search(folder, question, fact) == ([("book.md", None, fact)], 0)


@pytest.mark.parametrize(("question", "cut"), [(SHORT, 12), (VIGNETTE, 111)])
def test_a_copy_split_over_pages_is_held_back_with_its_explanation(
    folder, write_pdf, question, cut
):
    stem, options = question
    fact = f"{options[0]} is described here."
    pages = [
        textwrap.fill(f"3. {stem[:cut]}") + "\n114",
        f"Chapter 2 Nerves\n{textwrap.fill(stem[cut:])}\n{lettered(options)}",
        f"Chapter 2 Nerves\n{options[0]} is right. GIVEAWAY",
        f"4. Name another use.\n{fact}",
    ]
    write_pdf(folder / "review.pdf", pages)
    found = search(folder, question)
    assert found.held_back == 3
    assert [passage.page for passage in found.passages] == [4]


@pytest.mark.parametrize(
    "key", ["12. A.", "12. The answer is A.", "Answer 12:", "12 (a)", "12 A", "Answers\n12."]
)
def test_an_answer_at_the_chapters_end_is_held_back(folder, key):
    text = (
        f"12. {SHORT[0]}\n{lettered(SHORT[1])}\n13. What narrows?\n{FILLER * 4}\n"
        f"{key} The axillary nerve. GIVEAWAY\n13. B. Stenosis.\n{FILLER}"
    )
    assert_held(search(folder, SHORT, text))


def test_a_list_within_an_explanation_does_not_end_it(folder):
    text = (
        f"1. {SHORT[0]}\n{lettered(SHORT[1])}\nAnswer: A, since\n1. It winds.\n2. It tears.\n"
        f"{FILLER}\nSo the axillary nerve. GIVEAWAY\n2. What narrows?"
    )
    assert_held(search(folder, SHORT, text))


def test_a_heading_ends_the_answer_unless_it_announces_it(folder):
    fact = "# Shoulder\nThe axillary nerve supplies the deltoid."
    text = f"{SHORT[0]}\n{lettered(SHORT[1])}\n## Explanation\nAxillary. GIVEAWAY\n{fact}"
    assert search(folder, SHORT, text) == ([("book.md", None, fact)], 2)


def test_copies_in_many_files_leave_room_for_the_textbook(folder):
    for number in range(15):
        document = docx.Document()
        document.add_paragraph(SHORT[0], style="List Number")
        for option in SHORT[1]:
            document.add_paragraph(option, style="List Bullet")
        document.save(folder / f"quiz{number}.docx")
    fact = "The axillary nerve supplies the deltoid."
    assert search(folder, SHORT, fact) == ([("book.md", None, fact)], 15)
