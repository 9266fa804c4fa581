"""The local provider: on a tiny random model where torch is installed, and on real ones."""

import asyncio
import base64
import io
import subprocess
import sys
import threading
import time

import pytest
from inspect_ai.model import ChatMessageUser, ContentImage, ContentText, GenerateConfig, get_model
from PIL import Image

from neuroboard_eval.errors import UserError
from neuroboard_eval.evals import local_model

WINDOW = 48


@pytest.fixture(scope="module")
def tiny(tmp_path_factory):
    """The name of a saved text model with random weights and one token a word."""
    torch, transformers = pytest.importorskip("torch"), pytest.importorskip("transformers")
    from tokenizers import Tokenizer, models, pre_tokenizers

    folder = tmp_path_factory.mktemp("tiny")
    words = Tokenizer(models.WordLevel({f"w{n}": n for n in range(500)}, unk_token="w0"))
    words.pre_tokenizer = pre_tokenizers.Whitespace()
    transformers.PreTrainedTokenizerFast(tokenizer_object=words).save_pretrained(folder)
    torch.manual_seed(0)
    config = transformers.LlamaConfig(
        vocab_size=500,
        hidden_size=16,
        intermediate_size=16,
        num_hidden_layers=1,
        num_attention_heads=2,
        max_position_embeddings=WINDOW,
    )
    transformers.LlamaForCausalLM(config).save_pretrained(folder)
    return f"local/{folder}"


def ask(name, prompt="w5 w6 w7", args=None, **settings):
    """The output and the raw call."""
    api = get_model(name, **(args or {})).api
    messages = [ChatMessageUser(content=prompt)]
    return asyncio.run(api.generate(messages, [], "none", GenerateConfig(**settings)))


def picture(colour):
    file = io.BytesIO()
    Image.new("RGB", (300, 200), colour).save(file, "PNG")
    return ContentImage(image="data:image/png;base64," + base64.b64encode(file.getvalue()).decode())


def test_import_leaves_torch_alone():
    code = f"import sys, {local_model.__name__}; sys.exit('torch' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_a_missing_extra_names_the_install_command(monkeypatch):
    monkeypatch.setattr(local_model, "find_spec", lambda name: None)
    with pytest.raises(UserError, match=r"pip install .neuroboard-eval\[local\]"):
        get_model("local/owner/name", memoize=False)


def test_the_call_records_what_was_used(tiny):
    output, call = ask(tiny, args={"dtype": "float16"}, max_tokens=5, temperature=0)
    assert output.stop_reason == "max_tokens"
    assert (output.usage.input_tokens, output.usage.output_tokens) == (3, 5)
    expected = {"dtype": "float16", "max_tokens": 5, "temperature": 0, "do_sample": False}
    assert expected.items() <= call.request.items()
    assert output.model == f"{tiny.removeprefix('local/')}@{call.request['revision']}"


def test_sampling_follows_temperature_seed_and_top_p(tiny):
    def text(**settings):
        # In bfloat16, random weights tie for the likeliest token.
        return ask(tiny, args={"dtype": "float32"}, max_tokens=8, **settings)[0].completion

    greedy = text(temperature=0, seed=1)
    assert text(temperature=0, seed=2) == text(temperature=1, top_p=1e-6) == greedy
    assert text(temperature=1, seed=1) == text(temperature=1, seed=1) != text(temperature=1, seed=2)
    assert text(temperature=1) != text(temperature=1)


@pytest.mark.parametrize("max_tokens", [None, 100_000])
def test_a_reply_stays_within_the_context_window(tiny, max_tokens):
    output, _ = ask(tiny, "w5 " * 44, max_tokens=max_tokens, temperature=0)
    assert (output.usage.total_tokens, output.stop_reason) == (WINDOW, "model_length")


@pytest.mark.parametrize(
    ("prompt", "args", "message"),
    [
        ("w5 " * WINDOW, {}, "context window"),
        ([picture("red")], {}, "does not support image input"),
        ("w5", {"dtype": "half"}, "dtype must be one of"),
        ("w5", {"device": "abacus"}, "could not be loaded"),
    ],
)
def test_bad_input_is_explained(tiny, prompt, args, message):
    with pytest.raises(UserError, match=message):
        ask(tiny, prompt, args)


def test_time_leaves_out_the_queue_and_the_loop_runs_meanwhile(tiny):
    gate = threading.Event()
    local_model._worker.submit(gate.wait, 30)

    async def run():
        reply = asyncio.create_task(get_model(tiny).generate("w5 w6"))
        await asyncio.sleep(0.3)
        assert not reply.done()
        opened = time.perf_counter()
        gate.set()
        return (await reply).time, time.perf_counter() - opened

    reported, since_gate_opened = asyncio.run(run())
    assert 0 < reported <= since_gate_opened


def test_a_loop_is_noticed_but_a_restated_passage_is_not(tiny):
    from neuroboard_eval.evals.local_model.reply import LoopWatch

    def loops(tokens):
        watch = LoopWatch()
        return any(watch.add(token) or watch.looping for token in tokens)

    assert loops(list(range(10)) * 10)
    assert not loops(list(range(100)) * 3)


@pytest.mark.parametrize(
    ("prompt", "text", "answer"),
    [
        ("", "<think>Ulnar?</think> Radial", "Radial"),
        ("<think>\n", "Ulnar?</think> Radial", "Radial"),
        ("<think>\n", "Ulnar?", ""),
        ("<think>\n\n</think>\n", "Radial", "Radial"),
    ],
)
def test_thinking_is_no_part_of_the_answer(tiny, prompt, text, answer):
    from neuroboard_eval.evals.local_model.reply import split_thinking

    assert split_thinking(prompt, text)[-1].text == answer


@pytest.mark.local_model
def test_a_real_text_model_answers_and_stops():
    name = "local/HuggingFaceTB/SmolLM2-135M-Instruct"
    output, _ = ask(name, "What is the capital of France?", temperature=0)
    assert "Paris" in output.completion
    assert output.stop_reason == "stop"
    assert str(get_model(name)) == name
    assert int(output.model.partition("@")[2], 16)


@pytest.mark.local_model
@pytest.mark.parametrize("colour", ["red", "blue"])
def test_a_real_image_model_sees_the_image(colour):
    prompt = [picture(colour), ContentText(text="What colour is this? Answer in one word.")]
    name = "local/HuggingFaceTB/SmolVLM-256M-Instruct"
    output, call = ask(name, prompt, {"device": "cpu"}, temperature=0)
    assert colour in output.completion.lower()
    assert call.request["do_image_splitting"] is False
    assert output.usage.input_tokens < 150
