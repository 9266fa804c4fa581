import os

import pytest
from standin import StandIn, first_option


@pytest.fixture(scope="session", autouse=True)
def private_folders(tmp_path_factory):
    """Keeps Inspect's and our caches out of the developer's own."""
    home = tmp_path_factory.mktemp("home")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("INSPECT_CACHE_DIR", str(home / "inspect"))
        patch.setenv("NEUROBOARD_CACHE", str(home / "neuroboard"))
        patch.setenv("XDG_DATA_HOME", str(home / "data"))
        patch.setenv("INSPECT_DISPLAY", "none")
        for name in [name for name in os.environ if name.endswith("_API_KEY")]:
            patch.delenv(name)
        patch.delenv("INSPECT_EVAL_MODEL", raising=False)
        yield home


@pytest.fixture(scope="session")
def session_server():
    # One for the session, because Inspect remembers each model's base URL.
    with StandIn() as server:
        yield server


@pytest.fixture
def server(session_server, monkeypatch):
    """The stand-in, with every provider pointed at it. Set its `behaviour`."""
    session_server.behaviour = first_option
    session_server.requests.clear()
    for name, value in session_server.env.items():
        monkeypatch.setenv(name, value)
    return session_server
