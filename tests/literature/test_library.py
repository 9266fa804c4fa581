"""Reading a folder, ranking, and the stored index."""

import os
import subprocess
import sys

import docx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from neuroboard_eval.errors import UserError
from neuroboard_eval.literature import documents, index, open_library
from neuroboard_eval.literature.documents import read_document
from neuroboard_eval.literature.text import PASSAGE_CHARACTERS, split_passages

FACT = "Nimodipine improves outcome after subarachnoid hemorrhage."


def best(folder, query):
    return open_library(folder).search(query, [], 1).passages[0]


def test_every_kind_is_found_with_file_and_page(folder, write_pdf):
    (folder / "spine").mkdir()
    write_pdf(folder / "spine" / "Atlas.PDF", ["Preface", "", "A Jefferson fracture bursts C1."])
    (folder / "notes.md").write_text("# Tumours\n\nChordoma has physaliphorous cells.")
    document = docx.Document()
    document.add_paragraph("Grades")
    cells = document.add_table(1, 2).rows[0].cells
    cells[0].text, cells[1].text = "Simpson I", "Dura excised"
    document.save(folder / "table.docx")
    assert best(folder, "Jefferson") == ("spine/Atlas.PDF", 3, "A Jefferson fracture bursts C1.")
    assert best(folder, "physaliphorous")[:2] == ("notes.md", None)
    assert best(folder, "Simpson") == ("table.docx", None, "Grades\nSimpson I | Dura excised")
    assert open_library(folder).unreadable == []


@pytest.mark.parametrize("text", ["µ", "5 µg", "T2 ≥ 3 mm", "Ménière", "β→γ", "± 2 °C ok"])
def test_short_utf8_is_never_taken_for_another_encoding(tmp_path, text):
    (tmp_path / "a.txt").write_bytes(text.encode())
    assert read_document(tmp_path / "a.txt").pages == [(None, text)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_text_reads_alike_in_any_usual_encoding(folder, encoding):
    (folder / "a.txt").write_bytes("Guillain-Barré: 5 µg.\r\nWeakness.".encode(encoding))
    assert best(folder, "barre").text == "Guillain-Barré: 5 µg.\nWeakness."


@pytest.mark.parametrize("query", ["haemorrhages", "oedema", "TUMOURS", "subarachnoid"])
def test_word_forms_spellings_and_broken_words_match(folder, write_pdf, query):
    write_pdf(folder / "a.pdf", ["A tumor with edema, and sub-\narachnoid hemorrhage."])
    assert best(folder, query).page == 1


def test_unrelated_and_repeated_passages_are_not_given(folder):
    for name, text in {"a.txt": FACT, "copy.txt": FACT, "b.txt": "Lumbar stenosis."}.items():
        (folder / name).write_text(text)
    library = open_library(folder)
    assert library.search("Which drug?", ["Nimodipine"], 5) == ([("a.txt", None, FACT)], 0)
    assert library.search("Which is it?", ["zzz"], 5) == ([], 0)


def test_unreadable_files_are_named_also_from_the_stored_index(folder, write_pdf):
    write_pdf(folder / "scan.pdf", [None])
    write_pdf(folder / "half.pdf", [FACT, None])
    locked = (folder / "half.pdf").read_bytes().rpartition(b"/Root")
    password = b"/Encrypt <</Filter/Standard/V 1/R 2/P -4/O(%s)/U(%s)>>" % (b"o" * 32, b"u" * 32)
    (folder / "locked.pdf").write_bytes(locked[0] + password + locked[1] + locked[2])
    for name in ("broken.pdf", "broken.docx", "slides.pptx", "~$open.docx", ".DS_Store"):
        (folder / name).write_bytes(b"junk")
    (folder / "blank.txt").write_text("")
    for _ in range(2):
        assert {file: why.split(":")[0] for file, why in open_library(folder).unreadable} == {
            "blank.txt": "empty",
            "broken.docx": "corrupt",
            "broken.pdf": "corrupt",
            "half.pdf": "partly scanned",
            "locked.pdf": "encrypted",
            "scan.pdf": "scanned",
            "slides.pptx": "unsupported kind",
        }
    assert best(folder, "nimodipine").file == "half.pdf"


def test_a_folder_without_text_or_past_the_limit_is_refused(folder, write_pdf, monkeypatch):
    with pytest.raises(UserError, match="not a folder"):
        open_library(folder / "absent")
    with pytest.raises(UserError, match="no text"):
        open_library(folder)
    write_pdf(folder / "scan.pdf", [None, None])
    with pytest.raises(UserError, match="scan.pdf: scanned"):
        open_library(folder)
    monkeypatch.setattr(index, "MAX_PAGES", 1)
    with pytest.raises(UserError, match="about 2 pages"):
        open_library(folder)


def test_the_index_follows_content_and_not_dates(folder, cache, monkeypatch):
    path = folder / "a.txt"
    path.write_text("alpha")
    first = open_library(folder).fingerprint
    os.utime(path, (1, 1))
    with monkeypatch.context() as patch:
        patch.delattr(documents, "read_document")
        assert open_library(folder).fingerprint == first
    path.write_text("gamma")
    os.utime(path, (1, 1))
    assert open_library(folder).fingerprint != first
    assert best(folder, "gamma").text == "gamma"
    assert len(list(cache.rglob("passages.json"))) == 1


def test_a_damaged_index_is_built_again(folder, cache):
    (folder / "a.txt").write_text(FACT)
    open_library(folder)
    for path in sorted(cache.glob("literature/*/*/*")):
        path.write_bytes(path.read_bytes()[:-3])
        assert best(folder, "nimodipine").text == FACT


@pytest.mark.skipif(os.name == "nt", reason="Windows has no permission bits")
def test_the_index_is_private(folder, cache):
    (folder / "a.txt").write_text(FACT)
    open_library(folder)
    assert {path.stat().st_mode & 0o077 for path in cache.rglob("*")} == {0}


def test_two_processes_build_at_once(folder):
    (folder / "a.txt").write_text(f"{FACT}\n" * 5000)
    code = (
        "import sys; from neuroboard_eval.literature import open_library;"
        "assert 'numpy' not in sys.modules;"
        "assert open_library(sys.argv[1]).search('nimodipine', [], 1).passages"
    )
    builders = [subprocess.Popen([sys.executable, "-c", code, folder]) for _ in range(2)]
    assert [builder.wait() for builder in builders] == [0, 0]


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.lists(st.sampled_from(["dura ", "Pia. ", "\n", "\n# Head\n", "x" * 900, "a b " * 200])))
def test_passages_are_short_and_lose_nothing(pieces):
    text = "".join(pieces)
    passages = list(split_passages(text))
    assert "".join("".join(passages).split()) == "".join(text.split())
    assert all(len(passage) < 1.6 * PASSAGE_CHARACTERS for passage in passages)
