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


def scripts_in(package: str) -> dict[str, str]:
    """Games may share a package, if its scripts play them all."""
    home = f"{__package__}.{package}"
    return {"greedy": f"{home}.greedy:Greedy", "tactician": f"{home}.tactician:Tactician"}


def levels_in(folder: str, *names: str) -> dict[str, Level]:
    """Weakest first. Weights play one game, so games that share a package have a folder each."""
    return {name: Level(HERE / folder / f"{name}.safetensors") for name in names}


RANDOM = {"random": "coven_rl.agents.base:RandomAgent"}
SEARCH = {"mcts": "coven_rl.agents.search:MCTS"}
SCRIPTS = {
    "coven": scripts_in("coven"),
    "crucible": scripts_in("crucible"),
    "crucible_multiplayer": {
        "greedy": "coven_rl.agents.crucible.multiplayer:Greedy",
        "tactician": "coven_rl.agents.crucible.multiplayer:Tactician",
    },
    "coven_multiplayer": scripts_in("coven.multiplayer"),
    "unseen_arena": scripts_in("unseen.arena"),
    "unseen_coop": scripts_in("unseen.coop"),
}
LEVELS = {
    "coven": levels_in("coven/levels", "novice", "veteran", "champion"),
    "crucible": levels_in("crucible/levels", "champion"),
    "coven_multiplayer": levels_in("coven/levels/multiplayer", "champion"),
    "crucible_multiplayer": levels_in("crucible/levels/multiplayer", "champion"),
    "unseen_arena": levels_in("unseen/arena/levels", "champion"),
}
LEVELS["coven"]["grandmaster"] = Level(LEVELS["coven"]["champion"].weights, {"simulations": 128})


class Analysts(NamedTuple):
    """The levels that the table consults."""

    adviser: str  # gives hints
    judge: str  # estimates who will win


def analysts(game: str | Game) -> Analysts | None:
    """The strongest level advises, and the champion judges."""
    names = list(levels(game))
    return Analysts(names[-1], "champion") if "champion" in names else None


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
