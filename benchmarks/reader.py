"""Right, misread and unread shares of the reader beside Inspect's own parser, and their speed.

    python benchmarks/reader.py benchmarks/reader_replies.jsonl [MORE.jsonl ...] [--every 3]

Each line of a file has `options`, `reply` and `chosen` (counted from 0, or null for no choice).
"""

import argparse
import asyncio
import json
import statistics
import time
from collections import Counter
from pathlib import Path

from inspect_ai.model import ChatMessageUser, ModelName, ModelOutput
from inspect_ai.solver import TaskState, multiple_choice

from neuroboard_eval.answers import read_answer
from neuroboard_eval.answers.wilson import wilson

REPETITIVE = ["The answer is not B. ", "A.\nB.\n", "Answer: ", "meningioma, ", "<think>", "(A) "]


async def ours(reply: str, options: list[str]) -> int | None:
    return read_answer(reply, options).choice


async def inspects(reply: str, options: list[str]) -> int | None:
    """What Inspect's multiple_choice solver makes of a reply."""

    async def generate(state: TaskState, **_: object) -> TaskState:
        state.output = ModelOutput.from_content("recorded", reply)
        return state

    question = [ChatMessageUser(content="?")]
    state = TaskState(ModelName("mockllm/model"), 1, 1, "?", question, choices=options)
    state = await multiple_choice()(state, generate)
    return next((index for index, choice in enumerate(state.choices) if choice.correct), None)


async def shares(reader, rows: list[dict]) -> str:
    counts: Counter[str] = Counter()
    for row in rows:
        choice = await reader(row["reply"], row["options"])
        counts[
            "right" if choice == row["chosen"] else "unread" if choice is None else "misread"
        ] += 1
    cells = []
    for name in ("right", "misread", "unread"):
        low, high = wilson(counts[name], len(rows))
        cells.append(f"{name} {counts[name] / len(rows):6.1%} ({low:.1%} to {high:.1%})".ljust(32))
    return "".join(cells)


def seconds(reply: str, options: list[str]) -> float:
    """CPU time of one reading, as the least of three."""
    times = []
    for _ in range(3):
        start = time.process_time()
        read_answer(reply, options)
        times.append(time.process_time() - start)
    return min(times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--every", type=int, default=1, help="use every Nth line, from the first")
    arguments = parser.parse_args()

    print("Inspect's parser expects an 'ANSWER: <letter>' line, which most replies here lack.")
    for path in arguments.files:
        lines = path.read_text(encoding="utf-8").strip().split("\n")[:: arguments.every]
        rows = [json.loads(line) for line in lines]
        empty = sum(row["chosen"] is None for row in rows)
        print(f"\n{path.name}: {len(rows)} replies, of which {empty} choose nothing")
        print("  read_answer ", asyncio.run(shares(ours, rows)))
        print("  Inspect     ", asyncio.run(shares(inspects, rows)))
        times = [1e6 * seconds(row["reply"], row["options"]) for row in rows]
        median, slow = statistics.median(times), statistics.quantiles(times, n=10)[-1]
        print(f"  read_answer takes {median:.0f} microseconds (median), {slow:.0f} (90th centile)")

    print("\nRepetitive text: seconds for 1 MB, and the ratio to 100 kB (10 is linear)")
    options = ["C5 root", "Vitamin B12", "Meningioma", "Observation"]
    for piece in REPETITIVE:
        small, large = (seconds(piece * (size // len(piece)), options) for size in (10**5, 10**6))
        print(f"  {piece!r:26} {large:5.2f} {large / max(small, 1e-6):5.1f}")


if __name__ == "__main__":
    main()
