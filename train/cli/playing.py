"""Subcommands that play games: `match` and `bench`."""

from dataclasses import asdict
from typing import Annotated

from typer import Argument, Option

from coven_rl.train.cli import display
from coven_rl.train.cli.common import (
    Agent,
    Designation,
    Game,
    Json,
    List,
    Map,
    Missions,
    Seed,
    Setup,
    emit,
    given,
    titles,
    working,
)
from coven_rl.train.cli.game_flags import GameOptions, with_game_options


@with_game_options
def match(
    a: Agent,
    b: Annotated[str | None, Argument(help="Its opponent, likewise; none in co-op.")] = None,
    games: Annotated[int, Option(help="How many; each scenario is played from every side.")] = 1000,
    own_list: List = None,
    opponent_list: Annotated[
        str | None, Option(help="B's list. Lists are random by default.")
    ] = None,
    designation: Designation = None,
    opponent_designation: Annotated[str | None, Option(help="B's; --designation is A's.")] = None,
    missions: Missions = None,
    map: Map = None,
    split: Annotated[str | None, Option(help="train or test.  [default: test]")] = None,
    setup: Setup = None,
    illegal: Annotated[str | None, Option(help="raise, or forfeit the game.")] = None,
    game: Game = "coven",
    seed: Seed = 0,
    *,
    game_options: GameOptions,
    as_json: Json = False,
) -> None:
    """Play A as each team in turn, against B as the others, and report A's score."""
    from coven_rl.train import matches

    with working() as report:
        result = matches.match(
            a,
            b,
            games,
            game,
            seed,
            own=given(lists=own_list, designations=designation),
            opponents=given(lists=opponent_list, designations=opponent_designation),
            progress=lambda played: report("Playing", played / games, f"{played:,} games"),
            **given(missions=titles(missions), map=map, split=split, setup=setup, illegal=illegal),
            **game_options,
        )
    if as_json:
        emit(asdict(result))
    else:
        display.show_match(a, b, result)
