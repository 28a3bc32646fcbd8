"""The records that Coven's rules read and write."""

from enum import IntEnum, auto
from typing import Annotated

import numpy as np

from coven_rl.envs.core.agenda import Task
from coven_rl.envs.core.board import EDGES, Board, Spot
from coven_rl.envs.core.dice import Roll
from coven_rl.envs.core.layout import Flag
from coven_rl.envs.core.records import Array, Byte, Record, Shape, Short
from coven_rl.envs.coven.sheet import (
    MISSION_KINDS,
    MOST_HERETECH,
    MOST_ITEMS,
    MOST_MISSIONS,
    MOST_ORDERS,
    REPEATS,
)

PLAYERS = 2  # outside Multiplayer Battles

# A model's gear slots. Its profile stands in for the Improvised attack's weapon.
PROFILE_SLOT, FIRST_ITEM_SLOT = 0, 1
HERETECH_SLOT = FIRST_ITEM_SLOT + MOST_ITEMS
RELIC_SLOT = HERETECH_SLOT + 1
SLOTS = RELIC_SLOT + 1
NO_GEAR = 0  # the first entry of the gear table is blank
MOST_GEAR = 256

# Options, which follow the cells and the models in the action space.
PASS, STEAL, PICK_UP, TELEPORT, FIRST_EDGE = range(5)
FIRST_ORDER = FIRST_EDGE + EDGES
FIRST_WEAPON = FIRST_ORDER + MOST_ORDERS
OPTIONS = FIRST_WEAPON + SLOTS

CORPSES, RITUAL, RELIC = range(len(MISSION_KINDS))
EACH_CRIT, EACH_ATTACK, ONCE = range(len(REPEATS))
QUARTERS = 4
MOST_CORPSES = 128  # the printed rules can leave 83


class Step(IntEnum):
    """The steps of a battle: first the decisions, then those that need nobody."""

    EDGE = 0
    PLACE_CORPSE = auto()
    DEPLOY = auto()
    PLACE_MODEL = auto()
    ORDER = auto()
    SMITE = auto()
    ZEAL_MOVE = auto()
    ACTIVATE = auto()
    MOVE = auto()
    MARKSMAN = auto()
    MARKSMAN_TARGET = auto()
    TARGET = auto()
    WEAPON = auto()
    ATTACK_AGAIN = auto()
    STEAL = auto()
    SUMMON = auto()
    COMPANION = auto()
    INTERACT = auto()
    PUSH = auto()
    TELEPORT = auto()

    ROLL_OFF = auto()
    SET_UP_MISSIONS = auto()
    NEXT_DEPLOYMENT = auto()
    INITIATIVE = auto()
    START_TURN = auto()
    RESOLVE_ORDER = auto()
    ZEAL = auto()
    NEXT_ACTIVATION = auto()
    OPEN_HAND = auto()
    ARRIVE = auto()
    END_TURN = auto()


DECISIONS = int(Step.ROLL_OFF)


class Purpose(IntEnum):
    """What dice are rolled for."""

    ROLL_OFF = 0
    INITIATIVE = auto()
    CORPSES = auto()
    RELIC = auto()
    ATTACK_DICE = auto()
    ATTACK = auto()
    FAITH = auto()
    ZEAL = auto()
    PUSH = auto()
    TELEPORT = auto()
    SEARCH = auto()
    VP = auto()


class Happened(IntEnum):
    """Entries of the log. Each is about a model, or for ORDER and SCORE a player."""

    PLACE = 0
    MOVE = auto()
    ATTACK = auto()
    SMITE = auto()
    INJURY = auto()
    HEAL = auto()
    SLAIN = auto()
    TAKE_RELIC = auto()
    ORDER = auto()
    SCORE = auto()


class Traits(Record):
    """Narrow, like a model's gear, because a batch waits on memory more than it computes."""

    defense: Short
    hp: Short
    leader: bool
    injured_dice: Short
    melee_dice: Short
    ranged_dice: Short
    crit_injuries: Short
    backlash_on: Short
    marksman_dice: Short
    heal: Short
    teleport_on: Short
    push: Roll


class Summary(Record):
    """A model's gear as observations show it: in bytes, each with a bound."""

    defense: Annotated[int, np.uint8, 8]
    melee_dice: Annotated[int, np.uint8, 24]  # in halves, with Heretech's
    ranged_dice: Annotated[int, np.uint8, 24]
    injured_dice: Annotated[int, np.uint8, 4]
    crit_injuries: Annotated[int, np.uint8, 4]
    leader: Flag
    marksman: Flag
    open_hand: Flag
    repeats: Flag
    summons: Flag
    heals: Flag
    backlash: Flag
    teleports: Flag
    pushes: Flag


