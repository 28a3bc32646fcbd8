"""The agents that come with each game."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from coven_rl.envs import Game, load_game

HERE = Path(__file__).parent


class Level(NamedTuple):
    """A trained opponent: some weights, and the keywords that it plays them with."""

    weights: Path
    settings: Mapping[str, Any] = {}


RANDOM = {"random": "coven_rl.agents.base:RandomAgent"}
SEARCH = {"mcts": "coven_rl.agents.search:MCTS"}
SCRIPTS = {
    "coven": {
        "greedy": "coven_rl.agents.coven.greedy:Greedy",
        "tactician": "coven_rl.agents.coven.tactician:Tactician",
    },
}
COVEN = HERE / "coven" / "levels"
LEVELS = {
    "coven": {
        "novice": Level(COVEN / "novice.safetensors"),
        "veteran": Level(COVEN / "veteran.safetensors"),
        "champion": Level(COVEN / "champion.safetensors"),
        "grandmaster": Level(COVEN / "champion.safetensors", {"simulations": 128}),
    },
}


class Analysts(NamedTuple):
    """The levels that the table consults."""

    adviser: str  # gives hints
    judge: str  # estimates who will win


ANALYSTS = {"coven": Analysts("grandmaster", "champion")}


def scripts(game: str | Game) -> dict[str, str]:
    """The class of each, weakest first."""
    return RANDOM | SCRIPTS.get(load_game(game).name, {})


def levels(game: str | Game) -> dict[str, Level]:
    return LEVELS.get(load_game(game).name, {})


def shipped(game: str | Game) -> dict[str, str | Level]:
    return {**scripts(game), **SEARCH, **levels(game)}


def names(game: str | Game = "coven") -> list[str]:
    """The agents that come with a game: its scripts, `mcts`, and then its trained levels."""
    return list(shipped(game))


def recipes(game: str | Game) -> dict[str, Path]:
    """The settings that trained each level."""
    return {name: level.weights.with_suffix(".toml") for name, level in levels(game).items()}
