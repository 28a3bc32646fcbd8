"""Playing a file's game again, and finding the step at which a damaged one fails."""

import copy
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from coven_rl.envs.core.errors import DiceNeeded, InputError, located
from coven_rl.envs.core.game import Game, State
from coven_rl.envs.core.seeds import Deal
from coven_rl.envs.registry import registered
from coven_rl.envs.replays.file import End, ReplayFile, SavedStep, Start, check_of
from coven_rl.envs.replays.journal import Journal, outcome_of

GameSource = str | type[Game] | Game
DIFFERS = "The file is damaged, or the game's code has changed."


def game_for(file: ReplayFile, source: GameSource | None) -> Game:
    """The file's own options apply, unless it has none."""
    if source is None or isinstance(source, str):
        source = known_game(source or file.env)
    if not isinstance(source, Game) and not (isinstance(source, type) and issubclass(source, Game)):
        raise InputError(
            f"game takes a name, a subclass of envs.Game or one built, not {source!r}."
        )
    ours = f"{getattr(source, 'name', None)}-v{source.version}"
    if ours != file.env:
        raise InputError(f"it is a replay of {file.env!r}, which {ours} cannot play.")
    with at_step(0):
        if file.start.digest != file.start.digested():
            raise InputError("its seed, options, rule data or map have changed since it was made.")
        return rebuilt(source, file.start)


def known_game(name: str) -> type[Game] | Game:
    try:
        return registered(name)
    except InputError as error:
        raise InputError(
            f"{error} A game of your own must be registered first, or given as game "
            "(to the command, as --game module:Class)."
        ) from None


def rebuilt(source: type[Game] | Game, start: Start) -> Game:
    if start.options is None:
        if not isinstance(source, Game):
            raise InputError(
                "it could not hold its game's options. Build the game as it was, and pass it "
                "as Replay.load(path, game)."
            )
        return source
    try:
        game = source.from_recipe(copy.deepcopy(start.options))
    except TypeError as error:
        raise InputError(f"{source.name} no longer takes its options: {error}.") from None
    vars(game)["name"] = source.name  # `register` may have named an instance, and not its class
    return game


@contextmanager
def at_step(number: int) -> Iterator[None]:
    with located(f"step {number}"):
        try:
            yield
        except DiceNeeded as needed:
            raise InputError(f"it lacks supplied dice for {needed.purpose}.") from None


def begin(game: Game, start: Start) -> State:
    state = Journal(game, Deal(start.seed, start.map_seed), start.dice, start.snapshot).begin()
    if start.dice is not None:
        state.supply_dice(None)
    return state


def advance(state: State, step: SavedStep) -> None:
    if step.dice is None:
        state.apply(step.action)
    else:
        state.supply_dice(list(step.dice))
        state.apply(step.action)
        state.supply_dice(None)


def verify(game: Game, file: ReplayFile) -> None:
    if len(file.players) != game.players:
        raise InputError(f"players needs a name for each of the {game.players} seats.")
    with at_step(0):
        state = begin(game, file.start)
        if check_of(state, 0, None, file.start.dice) != file.start.check:
            raise InputError(f"the game does not begin as it was recorded. {DIFFERS}")
    for number, step in enumerate(file.steps, start=1):
        with at_step(number):
            advance(state, step)
            if check_of(state, number, step.action, step.dice) != step.check:
                raise InputError(
                    f"action {step.action} does not give the recorded dice and position. {DIFFERS}"
                )
    verify_end(state, file.end, len(file.steps))


def verify_end(state: State, end: End, played: int) -> None:
    if played != end.steps:
        with at_step(min(played, end.steps) + 1):
            raise InputError(f"{end.steps} steps were recorded, and the file has {played}.")
    with at_step(played):
        outcome = outcome_of(state, end.forfeit)
        found, recorded = outcome or [], end.outcome or []
        if len(found) != len(recorded) or not np.allclose(found, recorded):
            raise InputError(f"the outcome is {outcome}, and not {end.outcome}. {DIFFERS}")
