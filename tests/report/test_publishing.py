"""A report from real logs, with markers planted in everything that must stay private."""

import base64
import csv
import json
import re
import shutil
import subprocess
import zipfile
from io import BytesIO

import docx
import matplotlib
import pandas as pd
import pypdfium2
import pytest
from click.testing import CliRunner
from exams import number_of, question, run, write_bank
from PIL import Image
from standin import Answer, Status

from neuroboard_eval import multimodal, text_baseline
from neuroboard_eval.cli import main
from neuroboard_eval.cli.report import command
from neuroboard_eval.report import write_report
from neuroboard_eval.report.csv_file import csv_bytes
from neuroboard_eval.report.privacy import public_names, public_settings, without_folders

MARKER = "zqsecret"
LABELS = ["<script>alert(1)</script>", "=1+1", "$5 or $x_{"]
MODELS = ["openai-api/standin/alpha", f"openai-api/standin//home/{MARKER}/models/beta"]


def behaviour(request):
    if number_of(request) == 8 and "beta" in request.model:
        return Status(400, f"{MARKER} error")
    if number_of(request) == 7:
        return f"{MARKER} rambling"
    return Answer(request.options[number_of(request) % 4], served=f"/srv/{MARKER}/weights-v2")


@pytest.fixture(scope="module")
def logs(session_server, tmp_path_factory):
    folder = tmp_path_factory.mktemp(MARKER)
    rows = [question(n, subspecialty=LABELS[n % 3], explanation=MARKER) for n in range(9)]
    for row in rows:
        row["question"] += f" {MARKER}"
        row["options"] = [f"{option} {MARKER}" for option in row["options"]]
    bank = write_bank(folder, rows, images=2, name=f"{MARKER}.jsonl")
    template = f"Example: {MARKER}\n\n{{question}}\n\n{{options}}"
    with pytest.MonkeyPatch.context() as patch:
        for name, value in session_server.env.items():
            patch.setenv(name, value)
        session_server.behaviour = behaviour
        run(text_baseline(bank, 1, template=template), folder / "logs", MODELS, stop_seqs=[MARKER])
        run(multimodal(bank, 1, template=template), folder / "logs", MODELS[0], stop_seqs=[MARKER])
    return folder / "logs"


@pytest.fixture(scope="module")
def report(logs):
    out, means = logs.parent / "report", logs.parent / f"{MARKER}.csv"
    means.write_text("Subspecialty,Mean\n=1+1,62%\n@nowhere,70%\n", encoding="utf-8")
    flags = ["--ensemble", f"pair=alpha,{MODELS[1]}", "--residents", str(means), "--margin", "0.1"]
    result = CliRunner().invoke(main, ["report", str(logs), "-o", str(out), *flags])
    assert result.exit_code == 0, result.output
    assert str(out / "report.html") in result.output
    return out


def readable(path):
    """A file's bytes, and whatever is packed or encoded in it."""
    content = path.read_bytes()
    yield content
    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            yield from map(archive.read, archive.namelist())
    elif path.suffix == ".pdf":
        pdf = pypdfium2.PdfDocument(content)
        yield (pdf[0].get_textpage().get_text_bounded() + str(pdf.get_metadata_dict())).encode()
    yield from map(base64.b64decode, re.findall(rb"base64,([\w+/=]+)", content))


def holding(folder, word):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.suffix for path in files if any(word.encode() in part for part in readable(path))}


def test_nothing_private_is_published(logs, report):
    assert holding(report, MARKER) == set()
    assert holding(report, "beta") >= {".html", ".docx", ".csv", ".svg", ".pdf"}
    with zipfile.ZipFile(report / "manuscript.docx") as word:
        pictures = {word.read(n) for n in word.namelist() if n.endswith((".png", ".jpeg"))}
    assert pictures == {path.read_bytes() for path in report.glob("figures/*.png")}


def test_labels_stay_text(report):
    assert "<script" not in (report / "report.html").read_text(encoding="utf-8")
    svg = (report / "figures/subspecialty_text.svg").read_text(encoding="utf-8")
    assert "&lt;script&gt;alert(1)" in svg and "$5 or $x_{" in svg
    with (report / "tables/questions.csv").open(encoding="utf-8") as file:
        assert {row["subspecialty"] for row in csv.DictReader(file)} == {*LABELS, "'=1+1"} - {
            "=1+1"
        }
    word = docx.Document(report / "manuscript.docx")
    assert LABELS[0] in {
        text for table in word.tables for text in table._tbl.xpath(".//w:t/text()")
    }


