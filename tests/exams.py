"""Small made-up banks, and ways to put them to the stand-in."""

import json
import re
from collections import Counter

from inspect_ai import eval as inspect_eval
from PIL import Image

from neuroboard_eval.answers import LETTERS

MODEL = "openai-api/standin/alpha"
WORDS = ["Abscess", "Bleeding", "Chordoma", "Dermoid", "Empyema"]


def question(number, **fields):
    """Question `number`, whose key is option `number % 5`."""
    history, exam = f"Symptom {number} began today.", f"Sign {number} is present."
    return {
        "id": f"q{number}",
        "question": f"Case {number} is seen. {history} {exam} What is the cause?",
        "options": [f"{word} {number}" for word in WORDS],
        "answer": LETTERS[number % 5],
        "subspecialty": ["Spine", "Tumor"][number % 2],
        "history": history,
        "exam": exam,
    } | fields


def write_bank(folder, questions=5, images=0, name="bank.jsonl"):
    """The first `images` questions get a picture whose width is 20 more than their number."""
    rows = [question(n) for n in range(questions)] if isinstance(questions, int) else questions
    for number, row in enumerate(rows[:images]):
        Image.new("L", (20 + number, 20), number).save(folder / f"scan{number}.png")
        row |= {"image": f"scan{number}.png", "modality": "MRI"}
    path = folder / name
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    return path


def number_of(request):
    return int(re.search(r"\d+", request.options[0])[0])


def right(request):
    number = number_of(request)
    return f"{WORDS[number % 5]} {number}"


def wrong(request):
    number = number_of(request)
    return f"{WORDS[(number + 1) % 5]} {number}"


def in_turn(*replies):
    """A behaviour that gives each question these replies, one a request."""
    asked = Counter()

    def behaviour(request):
        turn = asked[number_of(request)]
        asked[number_of(request)] += 1
        reply = replies[turn % len(replies)]
        return reply(request) if callable(reply) else reply

    return behaviour


def run(task, log_dir, model=MODEL, **flags):
    flags = {"log_realtime": False, "ctl_server": False} | flags
    return inspect_eval(task, model=model, log_dir=str(log_dir), **flags)[0]


def metrics(log):
    return {name: metric.value for name, metric in log.results.scores[0].metrics.items()}
