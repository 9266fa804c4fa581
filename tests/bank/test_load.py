import gzip
import subprocess
import sys
import zipfile

import pytest
from bank_files import (
    HEADER,
    ROWS,
    record,
    refusal,
    write_csv,
    write_jsonl,
    write_png,
    write_text,
    write_xlsx,
)

from neuroboard_eval.bank import files, load_bank


def test_the_sample_is_the_default():
    assert load_bank().name == "sample"
    assert load_bank("sample").fingerprint == load_bank().fingerprint


def test_the_fingerprint_ignores_the_format(tmp_path):
    rows = [HEADER, *ROWS]
    assert (
        load_bank(write_csv(tmp_path, rows)).fingerprint
        == load_bank(write_xlsx(tmp_path, {"S": rows})).fingerprint
    )


def test_all_errors_come_at_once_and_skipping_keeps_the_other_ids(tmp_path):
    path = write_jsonl(
        tmp_path, [record(answer="Z"), record(), record(question=""), record(image="no.png")]
    )
    said = refusal(path)
    assert all(
        part in said for part in ("bank.jsonl", "row 1: ", "row 3: ", "row 4: ", "--skip-bad")
    )
    bank = load_bank(path, skip_bad=True)
    assert ([item.id for item in bank.items], bank.skipped) == (["2"], 3)


def test_skipping_every_question_is_refused(tmp_path):
    assert "row 1: " in refusal(write_jsonl(tmp_path, [record(answer="Z")]), skip_bad=True)


def test_images_elsewhere_or_left_out(tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    for name in ("bank", "scans"):
        (tmp_path / name).mkdir()
    write_png(tmp_path / "scans" / "a.png")
    write_jsonl(
        tmp_path / "bank", [record(images=[{"image_path": "a.png"}]), record(images="none")]
    )
    assert "--images" in refusal("~/bank/bank.jsonl")
    assert [len(q.images) for q in load_bank("~/bank/bank.jsonl", images="~/scans").items] == [1, 0]
    assert [q.images for q in load_bank("~/bank/bank.jsonl", images="none").items] == [(), ()]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("bank.csv", b"", "is empty"),
        ("bank.csv", b"question,A,B,answer\n", "no questions"),
        ("bank.csv", bytes(range(256)) * 4, "bank.csv"),
        ("bank.xlsx", b"PK\x03\x04broken", "cannot be read"),
        ("bank.xlsx", b"\xd0\xcf\x11\xe0locked", "password"),
        ("bank.docx", b"words", "cannot be read"),
        ("bank.json", b"[" * 100_000, "not valid JSON"),
        ("bank.jsonl.gz", b"plain", "cannot be read"),
        ("bank.pdf", b"%PDF", "saved as one of"),
    ],
)
def test_files_that_hold_no_bank(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    assert message in refusal(tmp_path / name)


def test_names_and_settings_that_are_wrong(tmp_path):
    assert "There is no file" in refusal(tmp_path / "bank.xlsx")
    assert "is a folder" in refusal(tmp_path)
    assert "medxpertqa-neuro" in refusal("medxpert")
    assert "from0" in refusal(None, keys="numbers")


def test_files_past_a_limit(tmp_path):
    with (tmp_path / "big.csv").open("wb") as file:
        file.truncate(files.MAX_TEXT_BYTES + 1)
    assert "256 MB" in refusal(tmp_path / "big.csv")
    (tmp_path / "big.csv.gz").write_bytes(gzip.compress(bytes(files.MEGABYTE)) * 257)
    assert "256 MB unpacked" in refusal(tmp_path / "big.csv.gz")
    assert "lines" in refusal(write_text(tmp_path, "x\n" * (files.MAX_LINES + 1)))
    assert "columns" in refusal(write_csv(tmp_path, [["x"] * (files.MAX_COLUMNS + 1)]))
    assert "50,000 characters" in refusal(write_jsonl(tmp_path, [record(question="x " * 30_000)]))
    far = write_xlsx(
        tmp_path, {"S": [HEADER]}, lambda book: book.worksheets()[0].write("XFD1048576", "x")
    )
    assert "columns" in refusal(far)


def test_a_package_is_measured_before_it_is_unpacked(tmp_path):
    with zipfile.ZipFile(tmp_path / "bank.docx", "w") as package:
        package.writestr("word/document.xml", "x")
        package.infolist()[0].file_size = files.MAX_TEXT_BYTES + 1
    assert "unpacked text" in refusal(tmp_path / "bank.docx")


def test_importing_the_package_loads_no_reader():
    code = "import sys, neuroboard_eval.bank.labels; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    ).stdout.split()
    assert not {"bs4", "xlrd", "rapidfuzz", "PIL", "zipfile", "gzip", "csv"} & set(loaded)
    readers = {"checks", "readers", "public", "finder", "stored", "convert"}
    assert not readers & {name.rpartition(".")[2] for name in loaded if "neuroboard" in name}


def test_a_refusal_names_the_setting_that_gets_past_it(tmp_path):
    twice = record(options=["Axillary", "Axillary", "Ulnar"])
    path = write_jsonl(tmp_path, [record(), twice])
    assert "-T skip_bad=true" in refusal(path) and "skip_bad: true" in refusal(path)
    assert load_bank(path, skip_bad=True).skipped == 1
    path = write_jsonl(tmp_path, [record(image=f"{number}.png") for number in range(99)])
    said = refusal(path)
    assert "text alone, use --images none (in a task, -T images=none" in said
    assert "skip_bad" not in said and said.count("\n") < 50
    assert len(load_bank(path, images="none").items) == 99
