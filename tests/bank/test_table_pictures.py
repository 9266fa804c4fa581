"""A pasted picture reaches a model only from a place that a candidate would see."""

import docx
import pytest
from bank_files import HEADER, ROWS, refusal, warnings
from pictures import sent, tile, workbook

from neuroboard_eval.bank import load_bank

RED, BLUE = (255, 0, 0), (0, 0, 255)


def shown(path):
    return [[sent(p).getpixel((0, 0)) for p in item.images] for item in load_bank(path).items]


def with_picture(folder, headings, cell, **place):
    def draw(sheet):
        sheet.set_column("G:G", 40)
        sheet.insert_image(cell, "x.png", tile(RED) | place)

    return workbook(folder / "bank.xlsx", draw, [HEADER + headings, ROWS[0]])


@pytest.mark.parametrize(
    "headings, cell",
    [([], "F2"), (["Rationale"], "G2"), (["Answer image"], "G2"), (["Figure (answer)"], "G2")],
)
def test_a_picture_of_the_answer_is_kept_back(tmp_path, headings, cell):
    path = with_picture(tmp_path, headings, cell)
    assert shown(path) == [[]] and "row 2: A picture in the column" in warnings(path)


@pytest.mark.parametrize(
    "headings, cell", [([], "A2"), ([], "H2"), (["Figure"], "G2"), (["MRI scan"], "G2")]
)
def test_a_picture_of_the_question_is_shown(tmp_path, headings, cell):
    assert shown(with_picture(tmp_path, headings, cell)) == [[RED]]


def test_pictures_placed_in_cells(tmp_path):
    def draw(sheet):
        sheet.embed_image("G2", "x.png", tile(BLUE))
        sheet.embed_image("H2", "x.png", tile(RED))

    rows = [[*HEADER, "Explanation", "Image"], ROWS[0]]
    assert shown(workbook(tmp_path / "bank.xlsx", draw, rows)) == [[RED]]


def test_a_picture_that_pokes_into_the_column_to_its_left(tmp_path):
    assert shown(with_picture(tmp_path, ["Explanation", "Image"], "G2", x_offset=280)) == [[RED]]
    assert shown(with_picture(tmp_path, ["Image", "Explanation"], "G2", x_offset=280)) == [[]]
    assert shown(with_picture(tmp_path, ["Explanation", "Image"], "G2", x_offset=200)) == [[]]


@pytest.mark.parametrize(
    "headings, cell, message",
    [
        ([], "C2", "among the options"),
        (["Extra"], "G2", "Head that column"),
        (["Explanation"], "H2", "Head that column"),
    ],
)
def test_a_picture_in_a_doubtful_place_is_refused(tmp_path, headings, cell, message):
    assert message in refusal(with_picture(tmp_path, headings, cell))


def paste(paragraph, colour):
    paragraph.add_run().add_picture(tile(colour)["image_data"])


def test_a_word_table_with_merged_cells(tmp_path):
    document = docx.Document()
    table = document.add_table(3, 9)
    rows = [["Topic", "question", "", *HEADER[1:], "Explanation"]]
    rows += [[topic, row[0], "", *row[1:]] for topic, row in zip(("Spine", ""), ROWS, strict=False)]
    table.cell(0, 1).merge(table.cell(0, 2))
    table.cell(1, 0).merge(table.cell(2, 0))
    for number, row in enumerate(rows):
        for column, text in enumerate(row):
            table.cell(number, column).paragraphs[0].add_run(text)
    paste(table.cell(1, 1).paragraphs[0], RED)
    paste(table.cell(1, 8).paragraphs[0], BLUE)
    document.save(path := tmp_path / "bank.docx")
    assert shown(path) == [[RED], []]
    assert [(q.options, q.subspecialty) for q in load_bank(path).items] == [
        (row[1:5], "Spine") for row in ROWS[:2]
    ]


@pytest.mark.parametrize("ending", ["Answer: B", "Answer: B\nExplanation: See\n"])
@pytest.mark.parametrize("one_paragraph", [True, False])
def test_in_running_text_a_picture_from_the_answer_on_is_kept_back(tmp_path, ending, one_paragraph):
    document = docx.Document()
    paste(paragraph := document.add_paragraph("1. Which nerve is this?"), RED)
    for line in ("A. Radial", "B. Axillary", ending):
        paragraph.add_run("\n" + line) if one_paragraph else document.add_paragraph(line)
    paste(document.paragraphs[-1], BLUE)
    document.save(tmp_path / "bank.docx")
    assert shown(tmp_path / "bank.docx") == [[RED]]


def test_in_running_text_pictures_as_options_are_refused(tmp_path):
    document = docx.Document()
    document.add_paragraph("1. Which is the meningioma?")
    paste(document.add_paragraph("A. This one"), RED)
    paste(document.add_paragraph("B. That one"), BLUE)
    document.add_paragraph("Answer: B")
    document.save(tmp_path / "bank.docx")
    assert "among the options" in refusal(tmp_path / "bank.docx")
