from pathlib import Path

import pytest
from exams import write_bank

from neuroboard_eval import UserError
from neuroboard_eval.study.dry_run import dry_run
from neuroboard_eval.study.file import read_study

SHIPPED = Path(__file__).parents[2] / "studies"


def study_file(folder, text, encoding="utf-8"):
    path = folder / "study.yaml"
    path.write_text(text, encoding=encoding)
    return path


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("models: [a/x]\nrepeat: 3", "`repeat` is not a field. Did you mean `repeats`"),
        ("models: [{model: a/x, imgs: no}]", "`models > 1 > imgs`.*`images`"),
        ("models: [a/x]\nexperiments: [ablaton]", "Did you mean `ablation`"),
        ("models: [a/x, b/y]\nensembles: {e: [a/x, b/z]}", "`b/z` is not one.*`b/y`"),
        ("models: [a/x, b/y]\nensembles: {e: [a/x, x]}", "each listed once"),
        ("models: [a/x, a/x]", "listed twice"),
        ("models: [gpt-5]", "needs a provider"),
        ("models: [a/x]\nmodels: [b/y]", "line 2: `models` is given twice"),
        ("models: [a/x]\nrepeats: 0", "`repeats`: .*greater than or equal to 1"),
        ("models: [a/x]\nresidents: {Spine: 62}", "Write 62% as 0.62"),
        ("models: [a/x]\nexperiments: retrieval", "needs `literature`"),
        ("models:\n\t- a/x", "line 2"),
        ("bank: x.csv", "`models` is missing"),
        ("- a", "not a study file"),
        ("models: [a/x]\nsettings: {max_token: 9}", "`settings > max_token`.*`max_tokens`"),
        ("models: [{model: a/x, settings: {reasoning_effort: lo}}]", "reasoning_effort.*'low'"),
        ("models: [{model: a/x, name: One}, {model: a/x, name: Two}]", "Two is One again"),
        ("models: [openai-api/own/x]\nbudget: 5", "price"),
    ],
)
def test_a_mistake_names_its_field_and_the_nearest_value(tmp_path, text, message):
    with pytest.raises(UserError, match=message):
        dry_run(read_study(study_file(tmp_path, text)))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_paths_are_relative_to_the_file_in_any_encoding(tmp_path, encoding):
    (tmp_path / "means.csv").write_text("subspecialty,mean\nSpine,62%\n")
    text = "Bank: b.csv\nmodels: [{model: a/x, name: Modèle}]\nresidents: means.csv"
    study = read_study(study_file(tmp_path, text, encoding))
    assert (study.bank, study.log_dir) == (str(tmp_path / "b.csv"), str(tmp_path / "logs"))
    assert (study.models[0].name, study.residents) == ("Modèle", {"Spine": 0.62})


def test_a_dry_run_counts_prices_and_sends_nothing(server, tmp_path, monkeypatch):
    monkeypatch.delenv("MISTRAL_API_KEY")
    write_bank(tmp_path, 100, images=10)
    text = """
        bank: bank.jsonl
        experiments: [text, multimodal, ablation]
        models:
          - openai/gpt-4o
          - {model: mistral/mistral-large-latest, images: false}
          - openai-api/standin/own
    """
    before = {*tmp_path.iterdir(), tmp_path / "study.yaml"}
    lines = dry_run(read_study(study_file(tmp_path, text))).splitlines()
    row = {line.split()[0]: line for line in lines if "  " in line}
    assert row["gpt-4o"].split()[1] == "930"
    assert "$" in row["gpt-4o"]
    assert "openai (127.0.0.1)" in row["gpt-4o"]
    assert row["mistral-large-latest"].split()[1] == "900"
    assert "unknown" in row["own"]
    assert "points" in row["text"]
    assert any("MISTRAL_API_KEY" in line for line in lines)
    assert any("no_labs" in line for line in lines)
    assert not server.requests
    assert set(tmp_path.iterdir()) == before


@pytest.mark.parametrize("name", ["board-study.yaml", "ensemble-study.yaml"])
def test_the_shipped_studies_plan(name, tmp_path):
    assert "Total" in dry_run(read_study(SHIPPED / name, {"log_dir": str(tmp_path)}))
