"""What a model would find on each cell: Coven's targets and dangers, and the objectives."""

from typing import Annotated

from coven_rl.envs.core.board import CORNERS, cell_under
from coven_rl.envs.core.jit import kernel
from coven_rl.envs.core.records import NONE, Array, Shape
from coven_rl.envs.core.world import World
from coven_rl.envs.coven import prospects as coven
from coven_rl.envs.coven.features import HORIZON
from coven_rl.envs.coven.models import on_board
from coven_rl.envs.coven.multiplayer.engine import is_at, is_barred
from coven_rl.envs.coven.multiplayer.state import OBJECTIVES, Battle
from coven_rl.envs.coven.prospects import Plane, Row, charted, lower_to, mark_around
from coven_rl.envs.coven.state import Model
from coven_rl.envs.multiplayer.observe import Stake, observe_stake
from coven_rl.envs.multiplayer.roll_call import holder_with
from coven_rl.envs.multiplayer.state import NEAR
from coven_rl.envs.multiplayer.state import Step as WarStep


class Prospects(coven.Prospects):
    objective: Plane  # the one in reach, counting from 1
    to_objective: Plane
    to_wanted: Plane  # the nearest that the model's side would not hold without it
    stakes: Annotated[Array[Stake], Shape(OBJECTIVES + 1)]  # by `objective`; the first is blank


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
    for index in range(OBJECTIVES):
        present = 1 if on_board(model) and is_at(world, model.cell, index) else 0
        stake = prospects.stakes[index + 1]
        observe_stake(war, world.rules.war, model.owner, index, present, 1, stake)
        approach(world, index, prospects, prospects.to_objective)
        if holder_with(war.objectives[index], model.owner, -present) != model.owner:
            approach(world, index, prospects, prospects.to_wanted)


@kernel
def approach(world: World, objective: int, prospects: Prospects, plane: Row) -> None:
    for corner in range(CORNERS):
        cell = cell_under(world.board, world.rules.objectives[objective], corner)
        if cell != NONE:
            lower_to(charted(prospects), plane, world.board.paths[cell])


@kernel
def would_be_barred(battle: Battle, model: Model, cell: int) -> bool:
    entering = battle.task.step == WarStep.ENTER
    return entering and (battle.war.ground[cell] == NEAR or is_barred(battle, model))
