"""The records that The Crucible's rules read and write."""

from enum import IntEnum, auto
from typing import Annotated

from coven_rl.envs.core.agenda import Task
from coven_rl.envs.core.board import Grid, Spot
from coven_rl.envs.core.records import Array, Byte, Record, Shape, Short
from coven_rl.envs.crucible.maps import MOST_PIECES, Box
from coven_rl.envs.crucible.sheet import (
    ABILITIES,
    MOST_ATTACKS,
    MOST_KINDS,
    MOST_MODELS,
    MOST_OBJECTIVES,
    MOST_PROFILES,
    MOST_SCOUR_DICE,
)

HYMN, ZEAL, SURGE, GEOMETRY = range(len(ABILITIES))

# Options, which follow the cells and the units in the action space.
PASS, TAKE_SOUTH, TAKE_NORTH, GO_FIRST, GO_SECOND, SCOUR, REROLL_ONES, FIRST_ABILITY = range(8)
FIRST_REROLL = FIRST_ABILITY + len(ABILITIES)  # these two have one for each kind of model
FIRST_DEATH_GROUND = FIRST_REROLL + MOST_KINDS
OPTIONS = FIRST_DEATH_GROUND + MOST_KINDS

MOST_DICE = MOST_MODELS * MOST_ATTACKS + MOST_SCOUR_DICE
FORMING_SPAN = 9  # a model forms up no more cells than this from its leader, across or down
FORMING_CELLS = (2 * FORMING_SPAN + 1) ** 2


class Step(IntEnum):
    """The steps of a battle: first the decisions, then those that need nobody."""

    OBJECTIVE = 0
    EDGE = auto()
    DEPLOY = auto()
    PLACE = auto()
    FIRST = auto()
    ACTIVATE = auto()
    ACTION = auto()
    SURGE = auto()
    SURGE_ACTION = auto()
    SCOUR = auto()
    REROLL = auto()
    HEAL = auto()
    FIGHT = auto()  # a free melee Attack, which only Multiplayer Battles give

    SET_UP = auto()
    NEXT_DEPLOYMENT = auto()
    START_ROUND = auto()
    NEXT_ACTIVATION = auto()
    ROLL_TO_HIT = auto()
    DAMAGE = auto()
    END_ACTIVATION = auto()
    END_ROUND = auto()


DECISIONS = int(Step.SET_UP)


class Purpose(IntEnum):
    """What dice are rolled for."""

    ROLL_OFF = 0
    INITIATIVE = auto()
    ATTACK = auto()
    REROLL = auto()
    DEATH_GROUND = auto()


class Happened(IntEnum):
    """Entries of the log: about a model, and from OBJECTIVE on, about a player."""

    PLACE = 0
    MOVE = auto()
    SHOOT = auto()
    FIGHT = auto()
    DAMAGE = auto()
    HEAL = auto()
    SLAIN = auto()
    MADNESS = auto()
    OBJECTIVE = auto()
    ABILITY = auto()
    MOMENTUM = auto()
    SCORE = auto()


class Weapon(Record):
    range: int  # 0 if the model has no such weapon
    attacks: int
    strength: int
    damage: int
    ignores_cover: bool


class Profile(Record):
    move: int
    toughness: int
    ct: int
    gun: Weapon
    melee: Weapon
    braced: bool
    scour: bool
    veil_shroud: bool
    madness: bool


