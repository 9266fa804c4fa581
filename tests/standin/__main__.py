"""Serve until interrupted. Prints the URL; GET /count gives the number of requests so far."""

import argparse
import contextlib
import sys
import threading
from pathlib import Path

sys.path[0] = str(Path(__file__).resolve().parent.parent)

from standin import Answer, StandIn, first_option  # noqa: E402

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--port", type=int, default=0, help="0 picks a free port")
parser.add_argument("--delay", type=float, default=0, help="seconds before each answer")
args = parser.parse_args()

# Freeing one large block makes glibc reuse memory for image bodies, not map fresh pages for each.
bytes(30_000_000)

server = StandIn(lambda r: Answer(first_option(r), delay=args.delay), port=args.port, keep=False)
with server, contextlib.suppress(KeyboardInterrupt):
    print(server.url, flush=True)
    threading.Event().wait()
