"""Set up a virtual environment with the tested versions, then train or test in it.

    python3 run.py train [options of `coven train`]
    python3 run.py test [options of pytest]
    python3 run.py test -m slow
    python3 run.py lint
    python3 run.py coven match runs/1 tactician

It needs nothing but Python, and installs only when the project's requirements have changed.
"""

import hashlib
import os
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(PROGRAMS / "python")
CONSTRAINTS = ROOT / "constraints.txt"
OLDEST_PYTHON = (3, 11)
IN_PARALLEL = ("--numprocesses=auto", "--dist=worksteal")  # tests/conftest.py says how many
LINTERS = (["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports"])


def run(*command: str, folder: Path = Path()) -> None:
    """Exit as the command does if it fails. Ctrl-C is the command's to handle."""
    process = subprocess.Popen(command, cwd=folder)
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    status = process.wait()
    signal.signal(signal.SIGINT, handler)
    if status:
        sys.exit(status)


def install(extras: str) -> None:
    requirements = (ROOT / "pyproject.toml").read_bytes() + CONSTRAINTS.read_bytes() + bytes(ROOT)
    stamp = ENVIRONMENT / f"installed-{hashlib.sha256(requirements).hexdigest()[:12]}{extras}"
    if stamp.exists():
        return
    print(f"Installing into {ENVIRONMENT}; this takes a few minutes, once.", file=sys.stderr)
    if not any(PROGRAMS.glob("pip*")):
        venv.create(ENVIRONMENT, with_pip=True)
    pip = PYTHON, "-m", "pip", "install", "--quiet", "--constraint", CONSTRAINTS.name
    run(*pip, "--editable", f".{extras}", folder=ROOT)
    stamp.touch()


def main(task: str = "", *arguments: str) -> None:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("coven-rl needs Python {}.{} or later.".format(*OLDEST_PYTHON))
    if task in ("train", "coven"):
        install("[reports,table]")
        run(str(PROGRAMS / "coven"), *([task] if task == "train" else []), *arguments)
    elif task == "test":
        install("[dev]")
        run(PYTHON, "-m", "pytest", *IN_PARALLEL, *arguments, folder=ROOT)
    elif task == "lint":
        install("[dev]")
        for program, *options in LINTERS:
            run(str(PROGRAMS / program), *options, folder=ROOT)
    else:
        sys.exit(__doc__)


if __name__ == "__main__":
    main(*sys.argv[1:])
