"""The tactician's weights and working space."""

import functools
from pathlib import Path
from typing import Any

from coven_rl.envs.core.files import read_toml
from coven_rl.envs.core.loops import Records
from coven_rl.envs.core.records import Record, blank, dtype_of
from coven_rl.envs.crucible.prospects import Prospects, Row


class Weights(Record):
    vp: float  # of one objective, in this round
    later_rounds: float  # as a share of that, for each round to come
    rival_reach: float  # what each CT of a ready unit counts for, at an objective in its reach
    friend_reach: float
    pull: float  # the share of an objective's worth that draws a unit from afar
    pull_inches: float  # at which that is halved
    kills_late: float  # the share of their worth that CT keep in the last round
    finishing: float  # extra, for taking all of a unit's CT
    ready_target: float  # extra, for one that has yet to activate
    threat: float  # the share of what ready enemies could do to a unit that they will
    danger: float  # likewise for the others, in the next round
    hunting: float  # for an inch nearer the enemy, and each CT of a unit's power in melee
    shelter: float  # for standing in terrain
    momentum: float  # of one MP
    urgency: float  # for activating a unit that has a target
    patience: float  # for holding back a costly one that has none
    first_strike: float  # the Attacks that are worth giving up the last activation for
    # In Multiplayer Battles only.
    wound: float  # of one CT taken off anybody, while it can score
    rivalry: float  # extra, for a rival who is well ahead
    reserve: float  # of staying off the board during deployment


class Mind(Record):
    weights: Weights
    prospects: Prospects
    ground: Row  # the worth of ending an activation on each cell


@functools.cache
def shipped_weights() -> dict[str, Any]:
    return read_toml(Path(__file__).with_name("weights.toml"))


def mind_for(game: Any, weights: dict[str, float]) -> Records:
    sizes = {"cells": game.layout.cells.count, "units": game.layout.models.count}
    mind = blank(1, dtype_of(Mind, **sizes))
    for name, weight in weights.items():
        mind["weights"][name] = weight
    return mind
