"""Where the product keeps what it can make again."""

import os
from pathlib import Path


def cache_folder() -> Path:
    """The user's cache folder, which NEUROBOARD_CACHE moves."""
    from platformdirs import user_cache_path

    chosen = os.environ.get("NEUROBOARD_CACHE")
    return Path(chosen).expanduser().absolute() if chosen else user_cache_path("neuroboard-eval")
