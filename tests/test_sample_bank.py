"""The sample bank keeps the promises of its data card. Read as plain JSON, not by our loader."""

import json
import re
from collections import Counter
from pathlib import Path

import pytest
from PIL import Image

SAMPLE = Path(__file__).parents[1] / "datasets" / "sample"
LINES = (SAMPLE / "questions.jsonl").read_text(encoding="utf-8").splitlines()
QUESTIONS = [json.loads(line) for line in LINES]
WITH_IMAGE = [question for question in QUESTIONS if "image" in question]
TEXT_ONLY = [question for question in QUESTIONS if "image" not in question]
VIGNETTES = [question for question in QUESTIONS if "history" in question and "exam" in question]
LETTERS = "ABCDE"
PARTS = ("history", "exam", "labs")
ARROW_COLOUR = (255, 221, 0)


def key_text(question):
    return question["options"][LETTERS.index(question["answer"])]


def score_by_length(pick):
    """The expected accuracy of always choosing by length, with ties settled at random."""
    total = 0
    for question in QUESTIONS:
        lengths = [len(option) for option in question["options"]]
        if len(key_text(question)) == pick(lengths):
            total += 1 / lengths.count(pick(lengths))
    return total / len(QUESTIONS)


def test_the_bank_is_large_enough_for_every_experiment():
    assert len(TEXT_ONLY) >= 130
    assert len(WITH_IMAGE) >= 30
    assert len(VIGNETTES) >= 70
    assert sum("labs" in question for question in VIGNETTES) >= 40


def test_thirteen_subspecialties_have_ten_text_questions_each():
    counts = Counter(question["subspecialty"] for question in TEXT_ONLY)
    assert len(counts) == 13
    assert min(counts.values()) >= 10
    assert {question["subspecialty"] for question in WITH_IMAGE} <= set(counts)


def test_ids_are_neutral_and_no_question_is_repeated():
    assert [q["id"] for q in QUESTIONS] == [f"q{n:03}" for n in range(1, len(QUESTIONS) + 1)]
    assert len({(q["question"], q.get("image")) for q in QUESTIONS}) == len(QUESTIONS)


def test_every_question_has_five_options_that_can_be_shuffled():
    for question in QUESTIONS:
        assert len(question["options"]) == len(set(question["options"])) == 5, question["id"]
        assert not re.search(r"(?i)of the above", " ".join(question["options"])), question["id"]
        assert question["explanation"], question["id"]
        assert not re.search(r"(?i)\b(option|answer|choice) [A-E]\b", question["explanation"])


@pytest.mark.parametrize("group", [QUESTIONS, WITH_IMAGE, VIGNETTES], ids=["all", "image", "case"])
def test_keys_are_balanced_over_positions(group):
    counts = [sum(question["answer"] == letter for question in group) for letter in LETTERS]
    assert sum(counts) == len(group)
    assert max(counts) - min(counts) <= 1


def test_the_length_of_an_option_does_not_betray_the_key():
    assert 0.12 <= score_by_length(max) <= 0.2
    assert 0.12 <= score_by_length(min) <= 0.25


def test_no_stem_contains_its_key():
    for question in QUESTIONS:
        key = rf"\b{re.escape(key_text(question))}\b"
        assert not re.search(key, question["question"], re.IGNORECASE), question["id"]


def test_parts_are_whole_sentences_between_the_opening_and_the_lead_in():
    for question in VIGNETTES:
        rest = question["question"]
        for part in filter(None, map(question.get, PARTS)):
            assert question["question"].count(part) == 1, question["id"]
            assert part.endswith(".") and f". {part} " in rest, question["id"]
            rest = rest.replace(f"{part} ", "")
        assert re.fullmatch(r"An? \d+-(year|month)-old .+\. .+\?", rest), question["id"]


@pytest.mark.parametrize("part", PARTS)
def test_false_text_replaces_a_part_that_the_question_has(part):
    altered = [question for question in QUESTIONS if f"wrong_{part}" in question]
    assert len(altered) >= 8
    for question in altered:
        assert question[f"wrong_{part}"] != question[part], question["id"]


def test_each_image_belongs_to_one_question_and_has_a_neutral_name():
    files = sorted(f"images/{path.name}" for path in (SAMPLE / "images").glob("*.png"))
    assert sorted(question["image"] for question in WITH_IMAGE) == files
    assert all(re.fullmatch(r"images/mri-\d\d\.png", name) for name in files)


def test_image_questions_point_at_an_arrow_and_ask_nothing_the_template_cannot_show():
    for question in WITH_IMAGE:
        assert question["modality"] == "MRI"
        assert "arrow in the image" in question["question"], question["id"]
        shown = " ".join([question["question"], *question["options"]])
        assert not re.search(r"(?i)\b(left|right|chiasm|pituitary)\b", shown), question["id"]
        with Image.open(SAMPLE / question["image"]) as picture:
            assert not picture.text, question["id"]
            assert ARROW_COLOUR in [colour for _, colour in picture.convert("RGB").getcolors()]


def test_the_template_notice_travels_with_the_images():
    notice = (SAMPLE / "NOTICE.txt").read_text(encoding="utf-8")
    assert "Copyright (C) 1993–2004 Louis Collins" in notice