def test_the_files_are_whole(report):
    accuracy = pd.read_csv(report / "tables/accuracy.csv").query("condition == 'text'")
    assert accuracy[["model", "n", "correct", "missing"]].to_numpy().tolist() == [
        ["openai-api/standin/alpha", 9, 4, 0],
        ["openai-api/standin/beta", 8, 4, 1],
        ["pair", 8, 4, 1],
    ]
    page = (report / "report.html").read_text(encoding="utf-8")
    links = re.findall(r'(?:href|src)="(?!#|data:)([^"]+)"', page)
    written = json.loads((report / ".neuroboard-report.json").read_text(encoding="utf-8"))
    assert {*links, "report.html"} == set(written)
    for path in report.glob("figures/*.png"):
        with Image.open(path) as picture:
            assert round(picture.info["dpi"][0]) == 300
            assert round(picture.width / 300 * 25.4) in (89, 183)
    assert b"/Type3" not in (report / "figures/accuracy.pdf").read_bytes()


def test_the_same_logs_give_the_same_bytes_whatever_the_callers_settings(logs, report, tmp_path):
    with matplotlib.rc_context({"text.usetex": True, "svg.fonttype": "path", "font.size": 30}):
        before = dict(matplotlib.rcParams.copy().find_all("^(?!backend)"))
        write_report(
            logs,
            tmp_path,
            ensembles={"pair": ["alpha", "beta"]},
            residents={"=1+1": 0.62, "@nowhere": 0.7},
            margin=0.1,
        )
        assert dict(matplotlib.rcParams.find_all("^(?!backend)")) == before
    for path in (*report.glob("*/*"), report / "report.html"):
        assert (tmp_path / path.relative_to(report)).read_bytes() == path.read_bytes(), path.name


def test_the_page_loads_alone_in_a_browser(report, tmp_path):
    names = ("chromium", "chromium-browser", "google-chrome")
    if not (browser := next(filter(None, map(shutil.which, names)), None)):
        pytest.skip("Chromium is not on PATH")
    page = shutil.copy(report / "report.html", tmp_path)
    printed = tmp_path / "page.pdf"
    flags = ["--headless", "--no-sandbox", "--disable-gpu", "--disable-background-networking"]
    flags += [f"--user-data-dir={tmp_path / 'profile'}", f"--print-to-pdf={printed}"]
    subprocess.run([browser, *flags, page], check=True, capture_output=True, timeout=180)
    pages = pypdfium2.PdfDocument(printed.read_bytes())
    text = " ".join(page.get_textpage().get_text_bounded() for page in pages)
    assert "not for clinical decisions" in " ".join(text.split())
    assert "Errors/n" in text  # only in a figure, so figures were drawn
    assert LABELS[0] in text


@pytest.mark.parametrize(
    "flags", [["--margin", "5"], ["--hard-share", "70"], ["--ensemble", "x,y"]]
)
def test_a_bad_option_is_a_message_and_writes_nothing(logs, tmp_path, flags):
    result = CliRunner().invoke(main, ["report", str(logs), "-o", str(tmp_path / "out"), *flags])
    assert result.exit_code == 1 and result.output.startswith("Error: ")
    assert not (tmp_path / "out").exists()


def test_ensembles_are_named_on_the_command_line():
    flags = ["--ensemble", "a [seed=1, top_p=1], b", "--ensemble", "two=b,a [seed=2]"]
    assert command.make_context("report", ["logs", *flags]).params["ensembles"] == {
        "ensemble": ["a [seed=1, top_p=1]", "b"],
        "two": ["b", "a [seed=2]"],
    }
    result = CliRunner().invoke(command, ["logs", "--ensemble", "a,b", "--ensemble", "c,d"])
    assert "Two ensembles are called ensemble" in result.output


def test_csv_keeps_numbers_and_disarms_formulas():
    table = pd.DataFrame({"label": ["=1+1", " @a", "-b", "-5", "é", None], "difference": -0.25})
    content = csv_bytes(table)
    back = pd.read_csv(BytesIO(content))
    assert back["label"].dropna().tolist() == ["'=1+1", "' @a", "'-b", "-5", "é"]
    assert (back["difference"] == -0.25).all()
    assert content.startswith(b"\xef\xbb\xbf")


@pytest.mark.parametrize(
    ("name", "public"),
    [
        ("hf//home/me/My Models/med", "hf/med"),
        ("vllm/./runs/med [max_tokens=5]", "vllm/med [max_tokens=5]"),
        (r"hf/C:\Users\me\med", "hf/med"),
        ("hf/C:/Users/me/med", "hf/med"),
        ("local/~/me/med", "local/med"),
        (r"\\server\share\med", "med"),
        ("together/meta-llama/Llama-3.3-70B", None),
        ("bedrock/us.anthropic.claude-v1:0", None),
        ("AtlasGPT / web (v2)", None),
    ],
)
def test_folders_leave_model_names(name, public):
    assert without_folders(name) == (public or name)


def test_models_in_different_folders_stay_apart():
    names = public_names(["hf//a/med", "hf//b/med", "hf/med"])
    assert names == {"hf/med": "hf/med", "hf//a/med": "hf/med (2)", "hf//b/med": "hf/med (3)"}


def test_free_text_settings_are_withheld():
    settings = {"temperature": 0.0, "reasoning_effort": "high", "system_message": "Glioma"}
    assert list(public_settings(settings).values()) == ["0", "high", "(set)"]
