"""The records of an observation, the same for any number of players. See docs/multiplayer.md."""

from typing import Annotated

import numpy as np

from coven_rl.envs.core.layout import Flag, Layout, Rows, features_of
from coven_rl.envs.core.records import Array, Record, Shape
from coven_rl.envs.coven import features as coven
from coven_rl.envs.coven import state
from coven_rl.envs.coven.features import Eighths, Few, Inches, Many, Nearness, Several, Share
from coven_rl.envs.coven.state import DECISIONS, Summary
from coven_rl.envs.multiplayer import state as war
from coven_rl.envs.multiplayer.observe import OptionFacts, Rivalry, Stake, WarFacts

OPTIONS = state.OPTIONS + war.OPTIONS


class CellRow(Record):
    height: Annotated[int, np.uint8, coven.WALL_HEIGHT]
    occupant: Annotated[int, np.uint8, coven.ENEMY]
    objective: Flag
    # On legal cells only: what the subject of the decision would find there.
    attack: Eighths
    engaged: Few
    threat: Eighths
    exposure: Eighths
    aura: Flag
    barred: Flag
    stake: Stake
    short: Few
    helpers: Few
    openings: Few
    near_enemy: Nearness
    near_objective: Nearness
    near_wanted: Nearness


class ModelRow(Record):
    x: Inches  # from 1, and bounded by the board's size
    y: Inches
    friend: Flag
    enemy: Flag
    owner: Rivalry
    placed: Flag
    reserve: Flag
    summoned: Flag
    height: Several
    hp_left: Many
    injuries: Many
    doomed: Flag
    ready: Flag
    acting: Flag
    subject: Flag
    targeted: Flag
    companion: Flag
    fought: Flag
    half_paid: Flag  # the observer's next wound on it earns nothing
    gear: Summary
    objective: Flag
    stake: Stake
    near_enemy: Nearness
    near_subject: Nearness
    near_objective: Nearness
    # On legal models only: the Attack that choosing this one leads to.
    damage: Eighths
    finish: Share
    wound_vp: Annotated[int, np.uint8, 24]  # in eighths


class OptionRow(coven.OptionRow):
    war: OptionFacts


class OrderFacts(Record):
    attack_dice: Few
    ignored: Share
    fury_left: Flag
    faith_left: Flag
    smite_left: Flag
    zeal_left: Flag


class Facts(Record):
    decision: Annotated[Array[Flag], Shape(DECISIONS)]
    deciding: Flag
    inches: Many
    attacks_owed: Several
    open_hand_risk: Eighths
    war: WarFacts
    orders: Annotated[Array[OrderFacts], Shape(war.SEATS)]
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
