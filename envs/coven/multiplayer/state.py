"""Coven's records, with the format's inside them. Each model is one of the format's units."""

from typing import Annotated

from coven_rl.envs.core.board import Spot
from coven_rl.envs.core.records import Array, Shape
from coven_rl.envs.coven import state as coven
from coven_rl.envs.multiplayer.state import SEATS, War, WarRules

OBJECTIVES = 5


class Rules(coven.Rules):
    war: WarRules
    objective_range: int
    objectives: Annotated[Array[Spot], Shape(OBJECTIVES)]


class Battle(coven.Battle):
    """A model that is alive and off the board is in reserve or, if it is doomed, has fallen
    while the rest of its unit fights on."""

    listed: Annotated[Array[int], Shape(SEATS)]  # each side's first models, which always return
    war: War
