import io
import json
import re

import openpyxl
import pytest
from click.testing import CliRunner
from pictures import crop_and_mirror, encoded, marked, workbook
from standin import bad_key

from neuroboard_eval.bank import load_bank
from neuroboard_eval.cli import main
from neuroboard_eval.evals.label_parts import read_labels

HISTORY, EXAM = "A 60-year-old man has a headache.", "His pulse is 50/min."
LABS = "Laboratory studies show:\nSerum\nNa 120 mEq/L\nUrine\nNa 120 mEq/L"
STEM = f"{HISTORY} {EXAM} He smokes. CT shows blood. {LABS}\nWhat is the cause?"


def row(name, stem=STEM, **more):
    return {"id": name, "question": stem, "options": ["=1+1", "007", "3/4"], "answer": "C"} | more


def bank_of(folder, *rows):
    path = folder / "questions.jsonl"
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def sections(bank, out, *more):
    return CliRunner().invoke(main, ["sections", str(bank), "-o", str(out), *more])


def labelled(bank, out, *more):
    result = sections(bank, out, *more)
    assert result.exit_code == 0, result.output
    assert load_bank(out).fingerprint == load_bank(bank).fingerprint
    return load_bank(out).items


def words(item):
    spans = item.parts.items()
    return {part: " ".join(item.question[a:b] for a, b in found).split() for part, found in spans}


def test_the_workbook_is_the_same_bank_with_labels(tmp_path):
    (tmp_path / "ct.png").write_bytes(encoded(marked()))
    extras = {
        "subspecialty": "Vascular",
        "modality": "CT",
        "explanation": "SIADH",
        "Exam year": "2019",
    }
    extras |= {"human_accuracy": 0.625, "image": "ct.png", "wrong_exam": "His pulse is 150/min."}
    bank = bank_of(tmp_path, row("007", **extras), row("2", "Which nerve abducts the eye?"))
    vignette, fact = labelled(bank, tmp_path / "elsewhere" / "labelled.xlsx")

    assert words(vignette) == {
        "history": f"{HISTORY} He smokes.".split(),
        "exam": EXAM.split(),
        "labs": LABS.split(),
    }
    assert vignette.automatic_parts
    assert not fact.parts
    assert not fact.automatic_parts
    before = load_bank(bank).items[0]
    for name in (
        "subspecialty",
        "modality",
        "explanation",
        "human_accuracy",
        "wrong_parts",
        "labels",
    ):
        assert getattr(vignette, name) == getattr(before, name)


def test_a_correction_is_followed_and_is_no_longer_automatic(tmp_path):
    out = tmp_path / "labelled.xlsx"
    labelled(bank_of(tmp_path, row("1"), row("2", STEM.replace("60", "25"))), out)
    book = openpyxl.load_workbook(out)
    assert {cell.data_type for line in book.active for cell in line if cell.value} == {"s"}
    book.active["C2"] = HISTORY
    book.save(out)
    for items in (load_bank(out).items, labelled(out, tmp_path / "again.xlsx")):
        assert words(items[0])["history"] == HISTORY.split()
        assert [item.automatic_parts for item in items] == [False, True]


def test_a_persons_labels_are_kept_and_only_a_part_they_never_used_is_added(tmp_path):
    bank = bank_of(tmp_path, row("1", history=EXAM), row("2", STEM + " Why?", exam="He smokes."))
    first, second = labelled(bank, tmp_path / "labelled.xlsx")
    assert words(first) == {"history": EXAM.split(), "labs": LABS.split()}
    assert words(second) == {"exam": ["He", "smokes."], "labs": LABS.split()}


def test_a_sentence_that_occurs_in_two_parts_is_told_apart(tmp_path):
    stem = f"{HISTORY} An examination is done. It is normal. MRI is done. It is normal. What next?"
    [item] = labelled(bank_of(tmp_path, row("1", stem)), tmp_path / "labelled.xlsx")
    assert words(item)["exam"] == ["An", "examination", "is", "done.", "It", "is", "normal."]


