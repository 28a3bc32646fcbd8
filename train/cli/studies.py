"""Subcommands that run studies: `tournament`, `suite`, `balance`, `experiment` and `merge`."""

from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Argument, Option

from coven_rl.train.cli.common import Game, Json, Map, Missions, Seed, Setup, given, titles
from coven_rl.train.cli.game_flags import GameOptions, with_game_options
from coven_rl.train.cli.venue import Venue, show, with_venue

Agents = Annotated[list[str], Argument(help="Names, run folders, weights files or module:Class.")]
Designations = Annotated[
    list[str] | None, Option(help="A name or file for every seat, or once for each.")
]
Split = Annotated[str | None, Option(help="train or test.  [default: test]")]


@with_venue
@with_game_options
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
    *,
    game_options: GameOptions,
    venue: Venue,
) -> None:
    """Play every agent against every other, and rate them. In co-op, compare their scores."""
    from coven_rl import train

    options = given(lists=lists, designations=designation, missions=titles(missions), map=map)
    options |= given(split=split, setup=setup) | game_options
    venue.sit(train.tournament, agents, games, game, seed, sequential, replays, **options)


@with_venue
def suite(
    agents: Agents,
    name: Annotated[
        str | None, Option("--suite", help="coven-1, or coven-1-short.  [default: coven-1]")
    ] = None,
    game: Game = "coven",
    *,
    venue: Venue,
) -> None:
    """Score agents on a fixed suite, for comparison with anybody else's."""
    from coven_rl import train

    venue.sit(train.suite, agents, name, game)


@with_venue
@with_game_options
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
    *,
    game_options: GameOptions,
    venue: Venue,
) -> None:
    """Find what choices, lists and changes of rules are worth."""
    from coven_rl import train

    options = given(designations=designation, missions=titles(missions), map=map, split=split)
    options |= given(setup=setup, value=titles(value), matchups=matchups)
    options |= given(search=search, answer=answer, adapt=adapt) | game_options
    options["change"] = [house_rule(each) for each in change or ()]
    venue.sit(train.balance, agent, games, game, seed, **options)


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


@with_venue
def experiment(
    design: Annotated[str, Argument(metavar="FILE", help="A TOML file of settings and seeds.")],
    *,
    venue: Venue,
) -> None:
    """Train under several settings and seeds, and compare the learning curves."""
    from coven_rl import train

    venue.sit(train.experiment, design)


def merge(
    folders: Annotated[list[Path], Argument(help="A study's folder, or those of its shards.")],
    out: Annotated[Path | None, Option(help="Where to gather them.  [default: the first]")] = None,
    as_json: Json = False,
) -> None:
    """Gather a study's shards, and write its report."""
    from coven_rl import train

    show(train.merge(*folders, out=out), out or folders[0], as_json)
