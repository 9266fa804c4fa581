"""What reaches each provider through its real SDK, and what the log says of it."""

import io

import click
import pytest
from exams import in_turn, metrics, number_of, right, run, write_bank, wrong
from inspect_ai.model import BatchConfig, get_model
from PIL import Image
from standin import Answer, Hang, Status

from neuroboard_eval import (
    ensemble_vote,
    load_results,
    multimodal,
    prompt_style,
    results_table,
    text_baseline,
)

ENDPOINTS = {
    "openai/gpt-4o": "chat/completions",
    "openai/gpt-5": "responses",
    "anthropic/claude-opus-4-1": "messages",
    "google/gemini-2.5-pro": "enerateContent",
    "mistral/mistral-large-latest": "chat/completions",
}
MEMBERS = ["openai/gpt-4o", "google/gemini-2.5-pro", "mistral/mistral-large-latest"]


@pytest.mark.parametrize("model", ENDPOINTS)
def test_what_is_sent_is_what_is_logged(server, tmp_path, model):
    server.behaviour = lambda request: Answer(right(request), served="served-0613")
    log = run(multimodal(write_bank(tmp_path, 3, images=1)), tmp_path, model, max_tokens=777)
    assert metrics(log)["correct"] == 1
    assert len(server.requests) == 3
    for request in server.requests:
        assert request.path.endswith(ENDPOINTS[model])
        assert "Case 0 is seen." in request.prompt
        assert "\nE. Empyema 0\n" in request.prompt
        assert [Image.open(io.BytesIO(image)).size for image in request.images] == [(20, 20)]
        assert request.max_tokens == 777
    [facts] = load_results(tmp_path).runs
    sent = facts.sent[model]
    assert facts.served == ("served-0613",)
    assert facts.requested["temperature"] == 0
    assert sent.get("temperature") == server.requests[0].temperature
    assert 777 in sent.values()


def test_a_request_with_no_settings_is_logged_as_such(server, tmp_path):
    run(text_baseline(write_bank(tmp_path, 1), 1), tmp_path, "openai/gpt-5")
    assert load_results(tmp_path).runs[0].sent == {"openai/gpt-5": {}}


def test_text_has_no_image_and_the_same_words(server, tmp_path):
    bank = write_bank(tmp_path, 1, images=1)
    run([text_baseline(bank, 1), multimodal(bank, 1)], tmp_path)
    without, with_image = sorted(server.requests, key=lambda request: len(request.images))
    assert (len(without.images), len(with_image.images)) == (0, 1)
    assert without.prompt == with_image.prompt
    assert (without.temperature, without.max_tokens) == (0, None)
    assert len(without.body["messages"]) == 1


def thinker(needs):
    def behaviour(request):
        limit = request.max_tokens or 1000
        if limit < needs:
            return Answer("", stop="length", reasoning_tokens=limit)
        return Answer(right(request), reasoning_tokens=needs)

    return behaviour


@pytest.mark.parametrize(
    ("needs", "flags", "outcome"),
    [
        (20_000, {}, "answered"),
        (900_000, {}, "missing"),
        (20_000, {"max_tokens": 512}, "truncated"),
    ],
)
def test_only_the_users_limit_cuts_a_thinker_short(server, tmp_path, needs, flags, outcome):
    server.behaviour = thinker(needs)
    run(text_baseline(write_bank(tmp_path, 1), 1), tmp_path, "openai-api/standin/new", **flags)
    assert list(results_table(tmp_path)["outcome"]) == [outcome]


def test_a_short_reply_that_more_room_does_not_finish_is_cut_short(server, tmp_path):
    server.behaviour = lambda request: Answer("The likeliest cause is", stop="length")
    assert metrics(run(text_baseline(write_bank(tmp_path, 1), 1), tmp_path))["truncated"] == 1


def test_a_rejection_that_arrives_as_output_is_missing(server, tmp_path):
    server.behaviour = lambda request: Status(413, "Request exceeds the maximum allowed size.")
    log = run(text_baseline(write_bank(tmp_path, 1), 1), tmp_path, "anthropic/claude-opus-4-1")
    assert metrics(log)["missing"] == 1


def test_a_hung_request_ends(server, tmp_path):
    server.behaviour = lambda request: Hang() if number_of(request) else right(request)
    task = text_baseline(write_bank(tmp_path, 2), 1)
    assert task.config.attempt_timeout and task.config.max_retries
    found = metrics(run(task, tmp_path, attempt_timeout=1, max_retries=0))
    assert (found["correct"], found["missing"]) == (1, 1)


def test_the_cache_keeps_repeats_apart_and_gives_no_latency(server, tmp_path):
    server.behaviour = in_turn(right, wrong, right)
    bank = write_bank(tmp_path, 1)
    for folder in ("first", "second"):
        log = run(text_baseline(bank), tmp_path / folder, cache=True, max_connections=1)
        assert metrics(log)["consistency"] == 0
    assert len(server.requests) == 3
    first, second = (results_table(tmp_path / f)["ballots"][0] for f in ("first", "second"))
    assert all(ballot.latency for ballot in first)
    assert [ballot.latency for ballot in second] == [None] * 3


