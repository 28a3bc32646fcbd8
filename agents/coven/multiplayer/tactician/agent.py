"""The tactician: which judgement each kind of decision calls for."""

import math

import numpy as np
from numpy.typing import NDArray

from coven_rl.agents.coven.multiplayer.tactician.fighting import (
    chart_attacks,
    danger_at,
    harm,
    hurt,
)
from coven_rl.agents.coven.multiplayer.tactician.objectives import (
    prospects_from,
    push_worth,
    weigh_objectives,
)
from coven_rl.agents.coven.multiplayer.tactician.plan import Plan, blank_plan, has_a_future, stage
from coven_rl.agents.script import Script
from coven_rl.envs.core.dice import mean
from coven_rl.envs.core.jit import kernel, widen
from coven_rl.envs.core.loops import Records, script_loop
from coven_rl.envs.core.records import NONE, clone
from coven_rl.envs.core.world import World
from coven_rl.envs.coven.agenda import chosen_model, chosen_option, subject
from coven_rl.envs.coven.features import HORIZON
from coven_rl.envs.coven.forecast import (
    attack_on_offer,
    backlash,
    chance,
    injuries_now,
    open_hand_risk,
)
from coven_rl.envs.coven.models import is_doomed, is_friend, on_board, weapon_in
from coven_rl.envs.coven.multiplayer.game import CovenMultiplayer
from coven_rl.envs.coven.multiplayer.models import is_at
from coven_rl.envs.coven.multiplayer.observe import best_attack
from coven_rl.envs.coven.multiplayer.prospects import chart_reach, inches_to
from coven_rl.envs.coven.multiplayer.state import OBJECTIVES, Battle
from coven_rl.envs.coven.observe_cells import offers_cells
from coven_rl.envs.coven.prospects import chart_models
from coven_rl.envs.coven.state import FIRST_ORDER, FIRST_WEAPON, TELEPORT, Model, Step
from coven_rl.envs.multiplayer import choices
from coven_rl.envs.multiplayer.observe import middle_of
from coven_rl.envs.multiplayer.scoring import standing
from coven_rl.envs.multiplayer.state import FIRST_ZONE, RESERVE
from coven_rl.envs.multiplayer.state import Step as WarStep

TIE_BREAK = 0.01


@kernel
def appraise(battle: Battle, world: World, plan: Plan, values: NDArray[np.float64]) -> None:
    if offers_cells(battle):
        chart_reach(world, plan.prospects)
        chart_models(battle, world, subject(battle), plan.prospects)
        chart_attacks(battle, world, plan, subject(battle))
        weigh_objectives(battle, world, plan, subject(battle))
    for choice in range(battle.legal_count):
        action = widen(battle.legal[choice])
        model = chosen_model(battle, action)
        if action < len(battle.occupied):
            values[choice] = place_worth(battle, world, plan, action)
        elif model != NONE:
            values[choice] = model_worth(battle, world, plan, battle.models[model])
        elif choices.chosen_option(world.rules.war, action) == NONE:
            values[choice] = option_worth(battle, world, plan, chosen_option(battle, action))
        else:
            values[choice] = format_option_worth(battle, world, plan, action)


@kernel
def place_worth(battle: Battle, world: World, plan: Plan, cell: int) -> float:
    """To the model; so the opposite, when it is an enemy being moved."""
    model, step, weights, seen = subject(battle), battle.task.step, plan.weights, plan.prospects
    moves_first = step == WarStep.PLACE or step == Step.ZEAL_MOVE  # before it attacks or scores
    worth = weights.aura * seen.aura[cell] - danger_at(battle, world, plan, model, cell)
    if moves_first or (has_a_future(battle, world) and not is_doomed(model)):
        worth += prospects_from(world, plan, cell)
        worth -= weights.near_enemy * seen.to_enemy[cell] * (model.ranged == NONE)
    if not moves_first:
        worth += plan.attack[cell]
        if seen.objective[cell]:
            worth += plan.holding[seen.objective[cell] - 1]
    if (step == Step.MOVE or step == Step.ZEAL_MOVE) and cell == model.cell:
        worth += hurt(battle, world, plan, model, open_hand_risk(battle, world, model))
    return worth if model.owner == battle.player else -worth