class Rules(Record):
    """`data/rules.toml` explains the numbers."""

    deployment_depth: int
    rounds: int
    points: int
    objectives: int
    objective_spacing: int
    control_range: int
    control_vp: int
    die: int
    crit: int
    crit_damage: int
    hit_if_stronger: int
    hit_if_equal: int
    hit_if_weaker: int
    melee_range: int
    coherency: int
    cover_penalty: int
    cover_range: int
    most_momentum: int
    objective_momentum: int
    kill_momentum: int
    crit_momentum: int
    crits_for_momentum: int
    reroll_cost: int
    reroll_ones_cost: int
    scour_cost: int
    scour_dice: int
    ability_cost: int
    death_ground_lead: int
    death_ground_heals_on: int
    death_ground_range: int
    hymn_range: int
    hymn_bonus: int
    zeal_strength: int
    surge_range: int
    geometry_range: int
    geometry_penalty: int
    shroud_range: int
    shroud_penalty: int
    madness_actions: int
    actions: int
    repeat_attacks: bool
    automatic_setup: bool
    first_turn: int  # the seat that is given the first initiative, or NONE
    profiles: Annotated[Array[Profile], Shape(MOST_PROFILES)]
    nearest_first: Annotated[Array[Spot], Shape(FORMING_CELLS)]  # steps from a cell, in cells


class Ground(Grid):
    """A map. Sight is worked out from its few large pieces, so it needs no table."""

    piece_count: int
    pieces: Annotated[Array[Array[int]], Shape(MOST_PIECES, len(Box._fields))]
    piece: Annotated[Array[Byte], Shape("cells")]  # the large one on a cell, counting from 1
    scatter: Annotated[Array[Byte], Shape("cells")]
    by_scatter: Annotated[Array[Byte], Shape("cells")]  # near enough to take cover behind some
    terrain_count: int
    terrain: Annotated[Array[Short], Shape("cells")]  # the cells that are not open ground


class Model(Record):
    cell: Short
    bound_for: Short  # while its unit forms up
    profile: Short
    kind: Short  # numbers the different profiles of its unit
    moved: bool  # in this activation


class Unit(Record):
    """Damage goes to one model until it is removed, and then to the next.

    So the first `fallen` models are gone, and only the one after them can be wounded. The last
    is the leader, on whom the others form up.
    """

    index: int
    owner: int
    points: int
    headcount: int  # at full strength; 0 in a row that no unit has
    fallen: int
    damage: int
    placed: bool  # it has models on the board
    ready: bool  # yet to deploy, or to activate this round
    maddened: bool
    held_back: bool  # it may neither shoot nor move into melee, having just left the reserve
    models: Annotated[Array[Model], Shape(MOST_MODELS)]


class Side(Record):
    edge: int
    vp: int
    momentum: int
    damage: int  # CT taken off enemies
    slain: int  # of its own models
    abilities: Annotated[Array[Byte], Shape(len(ABILITIES))]  # that its faction has
    triggered: Annotated[Array[Byte], Shape(len(ABILITIES))]  # this round


class Activation(Record):
    unit: int  # or NONE
    actions: int  # left to take
    crits: int
    begun: bool  # it is too late for Death Ground
    attacked: bool
    charging: bool
    zealous: bool


class Die(Record):
    face: Byte
    model: Byte  # whose it is
    rerolled: bool


class Attack(Record):
    """One Attack action, from choosing its target to dealing its damage."""

    unit: int
    target: int
    melee: bool
    scouring: bool
    ones_rerolled: bool
    needs: Annotated[Array[Byte], Shape(MOST_MODELS)]  # the face that hits; 0 for no part in it
    count: int
    dice: Annotated[Array[Die], Shape(MOST_DICE)]


class Battle(Record):
    player: int
    done: bool
    legal_count: int
    task: Task
    battle_round: int  # 0 during set-up
    last_to_activate: int
    agenda_count: int
    objective_count: int
    objectives: Annotated[Array[int], Shape(MOST_OBJECTIVES)]  # cells
    activation: Activation
    sides: Annotated[Array[Side], Shape("players")]
    units: Annotated[Array[Unit], Shape("units")]  # an equal run for each side, commander first
    attack: Attack
    agenda: Annotated[Array[Task], Shape("tasks")]  # a stack: the next task is last
    occupied: Annotated[Array[Byte], Shape("cells")]
    legal: Annotated[Array[Short], Shape("actions")]
    room: Annotated[Array[Byte], Shape("cells")]  # where the unit being placed may stand
