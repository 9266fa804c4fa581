"""What the speed benchmarks share: a bank, a stand-in server, and timed commands."""

import json
import os
import random
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import psutil
from PIL import Image

HERE = Path(__file__).resolve().parent
PLAIN = HERE / "plain_task.py"
sys.path.insert(0, str(HERE.parent / "tests"))


class Usage(NamedTuple):
    wall: float
    cpu: float
    megabytes: float
    """The peak over the command and its child processes together."""


def write_bank(source: Path, folder: Path, questions: int, images: int = 0) -> Path:
    """A bank of any size from a JSONL one, with vignette parts and 1 MB pictures."""
    rows = [json.loads(line) for line in source.read_text("utf-8").splitlines()]
    noise = random.Random(0)
    with (folder / "bank.jsonl").open("w", encoding="utf-8") as bank:
        for number in range(questions):
            row = rows[number % len(rows)]
            parts = {name: f"The {name} of case {number}." for name in ("history", "exam", "labs")}
            written = {
                "id": str(number),
                "question": " ".join([*parts.values(), row["question"]]),
                "options": row["options"],
                "answer": row["answer"],
                "subspecialty": f"Subspecialty {number % 13 + 1}",
            } | parts
            if number < images:
                picture = Image.frombytes("L", (1000, 1000), noise.randbytes(10**6))
                picture.save(folder / f"{number}.png")
                written |= {"image": f"{number}.png", "modality": ("CT", "MRI")[number % 2]}
            print(json.dumps(written), file=bank)
    return folder / "bank.jsonl"


@contextmanager
def standin(delay: float = 0) -> Iterator[None]:
    """Points every provider at a stand-in server that runs in a process of its own."""
    from standin import environment

    start = [sys.executable, HERE.parent / "tests" / "standin", "--delay", str(delay)]
    with subprocess.Popen(start, stdout=subprocess.PIPE, text=True) as server:
        try:
            os.environ.update(environment(server.stdout.readline().strip()))
            yield
        finally:
            server.kill()


def timed(program: str, *arguments: object) -> Usage:
    """Runs one of this environment's commands, start-up included."""
    before, start, peak = os.times(), time.perf_counter(), 0
    command = [Path(sys.executable).with_name(program), *map(str, arguments)]
    process = psutil.Popen(command, stdout=subprocess.DEVNULL)
    while True:
        with suppress(psutil.Error):
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(member.memory_info().rss for member in family))
        with suppress(psutil.TimeoutExpired):
            status = process.wait(0.25)
            break
    wall, after = time.perf_counter() - start, os.times()
    if status:
        raise SystemExit(f"{program} failed with status {status}")
    return Usage(wall, sum(after[2:4]) - sum(before[2:4]), peak / 1e6)


def plain_eval(bank: Path, models: str, log_dir: Path, *flags: object) -> Usage:
    task = (PLAIN, "-T", f"bank={bank}", "--model", models)
    return timed("inspect", "eval", *task, "--log-dir", log_dir, "--display", "none", *flags)
