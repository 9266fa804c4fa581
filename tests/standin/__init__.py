"""A stand-in for the model providers, on loopback, that their real SDKs accept.

    with StandIn(lambda request: request.options[1]) as server:
        ...  # set server.env, run Inspect, then read server.requests

A behaviour takes a `Request` and returns a str, an `Answer` or a fault. As its own process:
`python tests/standin --port 0 --delay 0.25`.
"""

from standin.answers import Answer, Hang, Reset
from standin.errors import Status, bad_key, no_images, no_quota, rate_limit, unknown_model
from standin.request import Request
from standin.server import StandIn, environment, first_option

__all__ = [
    "Answer",
    "Hang",
    "Request",
    "Reset",
    "StandIn",
    "Status",
    "bad_key",
    "environment",
    "first_option",
    "no_images",
    "no_quota",
    "rate_limit",
    "unknown_model",
]
