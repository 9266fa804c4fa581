"""Wall time, memory and logged latency of `neuroboard run`, beside plain Inspect."""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from harness import plain_eval, standin, timed, write_bank
from inspect_ai.log import list_eval_logs, read_eval_log

from neuroboard_eval import results_table

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("bank", type=Path, help="a JSONL bank to take questions from")
parser.add_argument("--questions", type=int, default=476)
parser.add_argument("--models", type=int, default=4)
parser.add_argument("--delay", type=float, default=0.25, help="the server's, in seconds")
parser.add_argument("--images", type=int, default=0, help="add these 1 MB images and `multimodal`")
parser.add_argument("--ours-only", action="store_true")
args = parser.parse_args()
models = ",".join(f"openai/gpt-4o-{number}" for number in range(args.models))


def show(name, usage, latencies):
    median, ninetieth = np.percentile(latencies, [50, 90]) / args.delay - 1
    print(
        f"{name:6}{len(latencies):7} requests{usage.wall:7.1f} s{usage.megabytes:6.0f} MB"
        f"{1000 * usage.cpu / len(latencies):6.1f} ms of CPU each   "
        f"latency {median:+.0%} at the median, {ninetieth:+.0%} at the 90th percentile"
    )


with TemporaryDirectory() as scratch, standin(args.delay):
    folder = Path(scratch)
    bank = write_bank(args.bank, folder, args.questions, args.images)
    study = ("run", "--bank", bank, "--model", models, "--log-dir", folder / "ours", "--no-report")
    study += ("--experiments", "text,multimodal" if args.images else "text")
    ours = timed("neuroboard", *study)
    ballots = results_table(folder / "ours")["ballots"].explode()
    show("ours", ours, [ballot.latency for ballot in ballots])
    print(f"again {timed('neuroboard', *study).wall:23.1f} s, with nothing to ask")
    if not (args.ours_only or args.images):
        plain = plain_eval(bank, models, folder / "plain")
        logs = map(read_eval_log, list_eval_logs(str(folder / "plain")))
        show("plain", plain, [sample.output.time for log in logs for sample in log.samples])
        print(f"ratio of wall times {ours.wall / plain.wall:.2f}")
