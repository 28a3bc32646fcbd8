"""The action with the best immediate expected gain, counted in Injuries."""

import numpy as np
from numpy.typing import NDArray

from coven_rl.agents.script import Script
from coven_rl.envs.core.agenda import chosen_cell
from coven_rl.envs.core.dice import mean
from coven_rl.envs.core.jit import kernel, widen
from coven_rl.envs.core.loops import Records, script_loop
from coven_rl.envs.core.records import NONE, blank, dtype_of
from coven_rl.envs.core.world import World
from coven_rl.envs.coven.agenda import chosen_model, chosen_option, subject
from coven_rl.envs.coven.features import BY_A_CORPSE, BY_THE_RELIC, EIGHTHS
from coven_rl.envs.coven.forecast import (
    attack_on_offer,
    backlash,
    best_injuries_now,
    chance,
    hp_left,
    injuries_now,
    open_hand_risk,
)
from coven_rl.envs.coven.game import Coven
from coven_rl.envs.coven.missions import can_steal, mission, scores
from coven_rl.envs.coven.models import is_enemy, is_friend, weapon_in
from coven_rl.envs.coven.observe_cells import offers_cells, stand_in
from coven_rl.envs.coven.prospects import Prospects, chart
from coven_rl.envs.coven.state import (
    CORPSES,
    FIRST_ORDER,
    FIRST_WEAPON,
    PICK_UP,
    RELIC,
    STEAL,
    TELEPORT,
    Battle,
    Model,
    Step,
)

VP = 4.0  # in Injuries
TYPICAL_HIT = 0.5
# When nothing is to be gained at once, these draw a model towards where something will be.
INCH_FROM_AN_OBJECTIVE = 0.15
INCH_FROM_AN_ENEMY = 0.05
INJURY_RISKED = 0.05
NEAR_THE_LEADER = 0.05
BETTER_THAN_PASSING = 0.01


@kernel
def appraise(
    battle: Battle, world: World, prospects: Prospects, gains: NDArray[np.float64]
) -> None:
    if offers_cells(battle):
        chart(battle, world, stand_in(battle), prospects)
    for choice in range(battle.legal_count):
        action = widen(battle.legal[choice])
        cell, model = chosen_cell(battle, world, action), chosen_model(battle, action)
        if cell != NONE:
            gains[choice] = cell_gain(battle, world, prospects, cell)
        elif model != NONE:
            gains[choice] = model_gain(battle, world, battle.models[model])
        else:
            gains[choice] = option_gain(battle, world, chosen_option(battle, action))


@kernel
def search_gain(battle: Battle, world: World, player: int) -> float:
    if not scores(battle, world.rules, player, CORPSES):
        return 0.0
    corpses = mission(battle, world.rules, CORPSES)
    return VP * mean(corpses.vp) * chance(world.rules, corpses.search_on)


@kernel
def relic_gain(battle: Battle, world: World, player: int) -> float:
    if not scores(battle, world.rules, player, RELIC):
        return BETTER_THAN_PASSING
    return VP * mean(mission(battle, world.rules, RELIC).vp)


@kernel
def cell_gain(battle: Battle, world: World, prospects: Prospects, cell: int) -> float:
    """What standing there brings a model; so the opposite, when it is an enemy being moved."""
    model, step = stand_in(battle), battle.task.step
    if step == Step.INTERACT:
        return search_gain(battle, world, model.owner)
    gain = (prospects.attack[cell] - INJURY_RISKED * prospects.threat[cell]) / EIGHTHS
    if prospects.in_reach[cell] == BY_THE_RELIC:
        gain += relic_gain(battle, world, model.owner)
    elif prospects.in_reach[cell] == BY_A_CORPSE:
        gain += search_gain(battle, world, model.owner)
    gain += VP * prospects.altar_gain[cell] + NEAR_THE_LEADER * prospects.aura[cell]
    gain -= INCH_FROM_AN_OBJECTIVE * to_objective(prospects, cell)
    gain -= INCH_FROM_AN_ENEMY * prospects.to_enemy[cell]
    if step in (Step.MOVE, Step.ZEAL_MOVE) and cell == model.cell:
        gain += open_hand_risk(battle, world, model)
    return gain if model.owner == battle.player else -gain


@kernel
def to_objective(prospects: Prospects, cell: int) -> int:
    return widen(min(prospects.to_corpse[cell], prospects.to_altar[cell], prospects.to_relic[cell]))


@kernel
def model_gain(battle: Battle, world: World, chosen: Model) -> float:
    if battle.task.step == Step.ACTIVATE:
        return best_attack(battle, world, chosen)
    injuries, target = attack_on_offer(battle, world, chosen)
    victim = battle.models[target]
    gain = min(injuries, hp_left(victim)) + BETTER_THAN_PASSING
    if battle.task.step == Step.TARGET and can_steal(battle, world, subject(battle), victim):
        gain += min(injuries, 1.0) * relic_gain(battle, world, battle.player)
    return -gain if victim.owner == battle.player and battle.task.step == Step.SMITE else gain


@kernel
def best_attack(battle: Battle, world: World, attacker: Model) -> float:
    best = 0.0
    for target in battle.models:
        if is_enemy(battle, attacker.owner, target):
            best = max(
                best, min(best_injuries_now(battle, world, attacker, target), hp_left(target))
            )
    return best


@kernel
def option_gain(battle: Battle, world: World, option: int) -> float:
    if battle.task.step == Step.WEAPON:
        attacker, slot = subject(battle), option - FIRST_WEAPON
        dealt = injuries_now(battle, world, attacker, slot, battle.models[battle.task.value])
        return dealt - backlash(
            battle, world.rules, attacker, weapon_in(world.rules, attacker, slot)
        )
    if battle.task.step == Step.ORDER:
        return order_gain(battle, world, option - FIRST_ORDER)
    if option in (PICK_UP, STEAL):
        return relic_gain(battle, world, battle.player)
    return -BETTER_THAN_PASSING if option == TELEPORT else 0.0


@kernel
def order_gain(battle: Battle, world: World, index: int) -> float:
    """The Injuries that an Order adds or saves, if everyone attacks from where they stand."""
    order = world.rules.doctrines[battle.player].orders[index]
    gain = TYPICAL_HIT * mean(order.smite_dice)
    for model in battle.models:
        if is_friend(battle.player, model) and best_attack(battle, world, model):
            gain += TYPICAL_HIT * order.attack_dice
        elif is_enemy(battle, battle.player, model) and order.ignore_on:
            gain += chance(world.rules, order.ignore_on) * best_attack(battle, world, model)
    return gain


class Greedy(Script):
    game_type = Coven
    loop = staticmethod(script_loop(appraise))

    def settings(self, game: Coven) -> Records:
        return blank(1, dtype_of(Prospects, cells=game.layout.cells.count))
