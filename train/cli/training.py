"""Subcommands that train: `train` and `exploit`."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Option

from coven_rl.train.cli import display
from coven_rl.train.cli.common import (
    INTERRUPTED,
    Agent,
    Designation,
    Json,
    Map,
    Missions,
    Setup,
    emit,
    given,
    numbered_folder,
    titles,
    working,
)
from coven_rl.train.cli.game_flags import GameOptions, with_game_options

RUNS = Path("runs")

Out = Annotated[Path | None, Option(help="The run's folder.  [default: runs/1, 2, ...]")]
Resume = Annotated[bool, Option("--resume", help="Go on with the run in --out.")]
Set = Annotated[list[str] | None, Option("--set", help="Any setting, as NAME=VALUE.")]
Steps = Annotated[int | None, Option(help="Stop after this many steps, repeatably.")]
Device = Annotated[str | None, Option(help="auto, cpu, cuda, ...  [default: auto]")]
RunGame = Annotated[str | None, Option(help="The game to play.  [default: coven]")]
RunSeed = Annotated[int | None, Option(help="Fixes every random choice.  [default: 0]")]
StartFrom = Annotated[
    list[str] | None,
    Option(help="A policy to fine-tune, or settings to train one first; several are averaged."),
]
OwnList = Annotated[str | None, Option("--list", help="The learner's list, for a specialist.")]
Field = Annotated[
    list[str] | None, Option("--opponent-list", help="Its opponents' list; repeat it for a field.")
]


@with_game_options
def train(
    out: Out = None,
    minutes: Annotated[float | None, Option(help="5, or with --resume how many more.")] = None,
    resume: Resume = False,
    config: Annotated[
        str | None, Option(help="A TOML file of settings, or a level's name; flags win.")
    ] = None,
    set_: Set = None,
    steps: Steps = None,
    start_from: StartFrom = None,
    opponents: Annotated[
        list[str] | None,
        Option("--opponent", help="An agent in the league; repeat it.  [default: the scripts]"),
    ] = None,
    own_list: OwnList = None,
    field: Field = None,
    lists: Annotated[list[str] | None, Option(help="For every seat, or once for each.")] = None,
    device: Device = None,
    game: RunGame = None,
    seed: RunSeed = None,
    missions: Missions = None,
    map: Map = None,
    designation: Designation = None,
    setup: Setup = None,
    split: Annotated[str | None, Option(help="train or test.  [default: train]")] = None,
    shaping: Annotated[float | None, Option(help="The weight of reward shaping.")] = None,
    *,
    game_options: GameOptions,
    as_json: Json = False,
) -> None:
    """Train a policy in a league, then score it against the league's opponents."""
    from coven_rl.train import selfplay
    from coven_rl.train.settings_sources import parse_assignments

    settings = (
        parse_assignments(set_ or [])
        | given(minutes=minutes, steps=steps, device=device, game=game, seed=seed, shaping=shaping)
        | given(start_from=start_from, opponents=opponents, own_list=own_list, opponent_list=field)
        | given(lists=lists, missions=titles(missions), map=map, split=split)
        | given(designations=designation, setup=setup)
        | game_options
    )
    with numbered_folder(out, resume, RUNS) as out, working() as report:
        result = selfplay.train(out, config, resume, lambda status: report(*status), **settings)
    if as_json:
        emit(asdict(result) | {"out": str(out)})
    else:
        display.show_training(out, result)
    if result.interrupted:
        raise typer.Exit(INTERRUPTED)


@with_game_options
def exploit(
    agent: Agent,
    out: Out = None,
    minutes: Annotated[float | None, Option(help="20, or with --resume how many more.")] = None,
    resume: Resume = False,
    games: Annotated[int | None, Option(help="In the closing match.  [default: 2000]")] = None,
    set_: Set = None,
    steps: Steps = None,
    start_from: StartFrom = None,
    own_list: OwnList = None,
    field: Field = None,
    device: Device = None,
    game: RunGame = None,
    seed: RunSeed = None,
    missions: Missions = None,
    map: Map = None,
    *,
    game_options: GameOptions,
    as_json: Json = False,
) -> None:
    """Train a best response to a frozen agent, and report its score against that agent."""
    from coven_rl.train import exploits
    from coven_rl.train.settings_sources import parse_assignments

    settings = (
        parse_assignments(set_ or [])
        | given(minutes=minutes, steps=steps, device=device, game=game, seed=seed)
        | given(start_from=start_from, own_list=own_list, opponent_list=field)
        | given(missions=titles(missions), map=map, evaluation_games=games)
        | game_options
    )
    with numbered_folder(out, resume, RUNS) as out, working() as report:
        result = exploits.exploit(agent, out, resume, lambda status: report(*status), **settings)
    if as_json:
        run = asdict(result)
        score: dict[str, Any] = next(iter(run.pop("scores").values()), {})
        emit(score | run | {"out": str(out)})
    else:
        display.show_exploit(agent, out, result)
    if result.interrupted:
        raise typer.Exit(INTERRUPTED)