@kernel
def model_worth(battle: Battle, world: World, plan: Plan, chosen: Model) -> float:
    step = battle.task.step
    if step == WarStep.DEPLOY or step == WarStep.ACTIVATE:
        return urgency(battle, world, plan, chosen)
    if step == Step.INTERACT:
        return push_worth(battle, world, plan, chosen)
    injuries, index = attack_on_offer(battle, world, chosen)
    target = battle.models[index]
    worth = harm(battle, world, plan, battle.player, target, injuries) + TIE_BREAK
    return -worth if step == Step.SMITE and target.owner == battle.player else worth


@kernel
def urgency(battle: Battle, world: World, plan: Plan, model: Model) -> float:
    weights = plan.weights
    worth = weights.first_leader * model.traits.leader + weights.first_melee * (
        model.ranged == NONE
    )
    if not on_board(model):
        return worth + weights.first_reserve
    for index in range(OBJECTIVES):
        worth += weights.first_at_objective * is_at(world, model.cell, index)
    return worth + weights.first_attack * best_attack(battle, world, model)[0]


@kernel
def option_worth(battle: Battle, world: World, plan: Plan, option: int) -> float:
    model = subject(battle)
    if battle.task.step == Step.ORDER:
        return order_worth(battle, world, plan, option - FIRST_ORDER)
    if battle.task.step == Step.WEAPON:
        slot, target = option - FIRST_WEAPON, battle.models[battle.task.value]
        injuries = injuries_now(battle, world, model, slot, target)
        own = backlash(battle, world.rules, model, weapon_in(world.rules, model, slot))
        worth = harm(battle, world, plan, battle.player, target, injuries) + TIE_BREAK * injuries
        return worth - hurt(battle, world, plan, model, own)
    return teleport_worth(battle, world, plan, model) if option == TELEPORT else 0.0


@kernel
def teleport_worth(battle: Battle, world: World, plan: Plan, model: Model) -> float:
    """Of trying for the best objective, rather than staying."""
    weigh_objectives(battle, world, plan, model)
    best = here = 0.0
    for index in range(OBJECTIVES):
        best = max(best, plan.holding[index])
        here += plan.holding[index] * is_at(world, model.cell, index)
    steered = chance(world.rules, widen(model.traits.teleport_on))
    return steered * best - (1 - steered) * plan.weights.teleport_miss - here


@kernel
def order_worth(battle: Battle, world: World, plan: Plan, index: int) -> float:
    order = world.rules.doctrines[battle.player].orders[index]
    weights, now = plan.weights, stage(battle)
    each = weights.fury[now] * (order.attack_dice > 0) + weights.faith[now] * (order.ignore_on > 0)
    each += weights.zeal[now] * (mean(order.move) > 0)
    worth: float = weights.smite[now] * (mean(order.smite_dice) > 0)
    for model in battle.models:
        worth += each * is_friend(battle.player, model)
    return worth


@kernel
def format_option_worth(battle: Battle, world: World, plan: Plan, action: int) -> float:
    """Whatever a player is named for is a favour, so it goes to whoever is farthest behind."""
    rules = world.rules.war
    option = choices.chosen_option(rules, action)
    if option == RESERVE:
        return -HORIZON
    if battle.task.step == WarStep.ZONE:
        return zone_worth(world, option - FIRST_ZONE)
    named = choices.chosen_player(battle, rules, action)
    if named == battle.player:
        return plan.weights.go_first[stage(battle)]
    return TIE_BREAK * (
        standing(battle.war, rules, battle.player) - standing(battle.war, rules, named)
    )


@kernel
def zone_worth(world: World, zone: int) -> float:
    """By the walk to the two nearest objectives, and else by the straight line."""
    board, (x, y) = world.board, middle_of(world.rules.war.zones[zone])
    cell, nearest, second = y // 2 * board.width + x // 2, math.inf, math.inf
    for index in range(OBJECTIVES):
        spot = world.rules.objectives[index]
        straight = math.hypot(spot.x - x, spot.y - y) / 2
        inches = straight if board.wall[cell] else float(inches_to(world, index, cell))
        nearest, second = min(nearest, inches), min(second, max(nearest, inches))
    return -(nearest + second)


class Tactician(Script):
    """Takes objectives with as few models as will do, and spreads wounds where they score most."""

    game_type = CovenMultiplayer
    loop = staticmethod(script_loop(appraise))

    def settings(self, game: CovenMultiplayer) -> Records:
        return clone(blank_plan(game.layout.cells.count))
