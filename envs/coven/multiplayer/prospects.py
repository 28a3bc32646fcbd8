"""What a model would find on each cell: Coven's targets and dangers, and the objectives."""

from typing import Annotated

from coven_rl.envs.core.board import CORNERS, UNREACHABLE, cell_under
from coven_rl.envs.core.jit import byte, kernel, widen
from coven_rl.envs.core.records import NONE, Array, Shape
from coven_rl.envs.core.world import World
from coven_rl.envs.coven import prospects as coven
from coven_rl.envs.coven.agenda import own_models
from coven_rl.envs.coven.features import FEW, HORIZON
from coven_rl.envs.coven.models import on_board
from coven_rl.envs.coven.multiplayer.models import is_at, is_barred
from coven_rl.envs.coven.multiplayer.state import OBJECTIVES, Battle
from coven_rl.envs.coven.prospects import Plane, charted, lower_to, mark_around
from coven_rl.envs.coven.state import Model
from coven_rl.envs.multiplayer.observe import Stake, observe_stake
from coven_rl.envs.multiplayer.state import NEAR, SEATS, Objective
from coven_rl.envs.multiplayer.state import Step as WarStep


class Prospects(coven.Prospects):
    objective: Plane  # the one in reach, counting from 1
    to_objective: Plane
    to_wanted: Plane  # the nearest that the model's side would not hold without it
    openings: Plane  # how many of those it could take alone are within a Move
    to_this: Plane  # the one being charted
    # By `objective`; the first of each is blank.
    stakes: Annotated[Array[Stake], Shape(OBJECTIVES + 1)]
    short: Annotated[Array[int], Shape(OBJECTIVES + 1)]  # of holding it, with the model there
    helpers: Annotated[Array[int], Shape(OBJECTIVES + 1)]


@kernel
def chart_reach(world: World, prospects: Prospects) -> None:
    rules = world.rules
    for cell in range(len(prospects.objective)):
        prospects.objective[cell] = 0
    for index in range(OBJECTIVES):
        spot = rules.objectives[index]
        mark_around(prospects.objective, world, spot, rules.objective_range, False, index + 1)


@kernel
def chart(battle: Battle, world: World, model: Model, prospects: Prospects) -> None:
    """Chart the cells that are on offer, and some around them, after `chart_reach`."""
    war = battle.war
    coven.chart_models(battle, world, model, prospects)
    for cell in charted(prospects):
        prospects.to_objective[cell] = prospects.to_wanted[cell] = HORIZON
        prospects.openings[cell] = 0
    for index in range(OBJECTIVES):
        present = 1 if on_board(model) and is_at(world, model.cell, index) else 0
        stake = prospects.stakes[index + 1]
        observe_stake(war, world.rules.war, model.owner, index, present, 1, stake)
        needed = shortfall(war.objectives[index], model.owner) + present
        prospects.short[index + 1] = min(max(needed - 1, 0), FEW)
        prospects.helpers[index + 1] = min(helpers_for(battle, world, model, index), FEW)
        approach(world, index, needed, prospects)


@kernel
def approach(world: World, objective: int, needed: int, prospects: Prospects) -> None:
    """Take in one more objective, which so many of the side's models would have to join."""
    reach = byte(world.rules.move + world.rules.objective_range)
    for cell in charted(prospects):
        prospects.to_this[cell] = UNREACHABLE
    for corner in range(CORNERS):
        under = cell_under(world.board, world.rules.objectives[objective], corner)
        if under != NONE:
            lower_to(charted(prospects), prospects.to_this, world.board.paths[under])
    lower_to(charted(prospects), prospects.to_objective, prospects.to_this)
    if needed > 0:
        lower_to(charted(prospects), prospects.to_wanted, prospects.to_this)
    if needed == 1:
        for cell in charted(prospects):
            prospects.openings[cell] += prospects.to_this[cell] <= reach


@kernel
def inches_to(world: World, objective: int, cell: int) -> int:
    """Of Move, to be at it."""
    inches = UNREACHABLE
    for corner in range(CORNERS):
        under = cell_under(world.board, world.rules.objectives[objective], corner)
        if under != NONE:
            inches = min(inches, widen(world.board.paths[under][cell]))
    return max(inches - widen(world.rules.objective_range), 0)


@kernel
def helpers_for(battle: Battle, world: World, model: Model, index: int) -> int:
    """Friends that have yet to move in this turn, and could reach the objective."""
    helpers = 0
    for other in own_models(battle, model.owner):
        friend = battle.models[other]
        if friend.ready and on_board(friend) and other != model.index:
            near = inches_to(world, index, friend.cell) <= world.rules.move
            helpers += near and not is_at(world, friend.cell, index)
    return helpers


@kernel
def shortfall(objective: Objective, player: int) -> int:
    """How many more models a player needs there to hold it. Those to spare count below 0."""
    most = 0
    for rival in range(SEATS):
        most = max(most, 0 if rival == player else objective.control[rival])
    return most + 1 - objective.control[player]


@kernel
def would_be_barred(battle: Battle, model: Model, cell: int) -> bool:
    entering = battle.task.step == WarStep.ENTER
    return entering and (battle.war.ground[cell] == NEAR or is_barred(battle, model))
