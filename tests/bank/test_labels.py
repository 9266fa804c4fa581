import unicodedata

import pytest
from bank_files import record, refusal, warnings, write_jsonl

from neuroboard_eval.bank import load_bank
from neuroboard_eval.bank.labels import categories


def column(folder, name, cells):
    return load_bank(write_jsonl(folder, [record(**{name: cell}) for cell in cells])).items


def test_only_real_categories_may_be_reported(tmp_path):
    records = [
        record(
            year=2020 + n % 2,
            level=["Junior", "Senior"][n % 2],
            code=f"x{n}",
            remark="This one was thought too hard by all.",
            file="C:\\scans\\smith.png",
            finding="Axillary",
            gpt=["A", "B"][n % 2],
            slot=2,
            diagnosis="Palsy",
        )
        for n in range(8)
    ]
    bank = load_bank(write_jsonl(tmp_path, records))
    assert categories(bank) == ["year", "level"]
    assert bank.items[3].labels["code"] == "x3"


def test_spellings_of_one_subspecialty_are_one_label(tmp_path):
    usual = "Neurocirugía pediátrica"
    typed = [
        usual,
        usual,
        usual.upper(),
        unicodedata.normalize("NFD", usual),
        "neurocirugia  pediatrica",
    ]
    assert {item.subspecialty for item in column(tmp_path, "Topic", typed)} == {usual}


@pytest.mark.parametrize(
    "cells",
    [
        [f"Disease {n}" for n in range(40)],
        ["Axillary"] * 3,
        ["scans/smith.png"] * 3,
        ["Which nerve is it?"] * 3,
    ],
)
def test_a_subspecialty_that_would_leak_is_set_aside(tmp_path, cells):
    assert {item.subspecialty for item in column(tmp_path, "topic", cells)} == {None}
    assert "stays out of the report" in warnings(tmp_path / "bank.jsonl")


def test_one_stray_note_leaves_the_other_labels(tmp_path):
    items = column(tmp_path, "modality", ["CT", "ct", "see /home/me/scan.png"])
    assert [item.modality for item in items] == ["CT", "CT", None]


@pytest.mark.parametrize(
    ("typed", "ids"),
    [
        ([7, "spine/12"], ["7", "spine/12"]),
        (["q1", ""], ["q1", "unnumbered-2"]),
        (["q1", "smith_john.png"], ["1", "2"]),
        (["Axillary nerve palsy", "Dural tail"], ["1", "2"]),
    ],
)
def test_ids(tmp_path, typed, ids):
    assert [item.id for item in column(tmp_path, "id", typed)] == ids


def test_a_repeated_id_is_refused(tmp_path):
    path = write_jsonl(tmp_path, [record(id=1), record(id="1")])
    assert "row 2: The id is the same as in row 1" in refusal(path)


@pytest.mark.parametrize(
    ("typed", "shares"),
    [
        ([0.62, 62, "62%", "0,62", "n/a"], [0.62, 0.62, 0.62, 0.62, None]),
        ([1, 0.5, 0], [1, 0.5, 0]),
        ([1, 50, 100], [0.01, 0.5, 1]),
    ],
)
def test_human_accuracy(tmp_path, typed, shares):
    assert [item.human_accuracy for item in column(tmp_path, "human_accuracy", typed)] == shares


@pytest.mark.parametrize("typed", [120, -0.2, "most"])
def test_a_human_accuracy_that_is_no_share(tmp_path, typed):
    assert "not a share" in refusal(write_jsonl(tmp_path, [record(human_accuracy=typed)]))
