"""Subcommands that run studies: `tournament`, `suite`, `balance`, `experiment` and `merge`."""

import contextlib
import functools
import signal
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Argument, Option

from coven_rl.train.cli import display
from coven_rl.train.cli.common import (
    INTERRUPTED,
    Game,
    Json,
    Map,
    Missions,
    Players,
    Points,
    Rules,
    Seed,
    Setup,
    emit,
    given,
    numbered_folder,
    titles,
    working,
)
from coven_rl.train.cli.teams import TeamOptions, with_team_options

if TYPE_CHECKING:
    from coven_rl.train.reports import Report

STUDIES = Path("studies")

Agents = Annotated[list[str], Argument(help="Names, run folders, weights files or module:Class.")]
Out = Annotated[Path | None, Option(help="The study's folder.  [default: studies/1, 2, ...]")]
Resume = Annotated[bool, Option("--resume", help="Go on with the same study in --out.")]
Workers = Annotated[int | None, Option(help="Processes on this machine.  [default: one a core]")]
Shard = Annotated[str | None, Option(metavar="I/N", help="Do only this share; then merge.")]
Ray = Annotated[str | None, Option(metavar="ADDRESS", help="Work on this Ray cluster.")]
Designations = Annotated[
    list[str] | None, Option(help="A name or file for every seat, or once for each.")
]
Split = Annotated[str | None, Option(help="train or test.  [default: test]")]


@with_team_options
def tournament(
    agents: Agents,
    games: Annotated[int, Option(help="In which each pair of agents meets.")] = 1000,
    sequential: Annotated[
        bool, Option("--sequential", help="With two agents, stop once one is clearly better.")
    ] = False,
    replays: Annotated[int, Option(help="Record each line-up's first N scenarios.")] = 0,
    lists: Annotated[list[str] | None, Option(help="For every seat, or once for each.")] = None,
    designation: Designations = None,
    missions: Missions = None,
    map: Map = None,
    split: Split = None,
    setup: Setup = None,
    game: Game = "coven",
    seed: Seed = 0,
    players: Players = None,
    points: Points = None,
    rules: Rules = None,
    out: Out = None,
    resume: Resume = False,
    workers: Workers = None,
    shard: Shard = None,
    ray: Ray = None,
    as_json: Json = False,
    *,
    team_options: TeamOptions,
) -> None:
    """Play every agent against every other, and rate them. In co-op, compare their scores."""
    from coven_rl import train

    options = given(lists=lists, designations=designation, missions=titles(missions), map=map)
    options |= given(split=split, setup=setup, players=players, points=points, rules=rules)
    arguments = agents, games, game, seed, sequential, replays
    sit(
        functools.partial(train.tournament, *arguments, **options | team_options),
        out,
        resume,
        workers,
        shard,
        ray,
        as_json,
    )


def suite(
    agents: Agents,
    name: Annotated[
        str | None, Option("--suite", help="coven-1, or coven-1-short.  [default: coven-1]")
    ] = None,
    game: Game = "coven",
    out: Out = None,
    resume: Resume = False,
    workers: Workers = None,
    shard: Shard = None,
    ray: Ray = None,
    as_json: Json = False,
) -> None:
    """Score agents on a fixed suite, for comparison with anybody else's."""
    from coven_rl import train

    study = functools.partial(train.suite, agents, name, game)
    sit(study, out, resume, workers, shard, ray, as_json)


@with_team_options
def balance(
    agent: Annotated[
        str | None, Argument(help="It plays every seat.  [default: the best script]")
    ] = None,
    games: Annotated[int, Option(help="For each choice, matchup and finalist.")] = 1000,
    value: Annotated[
        list[str] | None,
        Option(help="A kind of choice to value, such as heretech, or all; repeat it."),
    ] = None,
    matchups: Annotated[
        list[str] | None, Option("--list", help="A list for the matchup table; repeat it.")
    ] = None,
    search: Annotated[bool, Option("--search", help="Search for the strongest lists.")] = False,
    answer: Annotated[
        list[str] | None, Option(help="Search for the best answers to this list.")
    ] = None,
    change: Annotated[
        list[str] | None, Option(help="Compare with this house-rule file, or NAME=VALUE.")
    ] = None,
    adapt: Annotated[
        int | None, Option(metavar="STEPS", help="Also fine-tune the agent under both rule sets.")
    ] = None,
    designation: Designations = None,
    missions: Missions = None,
    map: Map = None,
    split: Split = None,
    setup: Setup = None,
    game: Game = "coven",
    seed: Seed = 0,
    players: Players = None,
    points: Points = None,
    rules: Rules = None,
    out: Out = None,
    resume: Resume = False,
    workers: Workers = None,
    shard: Shard = None,
    ray: Ray = None,
    as_json: Json = False,
    *,
    team_options: TeamOptions,
) -> None:
    """Find what choices, lists and changes of rules are worth."""
    from coven_rl import train

    options = given(designations=designation, missions=titles(missions), map=map, split=split)
    options |= given(
        setup=setup,
        players=players,
        points=points,
        rules=rules,
        value=titles(value),
        matchups=matchups,
    )
    options |= given(search=search, answer=answer, adapt=adapt) | team_options
    options["change"] = [house_rule(each) for each in change or ()]
    study = functools.partial(train.balance, agent, games, game, seed, **options)
    sit(study, out, resume, workers, shard, ray, as_json)


def house_rule(text: str) -> str | dict[str, Any]:
    from coven_rl.envs.core.files import names_a_file, typed_value

    name, equals, value = text.partition("=")
    if names_a_file(text):
        return text
    if not equals:
        raise typer.BadParameter(
            f"{text!r} is neither a file nor NAME=VALUE.", param_hint="--change"
        )
    return {name.strip(): typed_value(value)}


def experiment(
    design: Annotated[str, Argument(metavar="FILE", help="A TOML file of settings and seeds.")],
    out: Out = None,
    resume: Resume = False,
    workers: Workers = None,
    shard: Shard = None,
    ray: Ray = None,
    as_json: Json = False,
) -> None:
    """Train under several settings and seeds, and compare the learning curves."""
    from coven_rl import train

    sit(functools.partial(train.experiment, design), out, resume, workers, shard, ray, as_json)


def merge(
    folders: Annotated[list[Path], Argument(help="A study's folder, or those of its shards.")],
    out: Annotated[Path | None, Option(help="Where to gather them.  [default: the first]")] = None,
    as_json: Json = False,
) -> None:
    """Gather a study's shards, and write its report."""
    from coven_rl import train

    show(train.merge(*folders, out=out), out or folders[0], as_json)


def sit(
    study: Callable[..., "Report | None"],
    out: Path | None,
    resume: bool,
    workers: int | None,
    shard: str | None,
    ray: str | None,
    as_json: bool,
) -> None:
    if shard is not None and not out:
        raise typer.BadParameter("say where the shards are to write.", param_hint="--out")
    with numbered_folder(out, resume, STUDIES) as folder, interruptible(folder), working() as tell:
        sitting = given(out=folder, resume=resume, workers=workers, shard=shard, ray=ray)
        report = study(**sitting, progress=lambda status: tell(*status))
    if report:
        show(report, folder, as_json)
    elif as_json:
        emit({"out": str(folder), "shard": shard, "complete": False})
    else:
        display.say(f"Shard {shard} is done. When all are: coven merge {display.quoted(folder)}")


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
