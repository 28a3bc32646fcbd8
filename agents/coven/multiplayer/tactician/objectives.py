"""What the objectives are worth to one model, counting the friends who could still join it."""

from coven_rl.agents.coven.multiplayer.tactician.plan import Plan, has_a_future
from coven_rl.envs.core.board import UNREACHABLE
from coven_rl.envs.core.jit import kernel
from coven_rl.envs.core.records import NONE
from coven_rl.envs.core.world import World
from coven_rl.envs.coven.models import is_doomed, on_board
from coven_rl.envs.coven.multiplayer.models import is_at
from coven_rl.envs.coven.multiplayer.prospects import helpers_for, inches_to, shortfall
from coven_rl.envs.coven.multiplayer.state import OBJECTIVES, Battle
from coven_rl.envs.coven.state import Model, Step
from coven_rl.envs.multiplayer.roll_call import holder_with
from coven_rl.envs.multiplayer.scoring import objective_vp_if, scorings_left


@kernel
def change_worth(
    battle: Battle, world: World, plan: Plan, player: int, index: int, old: int, new: int
) -> float:
    """To a player, of an objective passing from one holder to another."""
    war, rules, worth = battle.war, world.rules.war, 0.0
    if new == player and old != player:
        worth += plan.weights.objective
        worth += objective_vp_if(war, rules, player, index, new)
        worth -= objective_vp_if(war, rules, player, index, old)
    if old != NONE and old != player and old != new and scorings_left(war, rules, old):
        lost = objective_vp_if(war, rules, old, index, old)
        worth += plan.weights.denial * (lost - objective_vp_if(war, rules, old, index, new))
    return worth


@kernel
def weigh_objectives(battle: Battle, world: World, plan: Plan, model: Model) -> None:
    weights, player = plan.weights, model.owner
    lives_on = has_a_future(battle, world) and not is_doomed(model)
    pushes = 1 if model.summary.pushes and battle.task.step == Step.MOVE else 0
    for index in range(OBJECTIVES):
        objective = battle.war.objectives[index]
        present = 1 if on_board(model) and is_at(world, model.cell, index) else 0
        needed = shortfall(objective, player) + present
        old = holder_with(objective, player, -present)
        new = holder_with(objective, player, 1 - present)
        worth = change_worth(battle, world, plan, player, index, old, new)
        if 1 < needed <= 1 + pushes + helpers_for(battle, world, model, index):
            whole = change_worth(battle, world, plan, player, index, old, player)
            worth = max(worth, weights.joining * whole / (needed - pushes))
        plan.holding[index] = worth + weights.presence * lives_on
        plan.nearing[index] = weights.prospect / (1 + abs(weights.contest) * abs(needed - 1))


@kernel
def prospects_from(world: World, plan: Plan, cell: int) -> float:
    """Of the objectives, for a model's next Move."""
    weights, best, second, nearest = plan.weights, 0.0, 0.0, UNREACHABLE
    for index in range(OBJECTIVES):
        inches = inches_to(world, index, cell)
        beyond = max(inches - world.rules.move, 0)
        worth = plan.nearing[index] / (1 + abs(weights.prospect_inch) * beyond + (beyond > 0) / 2)
        best, second = max(best, worth), max(second, min(best, worth))
        nearest = min(nearest, inches)
    return best + weights.second_prospect * second - weights.central * nearest


@kernel
def push_worth(battle: Battle, world: World, plan: Plan, enemy: Model) -> float:
    """Of pushing an enemy off whatever objective it is at."""
    worth = plan.weights.push
    for index in range(OBJECTIVES):
        if is_at(world, enemy.cell, index):
            objective = battle.war.objectives[index]
            new = holder_with(objective, enemy.owner, -1)
            worth += change_worth(battle, world, plan, battle.player, index, objective.holder, new)
            worth += plan.weights.presence
    return worth
