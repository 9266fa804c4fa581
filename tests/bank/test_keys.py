import pytest
from bank_files import one, record, refusal, write_jsonl
from hypothesis import given, settings
from hypothesis import strategies as st

from neuroboard_eval.bank import load_bank
from neuroboard_eval.errors import UserError


def bank_keyed(folder, keys, **changes):
    return write_jsonl(folder, [record(answer=key, **changes) for key in keys])


def answers(path, **options):
    return [item.answer for item in load_bank(path, **options).items]


@pytest.mark.parametrize(
    "key",
    [
        "b",
        "(B)",
        "B.",
        "Option B",
        "Answer: B",
        ["B"],
        "axillary",
        "B. Axillary",
        "B Axillary",
        "B (Axillary)",
        "choice2",
    ],
)
def test_ways_to_write_a_key(tmp_path, key):
    assert one(tmp_path, answer=key).answer == 1


@pytest.mark.parametrize(
    ("key", "message"),
    [
        ("", "There is no key"),
        ("F", "from A to D"),
        ("Femoral", "none of the options"),
        ("A, C", "several options"),
        ("B and D", "several options"),
        (["A", "C"], "several options"),
        ("B. Ulnar", "disagree"),
        ("B. Ulnar, because it runs there", "disagree"),
        ("C. difficile", "disagree"),
        ("4", "none of the options"),
    ],
)
def test_a_bad_key_is_refused_with_its_row(tmp_path, key, message):
    said = refusal(bank_keyed(tmp_path, ["A", key, "C"]))
    assert "row 2: " in said and message in said


def test_a_number_that_is_an_options_value(tmp_path):
    assert answers(bank_keyed(tmp_path, [35, "60.0"], options=[30, 35, 40, 60])) == [1, 3]


def test_keys_that_could_be_values_or_positions(tmp_path):
    path = bank_keyed(tmp_path, [2, 3, 4], options=[2, 3, 4, 5])
    assert "--keys text or --keys from1" in refusal(path, skip_bad=True)
    assert answers(path, keys="text") == [0, 1, 2]
    assert answers(path, keys="from1") == [1, 2, 3]


def test_values_that_equal_their_positions_are_clear(tmp_path):
    assert answers(bank_keyed(tmp_path, [1, 4], options=[1, 2, 3, 4])) == [0, 3]


def test_the_whole_file_settles_where_counting_starts(tmp_path):
    assert answers(bank_keyed(tmp_path, [1, 2, 3, "4.0"])) == [0, 1, 2, 3]
    assert answers(bank_keyed(tmp_path, [0, 1, 2])) == [0, 1, 2]
    path = bank_keyed(tmp_path, [1, 2, 3])
    assert "--keys from0 or --keys from1" in refusal(path, skip_bad=True)
    assert answers(path, keys="from0") == [1, 2, 3]


def test_keys_that_fit_neither_way_of_counting(tmp_path):
    path = bank_keyed(tmp_path, [0, 2, 4])
    assert "row 1, row 3: Some keys" in refusal(path, skip_bad=True)
    assert "row 1: " in refusal(path, keys="from1")


def test_a_bad_row_does_not_settle_the_counting(tmp_path):
    records = [record(answer=key) for key in (1, 2, 3)] + [record(answer=3, options=["x", "", "z"])]
    assert "--keys from0 or --keys from1" in refusal(write_jsonl(tmp_path, records), skip_bad=True)


def test_options_that_are_letters(tmp_path):
    figure = record(options=["C", "A", "B"], answer="A")
    assert "--keys letter or --keys text" in refusal(write_jsonl(tmp_path, [figure]))
    assert answers(write_jsonl(tmp_path, [figure, record(answer="B")])) == [0, 1]
    assert answers(write_jsonl(tmp_path, [figure, record(answer="Axillary")])) == [1, 1]


def test_a_key_given_twice_must_agree(tmp_path):
    assert one(tmp_path, answer="Axillary", answer_idx="B").answer == 1
    assert one(tmp_path, answer="B", answer_index=1).answer == 1
    assert "given twice" in refusal(write_jsonl(tmp_path, [record(answer="Ulnar", answer_idx="B")]))


@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    st.lists(
        st.tuples(st.permutations([*"01234AB", "x y"]), st.integers(0, 3)), min_size=1, max_size=4
    ),
    st.sampled_from(["letter", "text", "from0", "from1"]),
)
def test_keys_in_one_style_are_read_right_or_refused(tmp_path_factory, questions, style):
    records = [
        record(
            options=texts[:4],
            answer={"letter": "ABCD"[at], "text": texts[at], "from0": at, "from1": at + 1}[style],
        )
        for texts, at in questions
    ]
    path, truth = write_jsonl(tmp_path_factory.getbasetemp(), records), [at for _, at in questions]
    assert answers(path, keys=style) == truth
    try:
        assert answers(path) == truth
    except UserError as error:
        assert f"--keys {style}" in error.message
