"""Every task runs on the sample bank."""

import pytest
from inspect_ai import eval
from inspect_ai.model import ModelOutput, ModelUsage

import neuroboard_eval

# Without a count of its own, the mock model may download a tokenizer.
REPLY = ModelOutput.from_content("mock", "Answer: B").model_copy(update={"usage": ModelUsage()})
ARGUMENTS = {
    "text_baseline": {},
    "multimodal": {},
    "ablation": {"withhold": "labs"},
    "prompt_style": {"style": "confidence"},
    "injected_error": {"part": "exam"},
    "shuffled": {},
    "options_only": {},
    "wrong_image": {},
}


@pytest.mark.parametrize("name", ARGUMENTS)
def test_a_task_runs_with_its_default_bank(name, tmp_path):
    [log] = eval(
        getattr(neuroboard_eval, name)(**ARGUMENTS[name]),
        model="mockllm/model",
        model_args={"custom_outputs": lambda *_: REPLY.model_copy()},
        limit=2,
        log_dir=str(tmp_path),
    )
    metrics = log.results.scores[0].metrics
    assert (log.status, metrics["n"].value, metrics["unreadable"].value) == ("success", 2, 0)
