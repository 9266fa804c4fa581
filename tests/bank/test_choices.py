import pytest
from bank_files import ROWS, one, record, refusal, warnings, write_jsonl

STEM, OPTIONS = ROWS[0][0], ROWS[0][1:5]


@pytest.mark.parametrize(
    "options",
    [
        {"B": "Axillary", "A": "Radial", "D": "Median", "C": "Ulnar"},
        {"2": "Axillary", "1": "Radial", "3": "Ulnar", "4": "Median"},
        [{"letter": letter, "content": text} for letter, text in zip("ABCD", OPTIONS, strict=True)],
        {"label": list("ABCD"), "text": OPTIONS},
        str(OPTIONS),
        "['Radial' 'Axillary' 'Ulnar'\n 'Median']",
        "Radial | Axillary | Ulnar | Median",
        "A. Radial\nB. Axillary\nC. Ulnar\nD. Median",
        "(a) Radial (b) Axillary (c) Ulnar (d) Median",
        ["A) Radial", "B) Axillary", "C) Ulnar", "D) Median"],
        ["Radial", "Axillary (correct)", "Ulnar", "Median", None],
    ],
)
def test_ways_to_list_options(tmp_path, options):
    item = one(tmp_path, options=options)
    assert (item.options, item.answer) == (OPTIONS, 1)


@pytest.mark.parametrize(
    "options",
    [
        ["None", "N/A", "NaN", "TRUE", "1,400 mg", "007", "3/4"],
        ["S. aureus", "E. coli", "C. difficile"],
        ["A. baumannii", "B. fragilis", "C. difficile"],
        ["1.5 mg", "2.5 mg", "3.5 mg"],
        ["1 - 2 days", "2 - 3 days", "3 - 4 days"],
        ["T1", "T2*", "FLAIR"],
        ["AA", "Aa", "aa"],
    ],
)
def test_options_that_stay_as_typed(tmp_path, options):
    assert one(tmp_path, options=options).options == options


@pytest.mark.parametrize(
    "listed",
    [
        "\nAnswer Choices: (A) Radial (B) Axillary (C) Ulnar (D) Median",
        "\n\nOptions:\nA. Radial\nB. Axillary\nC. Ulnar\nD. Median.",
        " a) radial, b) axillary, c) ulnar, d) median",
    ],
)
def test_options_repeated_in_the_stem_are_removed(tmp_path, listed):
    assert one(tmp_path, question=STEM + listed).question == STEM


def test_options_only_in_the_stem_are_taken_from_it(tmp_path):
    item = one(
        tmp_path, question=f"{STEM}\nA. Radial\nB. Axillary\nC. Ulnar\nD. Median", options=None
    )
    assert (item.question, item.options) == (STEM, OPTIONS)


def test_other_lettered_text_stays_in_the_stem(tmp_path):
    stem = f"{STEM} (A) Axillary (B) Radial (C) Ulnar (D) Median"
    assert one(tmp_path, question=stem).question == stem
    assert "lists options that differ" in warnings(tmp_path / "bank.jsonl")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["Radial"], "fewer than two"),
        (list("abcdefghijk"), "11 options"),
        (["Radial", "Axillary", "", "Median"], "Option C is empty"),
        ({"A": "Radial", "B": "Axillary", "D": "Median"}, "Option C is empty"),
        (["Radial", "Axillary", "axillary "], "one is the key"),
        (["*Radial", "Axillary"], "given twice, as A and B"),
    ],
)
def test_bad_options(tmp_path, options, message):
    assert message in refusal(write_jsonl(tmp_path, [record(options=options)]))


def test_repeated_distractors_are_only_a_warning(tmp_path):
    assert one(tmp_path, options=["Radial", "Axillary", "Radial"]).answer == 1
    assert "row 1: Options A and C have the same text" in warnings(tmp_path / "bank.jsonl")
