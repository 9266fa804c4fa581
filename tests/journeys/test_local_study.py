"""A few sample questions through a real small model, some with an image."""

import pytest
from commands import call

from neuroboard_eval import load_results

STUDY = """
models: [local/HuggingFaceTB/SmolVLM-256M-Instruct]
experiments: [text, multimodal]
pilot: 8
repeats: 1
settings: {max_tokens: 24}
"""


@pytest.mark.local_model
def test_a_real_model_from_bank_to_report(tmp_path):
    (tmp_path / "study.yaml").write_text(STUDY)
    assert "report.html" in call("neuroboard", "run", tmp_path / "study.yaml")
    table = load_results(tmp_path / "logs").table
    assert not table["missing"].any()
    assert (table["outcome"] == "answered").any()
    tokens = {(r.condition, r.question_id): r.ballots[0].input_tokens for r in table.itertuples()}
    pictured = table.loc[table["condition"] == "multimodal", "question_id"]
    assert len(pictured) > 0
    assert all(tokens["multimodal", id] > tokens["text", id] + 50 for id in pictured)
