"""The records of an observation. docs/observation.md explains each feature.

Every feature is one byte, and stops at its bound.
"""

from typing import Annotated

import numpy as np

from coven_rl.envs.core.jit import kernel, level
from coven_rl.envs.core.layout import Flag, Layout, Rows, features_of
from coven_rl.envs.core.records import Array, Record, Shape
from coven_rl.envs.coven.sheet import MISSION_KINDS
from coven_rl.envs.coven.state import DECISIONS, OPTIONS, QUARTERS, Summary

EIGHTHS = 8  # mean Injuries are given in eighths
MOST_EIGHTHS = 64
CERTAIN = 16  # a share of 1
HORIZON = 32  # nearness is this, less a distance in inches; so 0 means far away, or nowhere
FEW, SEVERAL = 4, 8
COVER_HEIGHT, WALL_HEIGHT = 1, 16  # in half inches, as platforms are
FRIEND, ENEMY = 1, 2
BY_A_CORPSE, BY_THE_RELIC = 1, 2  # within reach to search; to pick up or steal
COULD_HOLD, HOLDS = 1, 2

Few = Annotated[int, np.uint8, FEW]
Several = Annotated[int, np.uint8, SEVERAL]
Many = Annotated[int, np.uint8, 16]
Inches = Annotated[int, np.uint8, 48]
Nearness = Annotated[int, np.uint8, HORIZON]
Eighths = Annotated[int, np.uint8, MOST_EIGHTHS]
Share = Annotated[int, np.uint8, CERTAIN]
Hold = Annotated[int, np.uint8, HOLDS]


class CellRow(Record):
    height: Annotated[int, np.uint8, WALL_HEIGHT]
    occupant: Annotated[int, np.uint8, ENEMY]
    corpses: Few
    # On legal cells only: what the subject of the decision would find there.
    attack: Eighths
    finish: Share
    engaged: Few
    threat: Eighths
    exposure: Eighths
    aura: Flag
    in_reach: Annotated[int, np.uint8, BY_THE_RELIC]
    altar_gain: Several
    altar_in_reach: Several
    near_enemy: Nearness
    near_corpse: Nearness
    near_altar: Nearness
    near_relic: Nearness


class Fight(Record):
    """What a model could do to its enemies, and they to it."""

    attack: Eighths
    finish: Share
    engaged: Few
    threat: Eighths
    charge: Eighths
    exposure: Eighths
    aura: Flag


class AltarFacts(Record):
    due: Several
    own_hold: Hold
    enemy_hold: Hold


class Claim(Record):
    """A model's part in the Dark Ritual."""

    quarter: AltarFacts
    at_altar: Flag
    stake: Several
    in_reach: Several


class ModelRow(Record):
    x: Inches  # from 1, and bounded by the board's size
    y: Inches
    friend: Flag
    enemy: Flag
    placed: Flag
    height: Several
    hp_left: Many
    injuries: Many
    doomed: Flag
    ready: Flag
    acting: Flag
    subject: Flag
    targeted: Flag
    carrying: Flag
    companion: Flag
    gear: Summary
    near_enemy: Nearness
    near_subject: Nearness
    near_corpse: Nearness
    near_altar: Nearness
    near_relic: Nearness
    quarter_sacrifices: Several
    corpses_in_reach: Few
    relic_in_reach: Flag
    fight: Fight
    claim: Claim
    # On legal models only: the Attack that choosing this one leads to.
    damage: Eighths
    finish: Share


class OptionRow(Record):
    # Weapons, when one is being chosen.
    damage: Eighths
    ranged: Flag
    summons: Flag
    backlash: Eighths
    # Orders, likewise.
    attack_dice: Few
    ignored: Share
    smite_dice: Several
    move: Many
    # Edges, when one is being chosen: the terrain in that half of the board.
    terrain: Inches


class SideFacts(Record):
    vp: Many
    lead: Several
    initiative: Flag
    finished_first: Flag
    models: Many
    ready: Many
    doomed: Several
    scores: Annotated[Array[Flag], Shape(len(MISSION_KINDS))]
    has_relic: Flag
    altar_vp: Several
    altars_held: Several
    altars_in_reach: Several
    corpses: Several  # in its half of the board
    attack_dice: Few
    ignored: Share
    fury_left: Flag
    faith_left: Flag
    smite_left: Flag
    zeal_left: Flag


class RelicFacts(Record):
    loose: Flag
    x: Annotated[int, np.uint8, 96]  # in half inches, while it is loose
    y: Annotated[int, np.uint8, 96]
    heals: Flag
    weapon: Flag
    companion: Flag
    melee_dice: Flag
    ranged_dice: Flag
    teleports: Flag


class Facts(Record):
    decision: Annotated[Array[Flag], Shape(DECISIONS)]
    deciding: Flag
    setting_up: Flag
    turns_left: Few
    last_turn: Flag
    inches: Many
    attacks_owed: Several
    open_hand_risk: Eighths
    sacrifices: Annotated[Array[Several], Shape(QUARTERS)]
    altars: Annotated[Array[AltarFacts], Shape(QUARTERS)]
    relic: RelicFacts
    mine: SideFacts
    theirs: SideFacts
    subject: ModelRow


class Observation(Record):
    facts: Facts
    models: Annotated[Array[ModelRow], Shape("models")]
    options: Annotated[Array[OptionRow], Shape(OPTIONS)]
    cells: Annotated[Array[CellRow], Shape("cells")]


def layout_for(width: int, height: int, models: int) -> Layout:
    return Layout(
        facts=features_of(Facts),
        cells=Rows(width * height, features_of(CellRow)),
        models=Rows(models, features_of(ModelRow) | {"x": width, "y": height}),
        options=Rows(OPTIONS, features_of(OptionRow)),
    )


@kernel
def eighths(injuries: float) -> int:
    return min(level(injuries * EIGHTHS), MOST_EIGHTHS)


@kernel
def finish(injuries: float, hp_left: int) -> int:
    """How much of a model's remaining HP some Injuries would take."""
    return level(CERTAIN * min(injuries / hp_left, 1.0)) if hp_left else 0