@pytest.mark.parametrize("flags", [{}, {"temperature": 0.7, "max_tokens": 321}])
def test_members_get_the_defaults_and_the_users_flags(server, tmp_path, flags):
    server.behaviour = lambda request: wrong(request) if "gpt" in request.model else right(request)
    task = ensemble_vote(write_bank(tmp_path), members=MEMBERS)
    found = metrics(run(task, tmp_path, model=None, limit=2, **flags))
    assert (found["n"], found["correct"], len(server.requests)) == (2, 2, 6)
    expected = (flags.get("temperature", 0), flags.get("max_tokens"))
    assert {(r.temperature, r.max_tokens) for r in server.requests} == {expected}
    assert set(results_table(tmp_path)["model"]) == {"ensemble"}


def test_members_get_reasoning_effort_and_the_cache(server, tmp_path):
    bank = write_bank(tmp_path, 1)
    for _ in range(2):
        task = ensemble_vote(bank, members="openai/gpt-5,openai/o3")
        run(task, tmp_path, model=None, reasoning_effort="low", cache=True)
    assert [request.body["reasoning"]["effort"] for request in server.requests] == ["low"] * 2


def test_a_tie_goes_to_the_first_member_even_if_it_replies_last(server, tmp_path):
    server.behaviour = lambda request: (
        Answer(right(request), delay=0.1) if "gpt" in request.model else wrong(request)
    )
    task = ensemble_vote(write_bank(tmp_path, 1), members=MEMBERS[:2])
    found = metrics(run(task, tmp_path, model=None))
    assert (found["correct"], found["ties"]) == (1, 1)


def test_the_schema_is_sent_and_its_letter_is_read(server, tmp_path):
    server.behaviour = lambda request: '{"answer": "A"}'
    row = {"id": "1", "question": "Which blood group?", "options": ["O", "A", "B"], "answer": "A"}
    task = prompt_style(write_bank(tmp_path, [row]), 1, style="schema", keys="letter")
    assert metrics(run(task, tmp_path, "openai/gpt-4o"))["correct"] == 1
    schema = server.requests[0].body["response_format"]["json_schema"]
    assert schema["strict"]
    assert schema["schema"]["properties"]["answer"]["enum"] == ["A", "B", "C"]


WORKING = "Abscess 0 fits the fever, and Bleeding 0 fits the onset. Looking at the scan, the"


@pytest.mark.parametrize("model", [*ENDPOINTS, "openai-api/standin/new"])
def test_unmarked_working_is_not_scored_where_more_room_is_refused(server, tmp_path, model):
    too_much = Status(400, "max_tokens is too large.")
    server.behaviour = in_turn(Answer(WORKING, stop="length"), too_much)
    run(text_baseline(write_bank(tmp_path, 1), 1), tmp_path, model)
    assert list(results_table(tmp_path)["outcome"]) == ["missing"]


@pytest.mark.parametrize(
    ("model", "response", "outcome"),
    [
        ("openai/gpt-4o", Answer("and so on, " * 3000, stop="length"), "truncated"),
        ("openai-api/standin/a", Answer(WORKING, stop="insufficient_system_resource"), "missing"),
        ("openai-api/standin/a", Answer("Abscess 0", stop="eos_token"), "answered"),
        ("mistral/mistral-large-latest", Answer(WORKING, stop="error"), "missing"),
        ("anthropic/claude-opus-4-1", Status(400, "Blocked by content filtering."), "refused"),
    ],
)
def test_other_ways_for_a_reply_to_end(server, tmp_path, model, response, outcome):
    server.behaviour = lambda request: response
    run(text_baseline(write_bank(tmp_path, 1), 1), tmp_path, model)
    assert list(results_table(tmp_path)["outcome"]) == [outcome]


def test_a_batch_is_awaited_for_a_model_object(server, tmp_path):
    model = get_model("openai/gpt-4o", memoize=False)
    batch = BatchConfig(send_delay=0.05, tick=0.05)
    log = run(text_baseline(write_bank(tmp_path, 1), 1), tmp_path, model, batch=batch)
    [event] = [event for event in log.samples[0].events if event.event == "model"]
    assert server.requests[0].batch
    assert event.config.attempt_timeout > 24 * 60 * 60


def test_a_provider_without_batches_is_not_counted_at_half_price(server, tmp_path):
    run(text_baseline(write_bank(tmp_path, 1), 1), tmp_path, batch=True)
    [ballot] = results_table(tmp_path)["ballots"][0]
    assert ballot.latency and not ballot.batch


def test_members_go_to_the_server_that_the_command_names(server, tmp_path):
    flags = click.Context(click.Command("eval"))
    flags.params["model_base_url"] = server.env["STANDIN_BASE_URL"]
    with flags:
        task = ensemble_vote(write_bank(tmp_path, 1), members="openai/gpt-4o,openai/gpt-4.1")
    run(task, tmp_path, model=None)
    assert [request.provider for request in server.requests] == ["standin"] * 2
