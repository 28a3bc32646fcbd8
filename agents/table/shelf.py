"""The games that a table offers: its own, and every other that is registered."""

import threading

from coven_rl import envs
from coven_rl.envs import Game, InputError
from coven_rl.envs.core.names import spelling
from coven_rl.envs.registry import split_id

FOR_ALL_SEATS = ("rules", "map")  # even as a list


def title_of(name: str) -> str:
    """Of a game's name or its id."""
    return split_id(name)[0].replace("_", " ").title()


class Shelf:
    """Other games are built when they are first asked for, with their usual options."""

    def __init__(self, own: Game) -> None:
        self._own, self._lock = own, threading.Lock()
        self._built: dict[tuple[str, int | None], Game] = {(own.name, None): own}

    def names(self) -> list[str]:
        return list(dict.fromkeys([self._own.name, *envs.names()]))

    def game(self, name: str | None = None, players: int | None = None) -> Game:
        """Both come from a page, so a name is only matched against those that are offered."""
        name = spelling("game", name, self.names()) if name else self._own.name
        with self._lock:
            if (name, None) not in self._built:
                self._built[name, None] = envs.load_game(name)
            usual = self._built[name, None]
            if players is None or players == usual.players:
                return usual
            if (name, players) not in self._built:
                self._built[name, players] = reseated(usual, players)
            return self._built[name, players]


def reseated(game: Game, players: int) -> Game:
    """It keeps the options that were not given seat by seat."""
    if players not in (counts := game.guide().player_counts()):
        allowed = " or ".join(map(str, counts))
        raise InputError(f"{title_of(game.name)} is for {allowed} players, not {players}.")
    options = {
        name: each
        for name, each in game.built_with.items()
        if name in FOR_ALL_SEATS or not isinstance(each, list)
    }
    options["players"] = players
    return (
        envs.load_game(game.name, **options) if game.name in envs.names() else type(game)(**options)
    )