class Weapon(Record):
    usable: bool
    ranged: bool
    reaction: bool
    crit_repeats: bool
    crit_injuries: int
    crit_summons: int  # a profile, or NO_GEAR
    dice: Roll


class Gear(Record):
    """A unit's profile, an item or a piece of Heretech."""

    weapon: Weapon
    traits: Traits
    companion: int  # a profile, or NO_GEAR
    most: int  # of this profile in a list
    carries: Annotated[Array[int], Shape(MOST_ITEMS)]


class Order(Record):
    attack_dice: int
    ignore_on: int
    smite_dice: Roll
    move: Roll


class Mission(Record):
    kind: int
    vp: Roll
    corpses: Roll
    search_on: int
    sacrifices: int
    range: int
    relic_count: int
    relics: Annotated[Array[int], Shape(MOST_HERETECH)]


class Doctrine(Record):
    """The Orders and Missions of one seat's Designation."""

    order_count: int
    orders: Annotated[Array[Order], Shape(MOST_ORDERS)]
    missions: Annotated[Array[Mission], Shape(MOST_MISSIONS)]


class Rules(Record):
    """`data/rules.toml` explains the numbers."""

    deployment_depth: int
    turns: int
    most_models: int
    die: int
    crit: int
    move: int
    coherency: int
    melee_range: int
    engagement_range: int
    interact_range: int
    leader_bonus: int
    leader_range: int
    cover_bonus: int
    cover_range: int
    reaction_range: int
    orator_range: int
    summon_range: int
    most_attacks: int
    repeat_attacks: int
    leader_boosts_himself: bool
    leader_boosts_every_roll: bool
    summons_act_at_once: bool
    summons_obey_list_limits: bool
    orders_resolve_when_chosen: bool
    only_owner_scores_mission: bool
    automatic_setup: bool
    first_turn: int  # the seat that is given the first initiative, or NONE
    doctrines: Annotated[Array[Doctrine], Shape("players")]
    gear: Annotated[Array[Gear], Shape(MOST_GEAR)]


class Battlefield(Board):
    altars: Annotated[Array[Spot], Shape(QUARTERS)]
    to_altar: Annotated[Array[Array[Byte]], Shape(QUARTERS, "cells")]  # inches of Move
    terrain_count: int
    # The cells that are not open ground, as seen from each edge, and their observed heights.
    terrain: Annotated[Array[Array[Short]], Shape(EDGES, "cells")]
    terrain_heights: Annotated[Array[Byte], Shape("cells")]


class Model(Record):
    cell: int  # NONE until it is placed, and once it is slain
    owner: int
    team: Short
    alive: bool
    ready: bool  # yet to deploy, or to activate this turn
    acting: bool  # part of the current activation
    companion: bool
    number: Short  # for its name: "Gunner 2"
    index: int
    unit: int  # units are numbered in list order, and summons after them
    injuries: int
    gear: Annotated[Array[Short], Shape(SLOTS)]
    # These follow from the gear.
    melee: int  # the slots of its strongest weapons; `ranged` may be NONE
    ranged: int
    reaction: int
    traits: Traits
    summary: Summary


class Side(Record):
    team: int
    edge: int
    mission: int
    vp: int
    injuries: int  # inflicted on enemies
    slain: int  # of its own models
    lost_hp: int  # of those
    units: int  # raised so far
    order: int  # this turn's, or NONE
    attack_dice: int  # these two follow from it
    ignore_on: int
    used_orders: Annotated[Array[Byte], Shape(MOST_ORDERS)]


class Relic(Record):
    gear: int  # NO_GEAR when there is no Relic
    carrier: int
    spot: Spot
    claimed: bool  # it has been picked up before


class Battle(Record):
    player: int
    done: bool
    legal_count: int
    task: Task
    turn: int  # 0 during set-up
    first_to_place: int
    initiative: int
    first_finished: int
    marksman_offered: bool  # in this activation
    attacks_made: int  # by the attacking model
    attacks_owed: int
    orator: int  # who is pushing
    agenda_count: int
    corpse_count: int
    relic: Relic
    sacrifices: Annotated[Array[int], Shape(QUARTERS)]
    mission_owners: Annotated[Array[int], Shape(len(MISSION_KINDS))]  # whose numbers apply
    sides: Annotated[Array[Side], Shape("players")]
    models: Annotated[Array[Model], Shape("models")]  # an equal run for each side
    occupied: Annotated[Array[Byte], Shape("cells")]
    corpses: Annotated[Array[Short], Shape(MOST_CORPSES)]
    agenda: Annotated[Array[Task], Shape("tasks")]  # a stack: the next task is last
    legal: Annotated[Array[Short], Shape("actions")]
