"""The records that the format reads and writes.

There are always five seats, of which the last may be empty, so that one compiled game serves
every number of players. Each seat owns an equal run of the units, and of the models. A unit is
whatever the game's actions name, which may be a single model.
"""

from enum import IntEnum, auto
from typing import Annotated, Protocol

from coven_rl.envs.core.agenda import Contest
from coven_rl.envs.core.board import Spot
from coven_rl.envs.core.jit import kernel
from coven_rl.envs.core.records import Array, Byte, Record, Shape, Short

FEWEST_PLAYERS, SEATS = 3, 5
MOST_OBJECTIVES = 5
FIRST_CODE = 64  # of the format's steps, log entries and purposes; a game's own are lower

# Options, which come last in the action space.
RESERVE, FIRST_ZONE = 0, 1
FIRST_PLAYER = FIRST_ZONE + SEATS  # the deciding player, and then the seats after
OPTIONS = FIRST_PLAYER + SEATS

CLOSED, NEAR, CLEAR = range(3)  # a cell, to a unit being set up; NEAR is within the entry limit


class Step(IntEnum):
    """First the decisions, then the steps that need nobody. A position is one in a `Line`."""

    ZONE = FIRST_CODE
    DEPLOY = auto()  # its value is a position in `picks`
    PLACE = auto()  # the unit that the subject follows, or NONE
    NEXT_PLAYER = auto()
    ACTIVATE = auto()  # a position in `turns`
    ENTER = auto()  # as for PLACE
    INTERVENE = auto()  # a bit for each rival yet to react to the subject
    FIGHT_ORDER = auto()
    FIGHTER = auto()  # a position in `fighters`

    ZONE_ROLL_OFF = auto()
    NEXT_DEPLOYMENT = auto()
    START_ROUND = auto()
    TURN_ROLL_OFF = auto()
    START_TURN = auto()
    NEXT_ACTIVATION = auto()
    START_FIGHT = auto()
    NEXT_FIGHTER = auto()
    SCORE = auto()
    END_ROUND = auto()


DECISIONS = int(Step.ZONE_ROLL_OFF) - FIRST_CODE
# What a roll-off is for. The purpose of its dice adds a bit for each player who rolls.
FOR_ZONES, FOR_A_TURN = FIRST_CODE, FIRST_CODE + (1 << SEATS)


class Happened(IntEnum):
    """Entries of the log. The first three are about a unit, and the rest about a player."""

    RESERVE = FIRST_CODE
    BARRED = auto()
    FIGHT = auto()
    ZONE = auto()
    ROUND = auto()
    TURN = auto()
    OBJECTIVE_VP = auto()
    WOUND_VP = auto()


class Line(Record):
    """Some players, in order."""

    count: int
    players: Annotated[Array[int], Shape(SEATS)]


class Area(Record):
    """A rectangle of cells."""

    x: int
    y: int
    width: int
    height: int


class WarRules(Record):
    """`data/rules.toml` explains the numbers."""

    players: int
    first_option: int  # the action of the format's first option
    die: int
    rounds: int
    command_points: int
    holding_vp: Annotated[Array[int], Shape(MOST_OBJECTIVES + 1)]  # by objectives held
    most_objectives_vp: int
    wounds_per_vp: int
    most_wound_vp: int
    entry_depth: int
    entry_clearance: int
    entry_limit: int
    free_entry_rounds: int
    whole_army_turns: bool
    fight_step: bool
    choose_fight_order: bool
    zone_count: int
    zones: Annotated[Array[Area], Shape(SEATS)]
    picks: Line  # the result of the roll-off for zones, if it is given


class Seat(Record):
    vp: int
    objective_vp: int  # these two add up to it
    wound_vp: int
    settled_vp: int  # not yet scored, for wounds on models that are gone for good
    zone: int  # or NONE
    scored: bool  # in this round
    rank: int  # these two are a roll-off's working
    face: int


class Unit(Record):
    fought: bool  # it has made a melee attack in this player turn
    barred: bool  # it entered within the limit in this player turn
    # These follow from the game's state, by its roll call.
    exists: bool
    placed: bool
    ready: bool
    engaged: bool


class Model(Record):
    wounds: Annotated[Array[Short], Shape(SEATS)]  # taken off it by each, since they last scored
    # From the roll call.
    unit: Short
    cell: Short
    health: Short


class Objective(Record):
    """From the roll call."""

    spot: Spot
    holder: int
    control: Annotated[Array[int], Shape(SEATS)]


class War(Record):
    battle_round: int  # 0 during set-up
    active: int  # whose turn it is, or NONE
    fighting: bool
    picks: Line  # from the highest roll for zones to the lowest
    turns: Line  # of this round, so far
    fighters: Line
    objective_count: int
    objectives: Annotated[Array[Objective], Shape(MOST_OBJECTIVES)]
    seats: Annotated[Array[Seat], Shape(SEATS)]
    units: Annotated[Array[Unit], Shape("units")]
    models: Annotated[Array[Model], Shape("models")]
    ground: Annotated[Array[Byte], Shape("cells")]  # for the unit that is being set up


class Battle(Contest, Protocol):
    """A game's state, with five sides."""

    @property
    def war(self) -> War: ...


@kernel
def join(line: Line, player: int) -> None:
    line.players[line.count] = player
    line.count += 1


@kernel
def is_in(line: Line, player: int) -> bool:
    for position in range(line.count):
        if line.players[position] == player:
            return True
    return False


@kernel
def units_of(war: War, player: int) -> range:
    each = len(war.units) // SEATS
    return range(player * each, (player + 1) * each)


@kernel
def models_of(war: War, player: int) -> range:
    each = len(war.models) // SEATS
    return range(player * each, (player + 1) * each)


@kernel
def owner_of(war: War, model: int) -> int:
    return model // (len(war.models) // SEATS)
