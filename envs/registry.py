"""The games that `make` knows. Ours are imported, and so compiled, only when they are used."""

import importlib
import inspect
import os
from collections.abc import Callable
from typing import Any

import pettingzoo

from coven_rl.envs.core.errors import InputError
from coven_rl.envs.core.game import Game, json_copy
from coven_rl.envs.core.names import find, look_up, unknown

GameFactory = Callable[..., Game]
ADAPTER_OPTIONS = ("observation", "shaping", "illegal", "render_mode")
TEAM_OPTIONS = ("mode", "teams", "team_size", "scenario", "difficulty", "wielders")
SOME_GAMES_OPTIONS = ("players", "points", "lists", "missions", "designations", "setup")
_games: dict[str, GameFactory | str] = {}


def names() -> list[str]:
    return list(_games)


def register(name: str, game: type[Game] | Game) -> None:
    """Make a game known to `make`, `make_batch`, the agents and `pettingzoo.make`.

    A class is built anew with each environment's options; an instance takes no options.
    """
    if not isinstance(game, Game) and not (isinstance(game, type) and issubclass(game, Game)):
        raise InputError(f"register takes a subclass of envs.Game or an instance, not {game!r}.")
    if not hasattr(game, "name"):
        game.name = name
    add(name, game.version, (lambda: game) if isinstance(game, Game) else game)


def add(name: str, version: int, game: GameFactory | str) -> None:
    if find(name, _games):
        raise InputError(f"a game named {name!r} is already registered.")
    pettingzoo.register(
        "aec", f"coven_rl/{name}-v{version}", "coven_rl.envs:make", kwargs={"game": name}
    )
    _games[name] = game


def load_game(game: str | Game, /, **options: Any) -> Game:
    """A game by its name or its id, built with its own options."""
    if isinstance(game, Game):
        return game.with_scenario(**options) if options else game
    name, version = split_id(game)
    factory = imported(look_up("game", name, _games))
    parameters = inspect.signature(factory).parameters
    takes_any = any(each.kind == each.VAR_KEYWORD for each in parameters.values())
    if not takes_any and (strange := [option for option in options if option not in parameters]):
        raise not_an_option(name, strange[0], [*parameters, *ADAPTER_OPTIONS])
    built = factory(**options)
    if version not in (None, built.version):
        raise InputError(f"this release has {built.id}, not {game}.")
    plain = json_copy({option: spelt_out(each) for option, each in options.items()})
    vars(built)["built_with"] = plain or built.built_with  # it may be frozen
    return built


def spelt_out(option: Any) -> Any:
    """With its paths as text, which JSON can hold."""
    if isinstance(option, list | tuple):
        return [spelt_out(each) for each in option]
    return os.fspath(option) if isinstance(option, os.PathLike) else option


def not_an_option(game: str, option: str, known: list[str]) -> InputError:
    """Another game's option is no slip of spelling."""
    if option not in (*SOME_GAMES_OPTIONS, *TEAM_OPTIONS):
        return unknown("option", option, known)
    if option == "players" and (larger := find(f"{game}_multiplayer", _games)):
        return InputError(f"{game} is for two, so it takes no players. For more, play {larger}.")
    return InputError(f"{game} takes no {option}. Its options are {', '.join(known)}.")


def registered(game: str) -> type[Game] | Game:
    """The class or instance behind a name or an id, of whichever version."""
    name, _ = split_id(game)
    if key := find(name, _games):
        return unwrapped(_games[key])
    users = (unwrapped(each) for each in _games.values() if not isinstance(each, str))
    if found := next((each for each in users if each.name == name), None):
        return found  # it was registered under a name other than its own
    raise unknown("game", name, _games)


def unwrapped(entry: GameFactory | str) -> type[Game] | Game:
    factory = imported(entry)
    return factory if isinstance(factory, type) else factory()


def split_id(game: str) -> tuple[str, int | None]:
    name, _, version = str(game).rpartition("-v")
    return (name, int(version)) if version.isdecimal() else (game, None)


def imported(entry: GameFactory | str) -> GameFactory:
    if not isinstance(entry, str):
        return entry
    module, _, attribute = entry.partition(":")
    factory: GameFactory = getattr(importlib.import_module(module), attribute)
    return factory


add("coven", 0, "coven_rl.envs.coven.game:Coven")
add("crucible", 0, "coven_rl.envs.crucible.game:Crucible")
add("coven_multiplayer", 0, "coven_rl.envs.coven.multiplayer.game:CovenMultiplayer")
add("crucible_multiplayer", 0, "coven_rl.envs.crucible.multiplayer.game:CrucibleMultiplayer")
add("unseen_arena", 0, "coven_rl.envs.unseen.arena.game:UnseenArena")
add("unseen_coop", 0, "coven_rl.envs.unseen.coop.game:UnseenCoop")
