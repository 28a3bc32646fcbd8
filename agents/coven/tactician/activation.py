"""Which unit to activate: those with something to lose by waiting go first."""

from coven_rl.agents.coven.tactician.outlook import Outlook, can_charge, can_reach, odds, to_doom
from coven_rl.agents.coven.tactician.survey import best_attacks
from coven_rl.agents.coven.tactician.targets import pressure
from coven_rl.envs.core.dice import mean
from coven_rl.envs.core.jit import kernel, widen
from coven_rl.envs.core.records import NONE
from coven_rl.envs.core.world import World
from coven_rl.envs.coven.attacks import to_injure
from coven_rl.envs.coven.forecast import path_to_relic
from coven_rl.envs.coven.missions import relic_is_loose
from coven_rl.envs.coven.models import is_enemy, is_engaged
from coven_rl.envs.coven.state import Battle, Model


@kernel
def urgency(battle: Battle, world: World, outlook: Outlook, model: Model) -> float:
    weights, standing = outlook.weights, outlook.standings[model.index]
    worth = weights.first_worth * standing.life + weights.first_holder * standing.holding
    worth += weights.first_orator * (mean(model.traits.push) > 0)
    if to_doom(model):
        doom = odds(outlook, pressure(battle, world, model, NONE), to_doom(model))
        worth += weights.first_threatened * doom
    else:
        worth += weights.first_doomed
    worth += weights.first_engaged * is_engaged(battle, world, model)
    worth += urge_to_search(battle, world, outlook, model)
    worth += urge_to_attack(battle, world, outlook, model)
    return worth + urge_for_the_relic(battle, world, outlook, model)


@kernel
def urge_to_attack(battle: Battle, world: World, outlook: Outlook, model: Model) -> float:
    weights, in_reach = outlook.weights, False
    best_blow = best_catch = best_shot = 0.0
    for enemy in battle.models:
        if is_enemy(battle, model.owner, enemy) and to_doom(enemy):
            needed = to_injure(world.rules, enemy, False, 0)
            blow, shot = best_attacks(battle, world, outlook, model, enemy, needed, 0.0)
            best_shot = max(best_shot, shot)
            if can_charge(world, model.cell, enemy.cell):
                best_blow, in_reach = max(best_blow, blow), True
                best_catch = max(best_catch, blow * enemy.ready)
    urge = weights.first_to_strike * best_blow + weights.first_to_shoot * best_shot
    return urge + weights.first_to_catch * best_catch + weights.first_in_reach * in_reach


@kernel
def urge_to_search(battle: Battle, world: World, outlook: Outlook, model: Model) -> float:
    in_reach = contested = False
    for corpse in range(battle.corpse_count):
        cell = widen(battle.corpses[corpse])
        if can_reach(world, cell, model.cell, world.rules.interact_range):
            in_reach = True
            contested |= enemy_could_reach(battle, world, model.owner, cell)
    return outlook.weights.first_to_search * in_reach + outlook.weights.first_to_contest * contested


@kernel
def urge_for_the_relic(battle: Battle, world: World, outlook: Outlook, model: Model) -> float:
    weights, rules = outlook.weights, world.rules
    if relic_is_loose(battle):
        inches = path_to_relic(battle, world, model.cell) - rules.interact_range
        return weights.first_to_pick_up if inches <= rules.move else 0.0
    if battle.relic.carrier == NONE:
        return 0.0
    carrier = battle.models[battle.relic.carrier]
    if carrier.index == model.index:
        hunted = enemy_could_reach(battle, world, model.owner, model.cell)
        return weights.first_carrier + weights.first_hunted_carrier * hunted
    in_reach = is_enemy(battle, model.owner, carrier) and can_charge(
        world, model.cell, carrier.cell
    )
    return weights.first_to_steal if in_reach else 0.0


@kernel
def enemy_could_reach(battle: Battle, world: World, player: int, cell: int) -> bool:
    for enemy in battle.models:
        if enemy.ready and is_enemy(battle, player, enemy) and can_charge(world, cell, enemy.cell):
            return True
    return False
