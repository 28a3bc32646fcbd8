"""The options of the team games, which every subcommand that sets up games takes."""

import functools
import inspect
from collections.abc import Callable
from typing import Annotated, Any

from typer import Option

from coven_rl.train.cli.common import given, titles

TeamOptions = dict[str, Any]  # those that were given, as a game takes them
Command = Callable[..., None]
GATHERED = "team_options"


def gathered(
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
) -> TeamOptions:
    seats = given(teams=teams, team_size=team_size, wielders=titles(wielders))
    return seats | given(mode=mode, scenario=scenario, difficulty=difficulty)


def with_team_options(command: Command) -> Command:
    """Give a command the flags above, in place of its keyword `team_options`."""
    flags, own = (inspect.signature(each).parameters for each in (gathered, command))

    @functools.wraps(command)
    def flagged(**arguments: Any) -> None:
        options = gathered(**{name: arguments.pop(name) for name in flags})
        command(**arguments, **{GATHERED: options})

    parameters = [*(each for name, each in own.items() if name != GATHERED), *flags.values()]
    vars(flagged)["__signature__"] = inspect.Signature(parameters)
    flagged.__annotations__ = {each.name: each.annotation for each in parameters}
    return flagged


def as_flags(options: dict[str, Any]) -> list[str]:
    """Options as another command would be given them."""
    return [
        f"--{name.replace('_', '-')}={','.join(value) if isinstance(value, list) else value}"
        for name, value in options.items()
    ]
