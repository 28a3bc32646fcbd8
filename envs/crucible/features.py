"""The records of an observation. docs/crucible.md explains them.

Every feature is one byte, and stops at its bound.
"""

from typing import Annotated

import numpy as np

from coven_rl.envs.core.jit import kernel
from coven_rl.envs.core.layout import Flag
from coven_rl.envs.core.records import Array, Record, Shape
from coven_rl.envs.crucible.sheet import ABILITIES, MOST_OBJECTIVES
from coven_rl.envs.crucible.state import DECISIONS, OPTIONS

QUARTERS = 4  # mean CT is given in quarters
MOST_QUARTERS = 96
CERTAIN = 16  # a share of 1
HORIZON = 40  # nearness is this, less a distance in inches; so 0 means far away, or nowhere
MOST_CT = 40
MANY = 15
SCATTER, LARGE = 1, 2
FRIEND, ENEMY = 1, 2

Few = Annotated[int, np.uint8, 5]
Many = Annotated[int, np.uint8, MANY]
Inches = Annotated[int, np.uint8, 72]
Nearness = Annotated[int, np.uint8, HORIZON]
Quarters = Annotated[int, np.uint8, MOST_QUARTERS]
Share = Annotated[int, np.uint8, CERTAIN]
Ct = Annotated[int, np.uint8, MOST_CT]
Momentum = Annotated[int, np.uint8, 8]


class CellRow(Record):
    terrain: Annotated[int, np.uint8, LARGE]
    occupant: Annotated[int, np.uint8, ENEMY]
    # On legal cells only: what the subject of the decision would find there.
    shot: Quarters
    blow: Quarters
    exposure: Quarters
    threat: Quarters
    danger: Quarters
    near_enemy: Nearness
    near_objective: Nearness
    near_prize: Nearness  # an objective that the rest of the army does not hold
    presence: Annotated[int, np.uint8, 2 * CERTAIN]  # its shares at all objectives
    swing: Annotated[int, np.uint8, 2 * MOST_OBJECTIVES]  # objectives denied, plus those taken


class UnitRow(Record):
    x: Inches  # of its leader; from 1, and bounded by the board's size
    y: Inches
    friend: Flag
    enemy: Flag
    placed: Flag
    commander: Flag
    models: Many
    ct: Ct
    damage: Few
    points: Ct  # that it has left, in tens
    ready: Flag
    subject: Flag
    targeted: Flag
    maddened: Flag
    engaged: Flag
    sheltered: Flag
    by_commander: Flag
    move: Many
    toughness: Few
    range: Nearness
    gun_power: Quarters
    melee_power: Quarters
    madness: Flag
    near_enemy: Nearness
    near_subject: Nearness
    near_objective: Nearness
    objectives: Few  # that it counts for
    pivotal: Few  # those that its side would not hold without it
    # On legal units only: an Attack on an enemy, or the best that a friend could make.
    dealt: Quarters
    finish: Share


class OptionRow(Record):
    """On legal options only."""

    gain: Quarters  # CT dealt or healed
    terrain: Annotated[int, np.uint8, 255]  # these two are of an edge's half of the board
    near_objectives: Nearness


class SideFacts(Record):
    vp: Many
    lead: Many
    momentum: Momentum
    abilities: Annotated[Array[Flag], Shape(len(ABILITIES))]
    triggered: Annotated[Array[Flag], Shape(len(ABILITIES))]
    objectives: Few
    units: Many
    ready: Many
    ct: Ct
    activated_last: Flag


class ObjectiveFacts(Record):
    x: Inches
    y: Inches
    own_ct: Ct
    rival_ct: Ct  # the strongest rival's
    mine: Flag
    theirs: Flag
    near_subject: Nearness


class Facts(Record):
    decision: Annotated[Array[Flag], Shape(DECISIONS)]
    deciding: Flag
    setting_up: Flag
    rounds_left: Few
    last_round: Flag
    actions: Few
    last_action: Flag
    no_action: Flag
    charging: Flag
    zealous: Flag
    crits: Few
    harm: Quarters  # of the Attack as it has been rolled
    objectives: Annotated[Array[ObjectiveFacts], Shape(MOST_OBJECTIVES)]  # nearest edge first
    mine: SideFacts
    theirs: SideFacts
    subject: UnitRow


class Observation(Record):
    facts: Facts
    models: Annotated[Array[UnitRow], Shape("units")]
    options: Annotated[Array[OptionRow], Shape(OPTIONS)]
    cells: Annotated[Array[CellRow], Shape("cells")]


@kernel
def quarters(ct: float) -> int:
    return max(min(int(ct * QUARTERS + 0.5), MOST_QUARTERS), 0)


@kernel
def nearness(inches: float) -> int:
    return max(int(HORIZON - inches + 0.5), 0)
