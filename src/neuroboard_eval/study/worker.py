"""A process that runs some of a study's models: `python -m neuroboard_eval.study.worker`.

Its orders are the first line of its input. A second line interrupts it, and the end of its input
means that the parent is gone. It reports in lines of JSON.
"""

import atexit
import gc
import json
import logging
import os
import shutil
import signal
import sys
import threading
from pathlib import Path
from typing import Any

_WITHOUT_ANTHROPIC = {"openai", "openai-api", "google", "mistral", "local"}


def main() -> None:
    # Imports make a million objects that live to the end, and each collection would visit them.
    gc.disable()
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # Libraries print, so they get the error stream and the reports keep the pipe to themselves.
    reports = os.fdopen(os.dup(1), "w", encoding="ascii")
    os.dup2(2, 1)
    orders_in = os.fdopen(os.dup(0), "rb", buffering=0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    orders = json.loads(orders_in.readline())
    scratch = Path(orders["scratch"])

    def report(**news: Any) -> None:
        print(json.dumps(news), file=reports, flush=True)

    def watch_parent() -> None:
        while orders_in.readline():
            _interrupt()
        shutil.rmtree(scratch, ignore_errors=True)
        os._exit(1)

    threading.Thread(target=watch_parent, daemon=True).start()
    logging.disable(logging.INFO)  # Inspect's trace file, at a twentieth of a request's CPU
    providers = {orders["study"]["models"][row]["model"].split("/")[0] for row in orders["rows"]}
    if providers <= _WITHOUT_ANTHROPIC:
        # Inspect imports this SDK if it is installed, which takes a second.
        sys.modules["anthropic"] = None  # type: ignore[assignment]

    from neuroboard_eval.errors import UserError
    from neuroboard_eval.study.model import Study
    from neuroboard_eval.study.shift import work

    try:
        work(Study.model_validate(orders["study"]), orders["rows"], scratch, report)
    except UserError as error:
        report(refusal=error.message)
    # Everything is on disk, and tearing the interpreter down takes most of a second. A model
    # server that Inspect started is stopped by its exit handler.
    atexit._run_exitfuncs()
    os._exit(0)


def _interrupt() -> None:
    if sys.platform == "win32":
        signal.raise_signal(signal.SIGINT)
    else:
        signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGINT)


if __name__ == "__main__":
    main()
