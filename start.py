"""Install this clone into .venv, then run the demo or the tests. It needs only Python 3.11+.

python start.py demo
python start.py test
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
SCRIPTS = ROOT / ".venv" / ("Scripts" if os.name == "nt" else "bin")
GOALS = {
    "demo": ("local", [SCRIPTS / "neuroboard", "demo"]),
    "test": ("dev", [SCRIPTS / "python", "-m", "pytest", "-n", "auto", "--maxprocesses", "4"]),
}


def main() -> int:
    if len(sys.argv) < 2 or sys.argv[1] not in GOALS or sys.version_info < (3, 11):  # noqa: UP036
        print(__doc__, file=sys.stderr)
        return 2
    extra, command = GOALS[sys.argv[1]]
    if not any(SCRIPTS.glob("pip*")):
        venv.create(SCRIPTS.parent, with_pip=True)
    print("Installing into .venv. The first time takes a few minutes.", flush=True)
    install = [SCRIPTS / "python", "-m", "pip", "install", "--quiet", "-c", "constraints.txt"]
    status = subprocess.call([*install, "-e", f".[{extra}]"], cwd=ROOT)
    return status or subprocess.call([*command, *sys.argv[2:]], cwd=ROOT)


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
