"""Loading the results table beside Inspect's `samples_df`, and writing the whole report.

A model's logs under each condition are made once against the stand-in server, by us and by plain
Inspect, and then copied under other models' names. The report is timed on recorded random answers,
since identical models would spare it work. `samples_df` needs pyarrow.
"""

import argparse
import csv
import random
import shutil
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import uuid4

from harness import plain_eval, standin, timed, write_bank
from inspect_ai.analysis import samples_df
from inspect_ai.log import read_eval_log, write_eval_log

from neuroboard_eval import load_bank, results_table

MODEL, MODELS = "openai/gpt-4o", 12
CONDITIONS = ("text", "no_history", "no_exam", "no_labs", "options_only")


def multiply(folder, copies):
    for original in list(folder.glob("*.eval")):
        for number in range(1, copies):
            copy = shutil.copy(original, original.with_stem(f"{original.stem}{number}"))
            log = read_eval_log(copy, header_only=True)
            log.eval.model, log.eval.eval_id = f"{MODEL}-{number}", uuid4().hex
            write_eval_log(log, copy, header_only=True)


def seconds(load, folder):
    start = time.perf_counter()
    load(str(folder))
    return time.perf_counter() - start


def compare_tables(bank, folder):
    with standin():
        study = ("--bank", bank, "--model", MODEL, "--experiments", ",".join(CONDITIONS))
        timed("neuroboard", "run", *study, "--log-dir", folder / "ours", "--no-report")
        plain_eval(bank, MODEL, folder / "plain")
    multiply(folder / "ours", MODELS)
    multiply(folder / "plain", MODELS * len(CONDITIONS))
    ours, plain = seconds(results_table, folder / "ours"), seconds(samples_df, folder / "plain")
    print(f"results_table {ours:.1f} s, samples_df {plain:.1f} s, ratio {ours / plain:.2f}")


def time_report(bank, folder):
    draw = random.Random(0)
    with (folder / "answers.csv").open("w", newline="", encoding="utf-8") as file:
        table = csv.writer(file)
        table.writerow(["id", "model", "condition", "repeat", "reply", "latency"])
        for item in load_bank(bank).items:
            for model in range(MODELS):
                for condition in CONDITIONS:
                    for repeat in (1, 2, 3):
                        knows = draw.random() < 0.3 + 0.04 * model
                        reply = "ABCD"[item.answer if knows else draw.randrange(4)]
                        wait = f"{draw.lognormvariate(model / 5, 0.4):.2f}"
                        table.writerow([item.id, f"model-{model}", condition, repeat, reply, wait])
    logs = folder / "recorded"
    for name, usage in {
        "record": timed("neuroboard", "record", file.name, "--bank", bank, "--log-dir", logs),
        "report": timed("neuroboard", "report", logs, "-o", folder / "report"),
    }.items():
        print(f"neuroboard {name} {usage.wall:.1f} s, {usage.megabytes:.0f} MB")


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("bank", type=Path, help="a JSONL bank of four-option questions")
parser.add_argument("--questions", type=int, default=476)
parser.add_argument("--report-only", action="store_true")
args = parser.parse_args()
with TemporaryDirectory() as scratch:
    bank = write_bank(args.bank, Path(scratch), args.questions)
    if not args.report_only:
        compare_tables(bank, Path(scratch))
    time_report(bank, Path(scratch))
