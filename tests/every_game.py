"""The games that the package registers, for the tests that each of them must pass."""

import inspect
from typing import NamedTuple

import numpy as np
import pytest
import tomli_w
from random_play import purposeful_actions, random_actions, started

from coven_rl import envs
from coven_rl.envs.core.compiled import CompiledGame
from coven_rl.envs.registry import registered

PLAYER_COUNTS = (3, 4, 5)
SHORT = {"round_limit": 10}  # random play would otherwise take thousands of decisions
TEAM_GAMES = {
    "unseen_arena": [
        {"mode": "Storm of Pages", "team_size": 1, "rules": {"round_limit": 24}},
        {"mode": "Tuning the Forge", "team_size": 3},
        {"mode": "Tested Armor", "teams": 3, "team_size": 2},
        {"team_size": 2},
    ],
    "unseen_coop": [
        {"scenario": "Hordes of the Black Mist Strongholds", "difficulty": "Hard", "team_size": 6},
        {"scenario": "Who's Counting?", "team_size": 2},
        {"team_size": 2},
    ],
}


class Variant(NamedTuple):
    """A game, with one of its ways to fill the seats if it has several."""

    name: str
    options: dict

    def __str__(self):
        shown = (value for name, value in self.options.items() if name != "rules")
        return "-".join(map(str, [self.name, *shown])).replace(" ", "_")

    @property
    def is_compiled(self):
        return issubclass(registered(self.name), CompiledGame)

    @property
    def sides(self):
        return len(set(self.load().teams))

    @property
    def actions(self):
        """A way to choose them that soon rolls dice and scores."""
        return purposeful_actions if self.name in TEAM_GAMES else random_actions

    def own(self, options):
        """With these on top. A game that has no set-up to skip takes no `setup`."""
        has_setup = "setup" in inspect.signature(registered(self.name)).parameters
        return self.options | {k: v for k, v in options.items() if has_setup or k != "setup"}

    def load(self, **options):
        return envs.load_game(self.name, **self.own(options))

    def make(self, **options):
        return envs.make(self.name, **self.own(options))

    def started(self, seed=0, **options):
        return started(seed, self.name, **self.own(options))

    def batch(self, size, seed=0, **options):
        """With flat observations."""
        return envs.make_batch(self.name, size, seed, observation="flat", **self.own(options))

    def flags(self, folder, **options):
        """As the command takes it. Any house rules are written to a file."""
        options = {"game": self.name} | self.own(options)
        if rules := options.pop("rules", None):
            options["rules"] = folder / "house.toml"
            options["rules"].write_text(tomli_w.dumps(rules))
        return [f"--{name.replace('_', '-')}={value}" for name, value in options.items()]


def variants_of(name):
    if name in TEAM_GAMES:
        return [Variant(name, {"rules": SHORT} | options) for options in TEAM_GAMES[name]]
    if "players" in inspect.signature(registered(name)).parameters:
        return [Variant(name, {"players": count}) for count in PLAYER_COUNTS]
    return [Variant(name, {})]


def among(variants):
    return pytest.mark.parametrize("game", list(variants), ids=str)


NAMES = [name for name in envs.names() if registered(name).__module__.startswith("coven_rl.")]
VARIANTS = [variant for name in NAMES for variant in variants_of(name)]
# For what is slow, or cannot depend on the seats. Each game's last variant uses the most rules.
ONE_OF_EACH = [variants_of(name)[-1] for name in NAMES]

at_every_count, in_every_game = among(VARIANTS), among(ONE_OF_EACH)
in_compiled_games = among(variant for variant in ONE_OF_EACH if variant.is_compiled)
without_teams = among(variant for variant in VARIANTS if variant.name not in TEAM_GAMES)
with_teams = among(variant for variant in VARIANTS if variant.name in TEAM_GAMES)
with_either_setup = pytest.mark.parametrize(
    ("game", "setup"),
    [(variant, "manual") for variant in VARIANTS if variant.name not in TEAM_GAMES]
    + [(variant, "auto") for variant in VARIANTS],
    ids=str,
)


def alike(ours, theirs):
    return all(np.array_equal(*pair) for pair in zip(ours, theirs, strict=True))