def test_columns_that_were_set_aside_stay_aside(tmp_path):
    bank = bank_of(tmp_path, row("1", Revised="A", Figure="3"))
    out = tmp_path / "labelled.xlsx"
    assert sections(bank, out, "--columns", "answer:Revised,image:").exit_code == 0
    [item] = load_bank(out).items
    assert (item.answer, item.images, item.labels["original Figure"]) == (0, (), "3")


def test_pasted_pictures_travel_with_their_crop(tmp_path):
    def draw(sheet):
        sheet.insert_image("E2", "x.png", {"image_data": io.BytesIO(encoded(marked()))})
        sheet.insert_image("G2", "x.jpg", {"image_data": io.BytesIO(encoded(marked(), "JPEG"))})

    rows = [["question", "A", "B", "answer"], [STEM, "Yes", "No", "B"]]
    bank, out = workbook(tmp_path / "questions.xlsx", draw, rows), tmp_path / "labelled.xlsx"
    crop_and_mirror(bank)
    shown = [picture.data_uri() for picture in load_bank(bank).items[0].images]
    [item] = labelled(bank, out)
    bank.unlink()
    assert len(shown) == 2
    assert [picture.data_uri() for picture in item.images] == shown


@pytest.mark.parametrize(("name", "message"), [("mine.xlsx", "exists"), ("new.csv", ".xlsx")])
def test_nothing_is_overwritten(tmp_path, name, message):
    (tmp_path / "mine.xlsx").write_text("corrections")
    result = sections(bank_of(tmp_path, row("1")), tmp_path / name)
    assert (result.exit_code, message in result.output) == (1, True)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["mine.xlsx", "questions.jsonl"]
    assert (tmp_path / "mine.xlsx").read_text() == "corrections"


def all_exam(request):
    if "stubborn" in request.prompt:
        return "1: labs\n99: labs"
    return "\n".join(f"{n}: exam" for n in re.findall(r"(?m)^(\d+)\. ", request.prompt))


def test_a_model_labels_sentences_and_a_bad_reply_is_named(tmp_path, server):
    server.behaviour = all_exam
    bank = bank_of(tmp_path, row("odd", STEM.replace("man", "stubborn man")), row("fine"))
    result = sections(bank, tmp_path / "labelled.xlsx", "--model", "openai/gpt-4o")
    assert "Sending the stems of questions.jsonl to openai/gpt-4o" in result.output
    assert "offline labeller's: odd." in result.output
    odd, fine = load_bank(tmp_path / "labelled.xlsx").items
    assert set(odd.parts) == {"history", "exam", "labs"}
    assert words(fine) == {"exam": STEM.removesuffix("What is the cause?").split()}
    assert not any("3/4" in request.prompt for request in server.requests)


@pytest.mark.parametrize("model", ["openai/gpt-4o", "nowhere/model"])
def test_a_model_that_cannot_be_used_writes_nothing(tmp_path, server, model):
    server.behaviour = lambda _: bad_key()
    bank = bank_of(tmp_path, *(row(f"q{n}", STEM.replace("60", f"{n}")) for n in range(9)))
    result = sections(bank, tmp_path / "labelled.xlsx", "--model", model)
    assert (result.exit_code, f"{model} " in result.output.split("Error:")[1]) == (1, True)
    assert len(server.requests) <= 5
    assert not (tmp_path / "labelled.xlsx").exists()


@pytest.mark.parametrize(
    ("reply", "labels"),
    [
        ("1: history\n2: labs", ["history", "labs"]),
        ("Here they are:\n**2.** Labs\n**1.** History.", ["history", "labs"]),
        ('{"1": "history", "2": "labs"}', ["history", "labs"]),
        ("1: history", None),
        ("1: history\n2: labs\n2: exam", None),
        ("1: history\n2: imaging", None),
        ("1. History of falls.\n2. Labs are normal.", None),
    ],
)
def test_reading_a_models_labels(reply, labels):
    assert read_labels(reply, 2) == labels
