"""The `coven` command. Each subcommand imports what it needs, so that --help is quick."""

import atexit
import contextlib
import errno
import gc
import io
import os
import sys
import warnings
from pathlib import Path
from typing import NoReturn

import typer

from coven_rl.train.cli import benchmarks, data, lists, playing, replays, studies, table, training

MISTAKE = 2
NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
OBJECTS_A_SWEEP = 20_000  # at Python's own pace, sweeping takes a tenth of starting up
COMMANDS = (
    training.train,
    training.exploit,
    table.play,
    playing.match,
    studies.tournament,
    studies.suite,
    studies.balance,
    studies.experiment,
    studies.merge,
    lists.check,
    lists.odds,
    benchmarks.bench,
    replays.replay,
    data.collect,
    data.export,
)

app = typer.Typer(
    help="Train, play and study agents for tabletop skirmish games.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for command in COMMANDS:
    app.command()(command)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # for consoles that are not UTF-8
    sys.path.append(os.fspath(Path.cwd()))  # for "module:Class"; last, so that it hides nothing
    warnings.formatwarning = lambda message, *_, **__: f"Notice: {message}\n"
    gc.set_threshold(OBJECTS_A_SWEEP)
    atexit.register(gc.freeze)  # or leaving takes half a second, to sweep up what was imported
    try:
        app()
    except ValueError as error:
        from coven_rl.envs import InputError

        if not isinstance(error, InputError):
            raise
        refuse(error)
    except OSError as error:
        if error.errno not in NO_ROOM:
            raise
        with contextlib.suppress(OSError):
            sys.stdout.close()  # or leaving would try to write the rest
        refuse(f"cannot write {error.filename or 'the output'}: {error.strerror}.")


def refuse(reason: object) -> NoReturn:
    print(f"Error: {reason}", file=sys.stderr)
    sys.exit(MISTAKE)
