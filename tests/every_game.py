"""The games that the package registers, for the tests that each of them must pass."""

import inspect
from typing import NamedTuple

import numpy as np
import pytest
from random_play import started

from coven_rl import envs
from coven_rl.envs.registry import registered

PLAYER_COUNTS = (3, 4, 5)


class Variant(NamedTuple):
    """A game, at one of its player counts if it has several."""

    name: str
    options: dict

    def __str__(self):
        return "-".join(map(str, [self.name, *self.options.values()]))

    def load(self, **options):
        return envs.load_game(self.name, **self.options | options)

    def make(self, **options):
        return envs.make(self.name, **self.options | options)

    def started(self, seed=0, **options):
        return started(seed, self.name, **self.options | options)

    def batch(self, size, seed=0, **options):
        """With flat observations."""
        return envs.make_batch(self.name, size, seed, observation="flat", **self.options | options)


def variants_of(name):
    if "players" in inspect.signature(registered(name)).parameters:
        return [Variant(name, {"players": count}) for count in PLAYER_COUNTS]
    return [Variant(name, {})]


NAMES = [name for name in envs.names() if registered(name).__module__.startswith("coven_rl.")]
VARIANTS = [variant for name in NAMES for variant in variants_of(name)]

at_every_count = pytest.mark.parametrize("game", VARIANTS, ids=str)
# For what is slow, or cannot depend on the count. The most players use the most rules.
in_every_game = pytest.mark.parametrize("game", [variants_of(name)[-1] for name in NAMES], ids=str)


def alike(ours, theirs):
    return all(np.array_equal(*pair) for pair in zip(ours, theirs, strict=True))
