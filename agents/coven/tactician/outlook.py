"""What the tactician works out before a decision, and the two scales that it measures with."""

from typing import Annotated

import numpy as np
from numpy.typing import NDArray
from scipy.special import betainc

from coven_rl.agents.coven.tactician.weights import STAGES, Weights
from coven_rl.envs.core.jit import kernel, widen
from coven_rl.envs.core.records import Array, Byte, Record, Shape
from coven_rl.envs.core.world import World
from coven_rl.envs.coven.state import MOST_CORPSES, QUARTERS, Battle, Model, Rules

# The table of odds treats every Attack as so many dice with one chance of injuring.
TYPICAL_HIT = 0.4
MOST_NEEDED = 8
STEPS_AN_INJURY = 8
STEPS = 2 * MOST_NEEDED * STEPS_AN_INJURY

ByAuraAndCover = Annotated[Array[Array[float]], Shape(2, 2)]
ByCover = Annotated[Array[float], Shape(2)]


class Standing(Record):
    """What one model means to its side, in VP."""

    life: float
    altar: int  # the quarter that it has a claim on, or NONE
    claim: float  # the chance that it will hold that Altar
    holding: float  # what no friend would score in its place
    worth: float  # all that is lost with it


class Foe(Record):
    """An enemy of the model that is choosing a cell."""

    cell: int
    ready: bool
    lasting: bool  # it will see next turn
    orator: bool
    screen_count: int
    screens: Annotated[Array[int], Shape("models")]  # the cells of models that could give it cover
    # What could be done to it, in VP.
    blow: ByAuraAndCover
    shot: ByAuraAndCover
    push: float
    grip: float  # with Open Hand
    # What it could do, in Injuries.
    charge: float
    fire: ByCover
    reaction: float
    marksman: bool
    vantage: Annotated[Array[Byte], Shape("cells")]  # the best view that a Move could give it


class Lure(Record):
    cell: int
    worth: float
    searchable: bool


class Outlook(Record):
    """The script's settings. Everything after `doom` is working space."""

    stages: Annotated[Array[Weights], Shape(STAGES)]
    doom: Annotated[Array[Array[float]], Shape(MOST_NEEDED + 1, STEPS + 1)]
    weights: Weights  # this turn's
    horizon: float  # in inches
    standings: Annotated[Array[Standing], Shape("models")]
    prizes: Annotated[Array[float], Shape(QUARTERS)]  # the VP that each Altar is likely to bring
    unclaimed: Annotated[Array[Array[float]], Shape("players", QUARTERS)]
    # The rest is about the model that is choosing a cell.
    moves: int  # that it has left, after this one
    caution: float
    toll: float  # the Injuries that it takes for moving
    relic: float  # its VP
    relic_lure: float
    search: float
    foe_count: int
    friend_count: int
    corpse_count: int
    foes: Annotated[Array[Foe], Shape("models")]
    friends: Annotated[Array[int], Shape("models")]  # the cells of those that will see next turn
    leader: int  # the cell of another model that leads it, or NONE
    corpses: Annotated[Array[Lure], Shape(MOST_CORPSES)]


def doom_table() -> NDArray[np.float64]:
    """The binomial tail, by Injuries needed and mean Injuries, for any fraction of a die."""
    needed = np.arange(1, MOST_NEEDED + 1)[:, None]
    spare_dice = np.arange(STEPS + 1) / STEPS_AN_INJURY / TYPICAL_HIT - needed + 1
    tails = np.nan_to_num(betainc(needed, spare_dice, TYPICAL_HIT)) * (spare_dice > 0)
    return np.vstack([np.ones(STEPS + 1), tails])


@kernel
def odds(outlook: Outlook, injuries: float, needed: int) -> float:
    """Of inflicting at least `needed` Injuries, given their mean."""
    if needed > MOST_NEEDED:
        injuries, needed = injuries * MOST_NEEDED / needed, MOST_NEEDED
    steps = min(injuries * STEPS_AN_INJURY, STEPS - 1.0)
    row, step = outlook.doom[needed], widen(steps)
    return row[step] + (steps - step) * (row[step + 1] - row[step])


@kernel
def to_doom(model: Model) -> int:
    """The Injuries still needed, counting those that it will heal when it activates."""
    return max(model.traits.hp - model.injuries + model.traits.heal * model.ready, 0)


@kernel
def moves_left(battle: Battle, rules: Rules, model: Model) -> int:
    return rules.turns - battle.turn + model.ready


@kernel
def nearness(outlook: Outlook, inches: int) -> float:
    """1 on the spot, and a half at the horizon."""
    return outlook.horizon / (outlook.horizon + inches)


@kernel
def promise(rules: Rules, outlook: Outlook, inches: int, moves: int) -> float:
    """The share of a prize that is left when it is some inches out of reach."""
    weights = outlook.weights
    if moves == 0:
        return 0.0
    if inches <= 0:
        return 1.0
    if inches <= rules.move:
        return nearness(outlook, inches) * weights.first_move
    in_time = 1.0 if inches <= moves * rules.move else weights.out_of_reach
    return nearness(outlook, inches) * weights.second_move * in_time


@kernel
def can_reach(world: World, here: int, there: int, inches: int) -> bool:
    """Whether one Move could bring a model within `inches` of a cell."""
    move: int = world.rules.move
    return beyond(world.board.paths[here][there], inches) <= move


@kernel
def can_charge(world: World, here: int, there: int) -> bool:
    return can_reach(world, here, there, world.rules.melee_range)


@kernel
def beyond(path: int, inches: int) -> int:
    """How far a model must Move to come within `inches`. Paths run from centre to centre."""
    return widen(path) - inches - 1
