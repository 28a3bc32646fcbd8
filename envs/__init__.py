"""The games, as PettingZoo environments and as batches."""

from typing import Any

from coven_rl.envs.aec import GameEnv
from coven_rl.envs.batch import Batch, Decisions, View
from coven_rl.envs.core.errors import DiceNeeded, IllegalAction, InputError
from coven_rl.envs.core.game import Game, State
from coven_rl.envs.core.layout import Layout, Rows
from coven_rl.envs.core.options import Options
from coven_rl.envs.core.position import Position
from coven_rl.envs.registry import load_game, names, register
from coven_rl.envs.replays import Replay

__all__ = [
    "Batch",
    "Decisions",
    "DiceNeeded",
    "Game",
    "GameEnv",
    "IllegalAction",
    "InputError",
    "Layout",
    "Position",
    "Replay",
    "Rows",
    "State",
    "View",
    "load_game",
    "make",
    "make_batch",
    "names",
    "register",
]


def make(game: str | Game = "coven", **options: Any) -> GameEnv:
    """A PettingZoo AEC environment. docs/environment.md lists the options."""
    shared = Options.take(options)
    return GameEnv(load_game(game, **options), shared)


def make_batch(
    game: str | Game = "coven",
    size: int = 1024,
    seed: int | None = None,
    threads: int = 1,
    copy: bool = True,
    **options: Any,
) -> Batch:
    """Many games in step. With `copy=False`, each view reuses the last one's large arrays."""
    shared = Options.take(options)
    return Batch(load_game(game, **options), shared, size, seed, threads, copy)
