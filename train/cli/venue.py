"""Where and how a study runs, which every study's subcommand takes, and showing its report."""

import contextlib
import signal
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

import typer
from typer import Option

from coven_rl.train.cli import display
from coven_rl.train.cli.common import (
    INTERRUPTED,
    Json,
    emit,
    given,
    numbered_folder,
    with_flags,
    working,
)

if TYPE_CHECKING:
    from coven_rl.train.reports import Report

STUDIES = Path("studies")
Out = Annotated[Path | None, Option(help="The study's folder.  [default: studies/1, 2, ...]")]
Resume = Annotated[bool, Option("--resume", help="Go on with the same study in --out.")]
Workers = Annotated[int | None, Option(help="Processes on this machine.  [default: one a core]")]
Shard = Annotated[str | None, Option(metavar="I/N", help="Do only this share; then merge.")]
Ray = Annotated[str | None, Option(metavar="ADDRESS", help="Work on this Ray cluster.")]


class Venue(NamedTuple):
    out: Out = None
    resume: Resume = False
    workers: Workers = None
    shard: Shard = None
    ray: Ray = None
    as_json: Json = False

    def sit(
        self, study: Callable[..., "Report | None"], /, *arguments: Any, **options: Any
    ) -> None:
        out, resume, workers, shard, ray, as_json = self
        if shard is not None and not out:
            raise typer.BadParameter("say where the shards are to write.", param_hint="--out")
        with (
            numbered_folder(out, resume, STUDIES) as folder,
            interruptible(folder),
            working() as tell,
        ):
            sitting = given(out=folder, resume=resume, workers=workers, shard=shard, ray=ray)
            report = study(*arguments, **options, **sitting, progress=lambda status: tell(*status))
        if report:
            show(report, folder, as_json)
        elif as_json:
            emit({"out": str(folder), "shard": shard, "complete": False})
        else:
            display.say(
                f"Shard {shard} is done. When all are: coven merge {display.quoted(folder)}"
            )


with_venue = with_flags("venue", Venue)


def show(report: "Report", folder: Path, as_json: bool) -> None:
    if as_json:
        emit(report.as_json() | {"out": str(folder), "complete": True})
    else:
        display.show_report(report, folder)


@contextlib.contextmanager
def interruptible(folder: Path) -> Iterator[None]:
    """A scheduler's request to stop is taken as Ctrl-C, so that the workers stop too."""
    handler = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    except KeyboardInterrupt:
        advice = f"Go on with the same command and: --out {display.quoted(folder)} --resume"
        typer.echo(f"Interrupted. {advice}", err=True)
        raise typer.Exit(INTERRUPTED) from None
    finally:
        signal.signal(signal.SIGTERM, handler)
