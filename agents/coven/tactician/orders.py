"""Which Order to give. Each is judged by what it does, so that any Designation's will do."""

from coven_rl.agents.coven.tactician.outlook import Outlook, can_charge, odds, to_doom
from coven_rl.agents.coven.tactician.targets import harm, pressure
from coven_rl.envs.core.agenda import next_player
from coven_rl.envs.core.dice import mean
from coven_rl.envs.core.jit import kernel
from coven_rl.envs.core.records import NONE
from coven_rl.envs.core.world import World
from coven_rl.envs.coven.attacks import to_injure
from coven_rl.envs.coven.forecast import chance, share_suffered
from coven_rl.envs.coven.missions import in_play, relic_is_loose, scores
from coven_rl.envs.coven.models import is_enemy, is_friend
from coven_rl.envs.coven.orders import order_of
from coven_rl.envs.coven.state import CORPSES, RELIC, RITUAL, Battle, Model


@kernel
def order_worth(battle: Battle, world: World, outlook: Outlook, index: int) -> float:
    order, worth = world.rules.doctrines[battle.player].orders[index], 0.0
    if order.attack_dice:
        worth += order.attack_dice * fury_worth(battle, world, outlook)
    if order.ignore_on:
        worth += faith_worth(battle, world, outlook)
    if mean(order.smite_dice) > 0:
        worth += smite_worth(battle, world, outlook, mean(order.smite_dice))
    if mean(order.move) > 0:
        worth += zeal_worth(battle, world, outlook)
    return worth


@kernel
def fury_worth(battle: Battle, world: World, outlook: Outlook) -> float:
    weights = outlook.weights
    attackers, _ = count_attackers(battle, world)
    worth = weights.fury + weights.fury_attacker * attackers
    return worth + weights.fury_into_faith * enemy_has_faith(battle)


@kernel
def faith_worth(battle: Battle, world: World, outlook: Outlook) -> float:
    weights, rival = outlook.weights, next_player(battle, battle.player)
    worth = weights.faith + weights.faith_carrier * has_relic(battle, battle.player)
    for model in battle.models:
        if is_friend(battle.player, model):
            doom = odds(outlook, pressure(battle, world, model, NONE), to_doom(model))
            worth += weights.faith_peril * doom * outlook.standings[model.index].worth
    if battle.sides[rival].order != NONE:
        order = order_of(battle, world.rules, rival)
        worth += weights.faith_answer * (order.attack_dice > 0 or mean(order.smite_dice) > 0)
    return worth


@kernel
def smite_worth(battle: Battle, world: World, outlook: Outlook, dice: float) -> float:
    rules, weights, best = world.rules, outlook.weights, 0.0
    for enemy in battle.models:
        if is_enemy(battle, battle.player, enemy):
            hits = dice * chance(rules, to_injure(rules, enemy, False, 0))
            best = max(best, harm(outlook, enemy, hits * share_suffered(battle, rules, enemy), 0.0))
    worth = weights.smite + weights.smite_harm * best + weights.smite_relic * in_play(battle, RELIC)
    worth += weights.smite_carrier * has_relic(battle, next_player(battle, battle.player))
    return worth + weights.smite_into_faith * enemy_has_faith(battle)


@kernel
def zeal_worth(battle: Battle, world: World, outlook: Outlook) -> float:
    rules, weights, player = world.rules, outlook.weights, battle.player
    _, stranded = count_attackers(battle, world)
    worth = weights.zeal_stranded * stranded
    worth += weights.zeal_corpses * scores(battle, rules, player, CORPSES)
    worth += weights.zeal_altars * scores(battle, rules, player, RITUAL)
    if relic_is_loose(battle):
        worth += weights.zeal_loose_relic
    elif in_play(battle, RELIC):
        worth += weights.zeal_own_relic if has_relic(battle, player) else weights.zeal_lost_relic
    return worth


@kernel
def count_attackers(battle: Battle, world: World) -> tuple[int, int]:
    """How many of the deciding side's models are likely to find a target, and how many not."""
    attackers = stranded = 0
    for model in battle.models:
        if is_friend(battle.player, model):
            armed = model.ranged != NONE or has_enemy_in_reach(battle, world, model)
            attackers, stranded = attackers + armed, stranded + (not armed)
    return attackers, stranded


@kernel
def has_enemy_in_reach(battle: Battle, world: World, model: Model) -> bool:
    for enemy in battle.models:
        if is_enemy(battle, model.owner, enemy) and can_charge(world, model.cell, enemy.cell):
            return True
    return False


@kernel
def enemy_has_faith(battle: Battle) -> bool:
    return battle.sides[next_player(battle, battle.player)].ignore_on > 0


@kernel
def has_relic(battle: Battle, player: int) -> bool:
    return battle.relic.carrier != NONE and battle.models[battle.relic.carrier].owner == player
