"""The options and helpers that subcommands share."""

import contextlib
import functools
import inspect
import itertools
import json
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, BadParameter, Option

from coven_rl.envs.core.files import writing
from coven_rl.train.cli import display

Command = Callable[..., None]

INTERRUPTED = 130  # the exit status

Game = Annotated[str, Option(help="The game to play.")]
Seed = Annotated[int, Option(help="Fixes every random choice.")]
Agent = Annotated[str, Argument(help="A name, run folder, weights file or module:Class.")]
Rules = Annotated[str | None, Option(help="A TOML file of house rules.")]
Json = Annotated[bool, Option("--json", help="Print one JSON document, and nothing else.")]
Map = Annotated[str | None, Option(help="A map's name or file.  [default: generated]")]
Missions = Annotated[
    list[str] | None,
    Option("--missions", "--mission", help="A title for every seat, or one for each: a,b."),
]
Points = Annotated[int | None, Option(help="An army's points limit, in The Crucible.")]
Setup = Annotated[str | None, Option(help="manual, or auto to set up at random.")]
Designation = Annotated[str | None, Option(help="A Designation's name or file.")]
List = Annotated[str | None, Option("--list", help="A's list: a name, a file or a line.")]


def with_flags(keyword: str, gather: Callable[..., object]) -> Callable[[Command], Command]:
    """Give commands the parameters of `gather` as flags. What it makes of them is `keyword`."""
    flags = inspect.signature(gather).parameters

    def decorate(command: Command) -> Command:
        @functools.wraps(command)
        def flagged(**arguments: Any) -> None:
            gathered = gather(**{name: arguments.pop(name) for name in flags})
            command(**arguments, **{keyword: gathered})

        parameters = [
            each.replace(kind=own.kind)
            for name, own in inspect.signature(command).parameters.items()
            for each in (flags.values() if name == keyword else [own])
        ]
        vars(flagged)["__signature__"] = inspect.Signature(parameters)
        flagged.__annotations__ = {each.name: each.annotation for each in parameters}
        return flagged

    return decorate


def given(**options: Any) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None}


def titles(missions: list[str] | None) -> list[str] | None:
    return [title for each in missions for title in each.split(",")] if missions else None


def emit(document: Any) -> None:
    print(json.dumps(document, indent=2), flush=True)


@contextlib.contextmanager
def working() -> Iterator[display.Report]:
    """Show progress. Whatever a user's agent prints goes with it, clear of the results."""
    with contextlib.redirect_stdout(sys.stderr), display.progress_bar() as report:
        yield report


@contextlib.contextmanager
def numbered_folder(out: Path | None, resume: bool, home: Path) -> Iterator[Path]:
    """`out`, or else the first free number in `home`."""
    if out:
        yield out
        return
    if resume:
        raise BadParameter("say which folder to resume.", param_hint="--out")
    with writing(home):
        home.mkdir(exist_ok=True)
        folder = next(filter(reserve, (home / str(number) for number in itertools.count(1))))
    try:
        yield folder
    finally:
        with contextlib.suppress(OSError):
            folder.rmdir()  # only if a mistake left it empty


def reserve(folder: Path) -> bool:
    """Making it at once gives runs that start together a number each."""
    try:
        folder.mkdir()
    except FileExistsError:
        return False
    return True
