import csv
import io
import json
import threading
import unicodedata
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from pictures import encoded, marked

from neuroboard_eval.bank import load_bank, public
from neuroboard_eval.bank.public import PUBLIC_BANKS, fetch
from neuroboard_eval.errors import UserError


def jsonl(*rows):
    return "".join(json.dumps(row) + "\n" for row in rows).encode()


def xpert(name, system, **more):
    return {
        "id": name,
        "question": f"What is {name}?\nAnswer Choices: (A) Pons (B) Medulla",
        "options": {"A": "Pons", "B": "Medulla"},
        "label": "B",
        "body_system": system,
        "medical_task": "Diagnosis",
        "question_type": "Reasoning",
    } | more


def medqa(stem):
    options = {"A": "Observation", "B": "Surgery"}
    return {"question": stem, "options": options, "answer": "Surgery", "answer_idx": "B"} | {
        "meta_info": "step1"
    }


def peru():
    file, exam = io.StringIO(), unicodedata.normalize("NFD", "Neurocirugía")
    options = [f"option_{letter}" for letter in "ABCDE"]
    csv.writer(file).writerows(
        [
            ["questions", *options, "correct_answer", "source_file", "year"],
            ["¿Qué \nnervio?", *"vwxy", "Ninguna de las anteriores", "E", exam, "2022"],
            ["¿Qué arteria?", *"vwxy", "Ninguna de las anteriores", "C", exam, "2024"],
            ["¿Qué hueso?", *"vwxyz", "A", "Pediatría", "2024"],
        ]
    )
    return file.getvalue().encode()


def pictures():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name in ("MM-1-a.png", "MM-2-a.png"):
            archive.writestr(f"images/{name}", encoded(marked()))
    return file.getvalue()


class Host(BaseHTTPRequestHandler):
    """Redirects to its files, as Hugging Face does."""

    def do_GET(self):
        _, first, name = self.path.split("/", 2)
        content = self.server.files.get(name, b"")
        if first != "files":
            self.server.asked.append(self.path)
            self.send_response(302)
            self.send_header("Location", f"/files/{name}")
            content = b""
        else:
            self.send_response(200 if content else 404)
        self.send_header("Content-Length", len(content))
        self.end_headers()
        self.wfile.write(content[:-10] if name == self.server.cut else content)

    def log_message(self, *_):
        pass


@pytest.fixture
def host(tmp_path, monkeypatch):
    server = ThreadingHTTPServer(("127.0.0.1", 0), Host)
    server.asked, server.cut = [], None
    server.files = {
        "Text/test.jsonl": jsonl(*(xpert(f"Text-{n}", "Nervous" * (n == 1)) for n in range(3))),
        "MM/test.jsonl": jsonl(
            *(xpert(f"MM-{n}", "Nervous" * (n == 1), images=[f"MM-{n}-a.png"]) for n in range(3))
        ),
        "images.zip": pictures(),
        "01.Datasets/combined_exam_dataset.csv": peru(),
        "phrases_no_exclude_test.jsonl": jsonl(
            medqa("A 9-year-old has a cough. He has no headache, ataxia or nystagmus. What next?"),
            medqa("A 9-year-old has headache and ataxia. What next?"),
            medqa("A 9-year-old has headache and ataxia. An MRI is shown. What next?"),
        ),
    }
    for name, bank in list(PUBLIC_BANKS.items()):
        source = bank.source._replace(address=f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setitem(PUBLIC_BANKS, name, bank._replace(source=source, rows=3))
    monkeypatch.setenv("NEUROBOARD_CACHE", str(tmp_path))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    public._announce.cache_clear()
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    yield server
    server.shutdown()
    server.server_close()


def test_a_bank_is_downloaded_once_from_its_revision_with_credit(host, capsys):
    path = fetch("medxpertqa-neuro")
    text, image = load_bank(path).items
    assert (text.question, text.options, text.answer) == ("What is Text-1?", ["Pons", "Medulla"], 1)
    assert [picture.path.name for picture in image.images] == ["MM-1-a.png"]
    assert [file.name for file in (path.parent / "images").iterdir()] == ["MM-1-a.png"]
    said = capsys.readouterr()
    assert not said.out
    assert all(words in said.err for words in ("Zuo", "MIT", "not neurosurgery"))

    assert fetch("medxpertqa-neuro") == path
    assert len(load_bank(fetch("medxpertqa-neuro-images")).items) == 1
    revision = PUBLIC_BANKS["medxpertqa-neuro"].source.revision
    names = ["Text/test.jsonl", "MM/test.jsonl", "images.zip"]
    assert host.asked == [f"/{revision}/{name}" for name in names]


def test_only_the_option_that_the_compilers_added_is_removed(host):
    old, new = load_bank(fetch("perumedqa-neurosurgery")).items
    assert (old.question, len(old.options), old.answer) == ("¿Qué nervio?", 5, 4)
    assert (new.id, new.options, new.answer) == ("2024-001", list("vwxy"), 2)


def test_medqa_leaves_out_denied_symptoms_and_missing_figures(host):
    assert [item.id for item in load_bank(fetch("medqa-neuro")).items] == ["test-2"]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("MM/test.jsonl", b"", "404"),
        ("MM/test.jsonl", b"<html>Sign in</html>", "not the expected file"),
        ("MM/test.jsonl", jsonl(xpert("MM-1", "Nervous")), "1 rows, not 3"),
        ("images.zip", b"<html>Sign in</html>", "not the expected file"),
        ("images.zip", None, "Could not download"),
    ],
)
def test_a_failed_download_leaves_no_bank_and_can_be_repeated(
    host, tmp_path, name, content, message
):
    whole = dict(host.files)
    if content is None:
        host.cut = name
    else:
        host.files[name] = content
    with pytest.raises(UserError, match=message):
        fetch("medxpertqa-neuro-images")
    assert not list(tmp_path.rglob("*.jsonl"))
    host.files, host.cut = whole, None
    assert load_bank(fetch("medxpertqa-neuro-images")).items[0].images


def test_an_unknown_name_lists_the_banks(host):
    with pytest.raises(UserError, match="medqa-neuro"):
        fetch("medqa")
