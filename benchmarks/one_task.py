"""CPU a request under `inspect eval`, beside plain Inspect, and the time to load the plugin."""

import argparse
import subprocess
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import numpy as np
from harness import plain_eval, standin, timed, write_bank

MODEL = "openai/gpt-4o"
LOAD = """
import time, inspect_ai
start = time.perf_counter()
import neuroboard_eval._registry
print(time.perf_counter() - start)
"""

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("bank", type=Path, help="a JSONL bank to take questions from")
parser.add_argument("--questions", type=int, default=476)
args = parser.parse_args()

with TemporaryDirectory() as scratch, standin():
    folder = Path(scratch)
    bank = write_bank(args.bank, folder, args.questions)

    def ours(*flags):
        task = ("neuroboard_eval/text_baseline", "-T", f"bank={bank}", "--model", MODEL)
        return timed("inspect", "eval", *task, "--log-dir", folder, "--display", "none", *flags)

    def plain(*flags):
        return plain_eval(bank, MODEL, folder, *flags)

    # A run of one question is the start-up, which is taken off. Other work on the machine only
    # ever adds time, so the least of three rounds is the best guide.
    rounds = [[(run().cpu, run("--limit", 1).cpu) for run in (plain, ours)] for _ in range(3)]
    least = np.min(rounds, axis=0)
    seconds = (least[:, 0] - least[:, 1]) / (3 * (args.questions - 1))
    each = dict(zip(("plain", "ours"), seconds, strict=True))

for name, seconds in each.items():
    print(f"{name:6}{1000 * seconds:6.1f} ms of CPU a request")
print(f"ratio {each['ours'] / each['plain']:6.2f}")
loads = [float(subprocess.check_output([sys.executable, "-c", LOAD])) for _ in range(5)]
print(f"Loading the plugin adds {1000 * median(loads):.0f} ms")
