"""Time recording a panel of replies, and reviewing it, in CPU seconds.

    python benchmarks/record.py ANSWERS BANK

The comparator gives one system's replies to Inspect's own eval, with no request made.
"""

import sys
import tempfile
import time
from pathlib import Path

from inspect_ai import eval as inspect_eval
from inspect_ai.log import read_eval_log
from inspect_ai.model import get_model

from neuroboard_eval import load_bank
from neuroboard_eval.evals.conditions import built_in
from neuroboard_eval.evals.paper import set_paper
from neuroboard_eval.evals.replies import replies_in
from neuroboard_eval.evals.sitting import Sitting
from neuroboard_eval.results.record import record
from neuroboard_eval.review import apply_review, read_rows, rescore, write_review


def timed(label, work):
    start = time.process_time()
    result = work()
    seconds = time.process_time() - start
    print(f"{label:<42}{seconds:6.1f} s")
    return result, seconds


def through_eval(bank, location, folder):
    replies = {s.id: replies_in(s.messages)[0] for s in read_eval_log(location).samples}

    async def source(request):
        return replies[request.question_id]

    sitting = Sitting(set_paper(bank, built_in("text", bank)), repeats=1, kind="recorded")
    task = sitting.task(model=get_model("recorded/comparator"), source=source)
    quick = {"display": "none", "log_realtime": False, "ctl_server": False, "log_buffer": 10**6}
    return lambda: inspect_eval(task, log_dir=str(folder), **quick)


def main(answers, bank_path):
    bank = load_bank(bank_path)
    with tempfile.TemporaryDirectory() as scratch:
        logs, book = Path(scratch, "logs"), Path(scratch, "review.xlsx")
        done, ours = timed("Record", lambda: record(answers, bank, logs))
        timed("Record the same file again", lambda: record(answers, bank, logs))
        counts, _ = timed("Write the review workbook", lambda: write_review(logs, book))
        rows = [row._replace(decision="A") for row in read_rows(book)]
        timed(f"Apply {sum(counts.values())} decisions", lambda: apply_review(logs, rows))
        timed("Score again", lambda: rescore(logs))
        comparator = through_eval(bank, done.logs[0].location, Path(scratch, "eval"))
        _, theirs = timed("One system through Inspect's eval", comparator)
    systems = len(done.logs)
    print(f"{systems} logs of {len(bank.items)} questions.")
    print(f"A log takes Inspect's eval {theirs * systems / ours:.1f} times as long.")


if __name__ == "__main__":
    main(*sys.argv[1:])
