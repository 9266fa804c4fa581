import docx
import pytest
from bank_files import EXPECTED, HEADER, ROWS, content, refusal, warnings, write_png
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from neuroboard_eval.bank import load_bank


def xml(tag, inner="", attributes=""):
    return parse_xml(f"<w:{tag} {nsdecls('w')} {attributes}>{inner}</w:{tag}>")


def define(document, number, *levels):
    inner = "".join(
        f'<w:lvl w:ilvl="{depth}"><w:start w:val="1"/><w:numFmt w:val="{style}"/>'
        f'<w:lvlText w:val="%{depth + 1}."/></w:lvl>'
        for depth, style in enumerate(levels)
    )
    numbering = document.part.numbering_part.element
    numbering.insert(0, xml("abstractNum", inner, f'w:abstractNumId="{number}"'))
    return numbering


def listed(document, text, num, depth=0):
    settings = document.add_paragraph(text)._p.get_or_add_pPr().get_or_add_numPr()
    settings.get_or_add_ilvl().val, settings.get_or_add_numId().val = depth, num.numId


def saved(document, folder):
    document.save(folder / "bank.docx")
    return folder / "bank.docx"


@pytest.mark.parametrize("nested", [True, False])
def test_letters_come_from_automatic_numbering(tmp_path, nested):
    document = docx.Document()
    document.add_heading("Mock exam", 0)
    questions = define(document, 90, "decimal", "lowerLetter").add_num(90)
    numbering = define(document, 91, "upperLetter")
    for stem, *options, key in ROWS:
        listed(document, stem, questions)
        letters = numbering.add_num(91)
        letters.add_lvlOverride(0).add_startOverride(1)
        for option in options:
            listed(document, option, *((questions, 1) if nested else (letters, 0)))
        document.add_paragraph(f"Answer: {key}")
    bank = load_bank(saved(document, tmp_path))
    assert (content(bank), [item.id for item in bank.items]) == (EXPECTED, ["1", "2", "3"])


def test_numbers_from_a_style_and_keys_in_a_table(tmp_path):
    document = docx.Document()
    for stem, *options, _ in ROWS:
        document.add_paragraph(stem, "List Number")
        document.add_paragraph("\n".join(f"{x}) {o}" for x, o in zip("ABCD", options, strict=True)))
    document.add_heading("Answer key")
    for number, row in enumerate(document.add_table(3, 2).rows):
        row.cells[0].text, row.cells[1].text = str(number + 1), ROWS[number][5]
    assert content(load_bank(saved(document, tmp_path))) == EXPECTED


def finish_question(document):
    for line in ("A. Yes", "B. No", "Answer: A"):
        document.add_paragraph(line)


def test_text_reads_as_on_the_page(tmp_path):
    document = docx.Document()
    paragraph = document.add_paragraph("1. The count is 10")
    paragraph.add_run("9").font.superscript = True
    paragraph._p.append(xml("del", "<w:r><w:delText> old</w:delText></w:r>"))
    paragraph._p.append(xml("ins", '<w:r><w:t xml:space="preserve"> after 5 </w:t></w:r>'))
    paragraph.add_run("m").font.name = "Symbol"
    paragraph.add_run("g ")._r.append(xml("sym", attributes='w:font="Symbol" w:char="F0B3"'))
    paragraph.add_run(" (it is A)").font.hidden = True
    cells = document.add_table(1, 2).rows[0].cells
    cells[0].text, cells[1].text = "Sodium", "128"
    finish_question(document)
    (item,) = load_bank(saved(document, tmp_path)).items
    assert item.question == "The count is 10⁹ after 5 μg ≥\nSodium\t128"


def test_a_picture_in_the_stem_is_sent_and_one_in_the_explanation_is_not(tmp_path):
    document = docx.Document()
    document.add_paragraph("1. Is this a tumor?")
    document.add_picture(str(write_png(tmp_path / "scan.png")))
    finish_question(document)
    document.add_picture(str(write_png(tmp_path / "annotated.png", 200)))
    path = saved(document, tmp_path)
    assert [picture.member for picture in load_bank(path).items[0].images] == [
        "word/media/image1.png"
    ]
    assert "is not shown to models" in warnings(path)


def test_a_table_that_is_the_bank(tmp_path):
    document = docx.Document()
    table = document.add_table(4, 6)
    for row, texts in zip(table.rows, [HEADER, *ROWS], strict=True):
        for cell, text in zip(row.cells, texts, strict=True):
            cell.text = text
    table.cell(2, 0).add_paragraph().add_run().add_picture(str(write_png(tmp_path / "scan.png")))
    bank = load_bank(saved(document, tmp_path))
    assert (content(bank), [len(item.images) for item in bank.items]) == (EXPECTED, [0, 1, 0])


def test_a_document_without_questions(tmp_path):
    assert "No question was found" in refusal(saved(docx.Document(), tmp_path))
