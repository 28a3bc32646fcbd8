"""The options that every adapter takes, whatever the game."""

import math
import numbers
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from coven_rl.envs.core.errors import InputError
from coven_rl.envs.core.game import Game
from coven_rl.envs.core.layout import checked_form
from coven_rl.envs.core.names import closest, spelling, unknown
from coven_rl.envs.core.pools import Army

SPLITS = ("train", "test")
FIXED_FOR_AN_ENV = ("rules", "designations", "setup", "players", "teams", "team_size")
RENDER_FPS = 4
RENDER_MODES = ("ansi", "human", "rgb_array")


@dataclass(frozen=True)
class Options:
    observation: str
    shaping: float  # the weight of the game's potential
    forfeit: bool
    render_mode: str | None

    @classmethod
    def take(cls, options: dict[str, Any]) -> "Options":
        """Remove these options from a user's keywords, leaving the game's own."""
        shaping, mode = options.pop("shaping", None) or 0.0, options.pop("render_mode", None)
        if not isinstance(shaping, numbers.Real) or not 0 <= float(shaping) < math.inf:
            raise InputError(f"shaping is a weight from 0 up, not {shaping!r}.")
        illegal = spelling("illegal", options.pop("illegal", "raise"), ("raise", "forfeit"))
        return cls(
            observation=checked_form(options.pop("observation", "structured")),
            shaping=float(shaping),
            forfeit=illegal == "forfeit",
            render_mode=mode and spelling("render_mode", mode, RENDER_MODES),
        )


def for_one_game(game: Game, options: Mapping[str, Any]) -> Game:
    """The game as `reset(options=...)` asks for it.

    PettingZoo requires that unknown options pass, so only likely slips are errors.
    """
    known = game.scenario_options
    for name in options:
        if name not in known and (closest(name, known) or name in FIXED_FOR_AN_ENV):
            raise unknown("reset option", name, known)
    changes = {name: options[name] for name in known if name in options}
    return game.with_scenario(**changes) if changes else game


def checked_count(what: str, count: object, most: int) -> int:
    if not isinstance(count, numbers.Integral) or not 1 <= int(count) <= most:
        raise InputError(f"{what} is a whole number from 1 to {most:,}, not {count!r}.")
    return int(count)


def for_each_seat(option: str, value: Any, players: int) -> Sequence[Any]:
    """One value stands for every seat."""
    if isinstance(value, str | Army) or not isinstance(value, Sequence):
        return [value] * players
    if len(value) not in (1, players):
        raise InputError(f"{option} takes one value, or one for each of the {players} seats.")
    return list(value) * (players // len(value))


def checked_seat(option: str, seat: Any, players: int) -> int | None:
    if seat is not None and (isinstance(seat, bool) or seat not in range(players)):
        raise InputError(f"{option} is a seat from 0 to {players - 1}, not {seat!r}.")
    return None if seat is None else int(seat)


def checked_split(split: object) -> str:
    return spelling("split", split, SPLITS)


def is_automatic(setup: object) -> bool:
    return spelling("setup", setup, ("manual", "auto")) == "auto"
