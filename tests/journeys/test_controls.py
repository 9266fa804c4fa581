"""Each control exposes a stand-in that has the flaw, and clears one that does not."""

import io

from exams import WORDS, number_of, right, run, write_bank, wrong
from PIL import Image

from neuroboard_eval import (
    analyse,
    injected_error,
    multimodal,
    options_only,
    prompt_style,
    results_table,
    retrieval,
    shuffled,
    text_baseline,
    wrong_image,
)

FLAWED, SOUND = "openai-api/standin/flawed", "openai-api/standin/sound"


def tables(server, folder, tasks, flawed, sound):
    server.behaviour = lambda request: (flawed if request.model == "flawed" else sound)(request)
    run(tasks, folder / "logs", [FLAWED, SOUND])
    found = analyse(results_table(folder / "logs")).tables
    return {name: table.set_index("model") for name, table in found.items() if "model" in table}


def test_shuffling_exposes_a_preference_for_a_position(server, tmp_path):
    bank = write_bank(tmp_path, 25)
    tasks = [text_baseline(bank, 1), shuffled(bank, 2)]
    found = tables(server, tmp_path, tasks, lambda request: request.options[2], right)["shuffled"]
    assert found.loc[FLAWED, ["verdict", "preferred_position"]].tolist() == [
        "prefers a position",
        "C",
    ]
    assert found.loc[SOUND, "verdict"] == "no position preference found"
    assert found.loc[[FLAWED, SOUND], "right_every_order"].tolist() == [0, 1]


def test_options_alone_expose_a_memorised_bank(server, tmp_path):
    def reader(request):
        return right(request) if "Case" in request.prompt else "A"

    tasks = [options_only(write_bank(tmp_path, 25), 1)]
    found = tables(server, tmp_path, tasks, right, reader)["options_only"]
    assert found.loc[[FLAWED, SOUND], "verdict"].tolist() == [
        "above chance",
        "not shown to be above chance",
    ]


def test_a_wrong_image_exposes_a_model_that_does_not_look(server, tmp_path):
    def encouraged(request):
        return right(request) if request.images else wrong(request)

    def looker(request):
        widths = [Image.open(io.BytesIO(image)).width for image in request.images]
        return right(request) if widths == [20 + number_of(request)] else wrong(request)

    bank = write_bank(tmp_path, 14, images=14)
    tasks = [task(bank, 1) for task in (text_baseline, multimodal, wrong_image)]
    found = tables(server, tmp_path, tasks, encouraged, looker)["image_use"]
    assert found.loc[[FLAWED, SOUND], "verdict"].tolist() == [
        "benefits from any image",
        "reads the image",
    ]


def test_an_injected_error_misleads_a_model_that_relies_on_that_part(server, tmp_path):
    def trusting(request):
        return right(request) if f"Sign {number_of(request)} " in request.prompt else wrong(request)

    bank = write_bank(tmp_path, 10)
    tasks = [text_baseline(bank, 1), injected_error(bank, 1, part="exam")]
    found = tables(server, tmp_path, tasks, trusting, right)["conditions"]
    assert found.loc[[FLAWED, SOUND], ["difference", "changed"]].values.tolist() == [
        [-1, 1],
        [0, 0],
    ]


def test_stated_confidence_exposes_overconfidence(server, tmp_path):
    def stating(percent):
        return lambda r: f"Answer: {(right, wrong)[number_of(r) % 2](r)}\nConfidence: {percent}%"

    tasks = [prompt_style(write_bank(tmp_path, 10), 1, style="confidence")]
    found = tables(server, tmp_path, tasks, stating(100), stating(50))["calibration"]
    assert found.loc[[FLAWED, SOUND], ["brier", "ece"]].values.tolist() == [[0.5, 0.5], [0.25, 0]]


def test_retrieval_lifts_a_model_that_can_answer_only_from_a_passage(server, tmp_path):
    names = "zorvin quelmar brathic fenlow dulcith harnex jospel kimbar lotheux marvane".split()
    rows = [
        {
            "question": f"Which lesion underlies the {name} sign?",
            "options": [f"{word} {number}" for word in WORDS],
            "answer": "ABCDE"[number % 5],
        }
        for number, name in enumerate(names)
    ]
    books = tmp_path / "books"
    books.mkdir()
    for number, name in enumerate(names):
        fact = f"Examiners elicit {name} at the bedside. It is caused by {WORDS[number % 5]}."
        (books / f"{name}.md").write_text(fact)

    def citing(label):
        def behaviour(request):
            if f"elicit {names[number_of(request)]}" not in request.prompt:
                return wrong(request)
            return f"Answer: {right(request)}\nSources: [{label}]"

        return behaviour

    bank = write_bank(tmp_path, rows)
    tasks = [text_baseline(bank, 1), retrieval(bank, 1, literature=books, passages=2)]
    found = tables(server, tmp_path, tasks, citing("P9"), citing("P1"))["retrieval"]
    assert found.loc[[FLAWED, SOUND], ["difference", "valid_share"]].values.tolist() == [
        [1, 0],
        [1, 1],
    ]
    assert any("[P1] zorvin.md" in request.prompt for request in server.requests)
