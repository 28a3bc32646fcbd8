"""The tactician: which judgement each kind of decision calls for."""

import functools
import math

import numpy as np
from numpy.typing import NDArray

from coven_rl.agents.coven.tactician.activation import urgency
from coven_rl.agents.coven.tactician.orders import order_worth
from coven_rl.agents.coven.tactician.outlook import Outlook, doom_table
from coven_rl.agents.coven.tactician.positions import (
    attack_from,
    from_the_middle,
    interaction_from,
    resting_worth,
    takers_risk,
    teleport_worth,
)
from coven_rl.agents.coven.tactician.survey import survey
from coven_rl.agents.coven.tactician.targets import (
    harm,
    pressure,
    push_worth,
    target_worth,
    weapon_worth,
)
from coven_rl.agents.coven.tactician.weights import load_weights
from coven_rl.agents.coven.tactician.worth import assess, relic_worth, search_worth
from coven_rl.agents.script import Script
from coven_rl.envs.core.agenda import chosen_cell
from coven_rl.envs.core.board import Edge, depth
from coven_rl.envs.core.jit import kernel, widen
from coven_rl.envs.core.loops import Records, script_loop
from coven_rl.envs.core.records import NONE, clone, dtype_of
from coven_rl.envs.core.world import World
from coven_rl.envs.coven.agenda import chosen_model, chosen_option, subject
from coven_rl.envs.coven.forecast import attack_on_offer
from coven_rl.envs.coven.game import Coven
from coven_rl.envs.coven.observe_cells import offers_cells
from coven_rl.envs.coven.state import (
    FIRST_EDGE,
    FIRST_ORDER,
    FIRST_WEAPON,
    PASS,
    TELEPORT,
    Battle,
    Model,
    Step,
)


@kernel
def appraise(battle: Battle, world: World, outlook: Outlook, values: NDArray[np.float64]) -> None:
    model, placing, escape = subject(battle), places_a_model(battle), -math.inf
    may_teleport = battle.task.step in (Step.MOVE, Step.INTERACT) and model.traits.teleport_on > 0
    assess(battle, world, outlook, model.index if placing or may_teleport else NONE)
    if placing or may_teleport:
        survey(battle, world, outlook, model)
    if may_teleport:
        escape = teleport_worth(battle, world, outlook, model)
    for choice in range(battle.legal_count):
        action = widen(battle.legal[choice])
        cell, option = chosen_cell(battle, world, action), chosen_option(battle, action)
        if placing or option == TELEPORT:
            values[choice] = place_worth(battle, world, outlook, cell, escape)
        elif option != NONE:
            values[choice] = option_worth(battle, world, outlook, option)
        elif chosen_model(battle, action) != NONE:
            chosen = battle.models[chosen_model(battle, action)]
            values[choice] = model_worth(battle, world, outlook, chosen)
        else:
            values[choice] = corpse_worth(battle, world, outlook, cell)


@kernel
def places_a_model(battle: Battle) -> bool:
    """Every other cell on offer is a Corpse's."""
    step = battle.task.step
    return offers_cells(battle) and step != Step.PLACE_CORPSE and step != Step.INTERACT


@kernel
def place_worth(battle: Battle, world: World, outlook: Outlook, cell: int, escape: float) -> float:
    """Of a cell, or with NONE of the Oubliette. `escape` is the worth of where that would lead."""
    model = subject(battle)
    worth = resting_worth(battle, world, outlook, model, model.cell if cell == NONE else cell)
    if cell == NONE:
        return escape - worth
    if battle.task.step == Step.MOVE:
        worth = max(worth + interaction_from(battle, world, outlook, cell), escape)
        worth += attack_from(world, outlook, model, cell)
        worth -= takers_risk(battle, world, outlook, model, cell)
    return worth if model.owner == battle.player else -worth


@kernel
def model_worth(battle: Battle, world: World, outlook: Outlook, chosen: Model) -> float:
    step = battle.task.step
    if step == Step.DEPLOY:
        return outlook.weights.deploy_worth * outlook.standings[chosen.index].life
    if step == Step.ACTIVATE:
        return urgency(battle, world, outlook, chosen)
    if step == Step.INTERACT:
        return push_worth(battle, world, outlook, chosen)
    if step == Step.TARGET:
        return target_worth(battle, world, outlook, subject(battle), chosen)
    injuries, index = attack_on_offer(battle, world, chosen)
    target = battle.models[index]
    worth = harm(outlook, target, injuries, pressure(battle, world, target, NONE))
    return -worth if target.owner == battle.player else worth


@kernel
def option_worth(battle: Battle, world: World, outlook: Outlook, option: int) -> float:
    step = battle.task.step
    if option == PASS:
        return 0.0
    if step == Step.EDGE:
        return outlook.weights.edge_terrain * terrain_in_zone(world, option - FIRST_EDGE)
    if step == Step.ORDER:
        return order_worth(battle, world, outlook, option - FIRST_ORDER)
    if step == Step.WEAPON:
        target = battle.models[battle.task.value]
        return weapon_worth(battle, world, outlook, subject(battle), option - FIRST_WEAPON, target)
    return outlook.weights.pick_up * relic_worth(battle, world.rules)  # or steal it


@kernel
def corpse_worth(battle: Battle, world: World, outlook: Outlook, cell: int) -> float:
    """Of searching one, or of placing one."""
    weights = outlook.weights
    if battle.task.step == Step.INTERACT:
        return weights.search * search_worth(battle, world.rules)
    inches = depth(world.board, battle.sides[battle.player].edge, cell)
    return weights.corpse_depth * inches + weights.corpse_flank * from_the_middle(world, cell)


@kernel
def terrain_in_zone(world: World, edge: int) -> int:
    board, cells = world.board, 0
    for piece in range(board.terrain_count):
        cell = widen(board.terrain[Edge.SOUTH.value][piece])
        cells += depth(board, edge, cell) <= world.rules.deployment_depth
    return cells


@functools.cache
def blank_outlook(players: int, models: int, cells: int) -> Records:
    outlook = np.zeros(1, dtype_of(Outlook, players=players, models=models, cells=cells))
    outlook["stages"], outlook["doom"] = load_weights(), doom_table()
    return outlook


class Tactician(Script):
    """Plays the Missions one action ahead, weighing each gain against the enemy's replies."""

    game_type = Coven
    loop = staticmethod(script_loop(appraise))

    def settings(self, game: Coven) -> Records:
        return clone(blank_outlook(game.players, game.layout.models.count, game.layout.cells.count))
