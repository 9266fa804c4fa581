import pytest
from bank_files import record, warnings, write_jsonl, write_png

VIGNETTE = (
    "A 44-year-old roofer dislocates his shoulder and cannot lift the arm. Which nerve is hurt?"
)


@pytest.mark.parametrize(
    ("stem", "cites"),
    [
        ("An MRI is shown. Which nerve is hurt?", True),
        ("Which nerve is seen in Figure 2?", True),
        ("Which nerve does the image below show?", True),
        ("Which nerve is marked by the white arrow?", True),
        ("A CT of the head is provided. Which nerve is hurt?", True),
        ("CT has shown a mass with mitotic figures. Which nerve is hurt?", False),
        ("After a figure-of-eight suture, which nerve is hurt?", False),
        ("Which nerve is shown to recover best?", False),
    ],
)
def test_a_cited_figure_that_is_absent(tmp_path, stem, cites):
    assert ("cites a figure" in warnings(write_jsonl(tmp_path, [record(question=stem)]))) == cites
    write_png(tmp_path / "scan.png")
    assert not warnings(write_jsonl(tmp_path, [record(question=stem, image="scan.png")]))


@pytest.mark.parametrize(
    ("stem", "gives"),
    [
        ("The axillary nerve is cut. Which nerve is hurt?", True),
        ("Which nerve is hurt? The answer is B.", True),
        ("The axillary and radial nerves are seen. Which is hurt?", False),
        ("The maxillary sinus is full. Which nerve is hurt?", False),
    ],
)
def test_an_answer_given_away(tmp_path, stem, gives):
    assert (
        "give the answer away" in warnings(write_jsonl(tmp_path, [record(question=stem)]))
    ) == gives


def test_near_duplicates(tmp_path):
    reworded = record(
        question=VIGNETTE.replace("44", "45").upper(),
        options=["Ulnar", "Radial", "Median", "Axillary"],
    )
    said = warnings(write_jsonl(tmp_path, [record(question=VIGNETTE), record(), reworded]))
    assert (
        said.startswith("row 3: Nearly the same as row 1, with a different key")
        and "\n" not in said
    )


def test_one_stem_with_different_images_is_no_duplicate(tmp_path):
    records = [record(image=write_png(tmp_path / f"{n}.png", n).name) for n in (0, 200)]
    assert not warnings(write_jsonl(tmp_path, records))


def test_keys_that_can_be_guessed(tmp_path):
    said = warnings(write_jsonl(tmp_path, [record()] * 20))
    assert "The key is B in 100%" in said and "longest option in 100%" in said
    assert "The key is" not in warnings(
        write_jsonl(tmp_path, [record(answer=k) for k in "ABCD" * 5])
    )


@pytest.mark.parametrize(
    ("option", "message"),
    [("4-Mar", "turned into a date"), ("50 Âµg", "garbled"), ("<b>Ulnar</b>", "HTML")],
)
def test_damage_from_an_earlier_export(tmp_path, option, message):
    assert message in warnings(write_jsonl(tmp_path, [record(options=[option, "Axillary"])]))
