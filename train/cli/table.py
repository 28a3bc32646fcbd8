"""The `play` subcommand."""

import functools
from pathlib import Path
from typing import Annotated

from typer import Argument, BadParameter, Option

from coven_rl.train.cli.common import Designation, Map, Missions, Setup, given, titles
from coven_rl.train.cli.game_flags import GameOptions, with_game_options

PERSON = "person"


@with_game_options
def play(
    file: Annotated[Path | None, Argument(help="A saved game or a replay to open.")] = None,
    opponents: Annotated[
        list[str] | None,
        Option("--opponent", help="A level, run folder, weights file or module:Class; repeatable."),
    ] = None,
    port: Annotated[int | None, Option(help="0 is any free one.  [default: 8028]")] = None,
    host: Annotated[
        str | None, Option(help="0.0.0.0 admits a tablet.  [default: 127.0.0.1]")
    ] = None,
    browser: Annotated[bool, Option(help="Open the table in the browser.")] = True,
    saves: Annotated[Path | None, Option(help="The folder in which games are kept.")] = None,
    own_list: Annotated[str | None, Option("--list", help="Yours: a name, file or line.")] = None,
    opponent_list: Annotated[str | None, Option(help="Every opponent's, likewise.")] = None,
    designation: Designation = None,
    opponent_designation: Annotated[str | None, Option(help="Your opponent's.")] = None,
    missions: Missions = None,
    map: Map = None,
    setup: Setup = None,
    game: Annotated[
        str, Option(help="The game offered first, or module:Class for your own.")
    ] = "coven",
    seed: Annotated[int | None, Option(help="Fixes the set-ups and the dice.")] = None,
    *,
    game_options: GameOptions,
    terminal: Annotated[bool, Option("--terminal", help="Play here, in text.")] = False,
    seat: Annotated[int | None, Option(help="In the terminal: your seat, from 0.")] = None,
    player: Annotated[str | None, Option(help="In the terminal: an agent to play for you.")] = None,
    teammate: Annotated[
        str | None, Option(help="In the terminal: an agent for the rest of your team.")
    ] = None,
    real_dice: Annotated[
        bool, Option("--real-dice", help="In the terminal: type in every roll.")
    ] = False,
) -> None:
    """Play against an agent or a person, watch two agents, or review a game.

    In the terminal, --opponent person seats a second person.
    """
    from coven_rl import agents, envs
    from coven_rl.agents.loading import imported, shipped_name
    from coven_rl.agents.table import terminal as text_table
    from coven_rl.agents.table.seating import Sides
    from coven_rl.agents.table.table import Table

    for_browser = given(port=port, host=host)
    for_terminal = given(seat=seat, player=player, teammate=teammate, real_dice=real_dice or None)
    if misplaced := for_browser if terminal else for_terminal:
        problem = f"it is {'not' if terminal else 'only'} for --terminal."
        raise BadParameter(problem, param_hint=f"--{next(iter(misplaced)).replace('_', '-')}")
    options = given(missions=titles(missions), map=map, setup=setup) | game_options
    build = imported(game) if ":" in game else functools.partial(envs.load_game, game)
    pairs = {
        "lists": (own_list, opponent_list),
        "designations": (designation, opponent_designation),
    }
    for name, (yours, theirs) in pairs.items():
        if yours or theirs:
            everyone = range(build(**given(players=options.get("players"))).players)
            options[name] = [yours if each == (seat or 0) else theirs for each in everyone]
    played = build(**options)

    def agent_named(name: str | None) -> str | None:
        is_person = not name or (terminal and name.lower() == PERSON)
        return None if is_person else shipped_name(name, played) or name

    rivals, stand_in = [agent_named(name) for name in opponents or []], agent_named(player)
    ally = agent_named(teammate or player)
    own = {name: name for name in [*rivals, stand_in, ally] if name}
    if not terminal:
        agents.play(own, played, file=file, browser=browser, saves=saves, seed=seed, **for_browser)
        return
    table = Table(played, own, saves, seed)
    if not rivals and len(Sides.of(played).members) > 1:
        rivals = [table.opponents.for_newcomers(played)]
    seats = text_table.seats_for(played, seat or 0, stand_in, ally, rivals)
    text_table.play(table, seats, file, real_dice)
