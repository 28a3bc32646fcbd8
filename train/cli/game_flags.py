"""The games' own options, which every subcommand that sets up games takes."""

from typing import Annotated, Any

from typer import Option

from coven_rl.train.cli.common import Points, Rules, given, titles, with_flags

GameOptions = dict[str, Any]  # those that were given, as a game takes them
Players = Annotated[int | None, Option(help="3 to 5, in a multiplayer game.  [default: 4]")]


def gathered(
    players: Players = None,
    points: Points = None,
    rules: Rules = None,
    mode: Annotated[
        str | None, Option(help="The arena's, by its title.  [default: drawn for each game]")
    ] = None,
    teams: Annotated[
        int | None, Option(help="In the arena: 2, or 3 in Tested Armor.  [default: 2]")
    ] = None,
    team_size: Annotated[
        int | None, Option(help="1 to 3 in the arena, 2 to 6 in co-op.  [default: 2 and 4]")
    ] = None,
    scenario: Annotated[str | None, Option(help="In co-op, by its title.")] = None,
    difficulty: Annotated[str | None, Option(help="In co-op.  [default: Normal]")] = None,
    wielders: Annotated[
        list[str] | None, Option(help="A name for each seat: a,b,c,d.  [default: drawn]")
    ] = None,
) -> GameOptions:
    seats = given(players=players, teams=teams, team_size=team_size, wielders=titles(wielders))
    played = given(mode=mode, scenario=scenario, difficulty=difficulty)
    return seats | played | given(points=points, rules=rules)


with_game_options = with_flags("game_options", gathered)


def as_flags(options: dict[str, Any]) -> list[str]:
    """Options as another command would be given them."""
    return [
        f"--{name.replace('_', '-')}={','.join(value) if isinstance(value, list) else value}"
        for name, value in options.items()
    ]
