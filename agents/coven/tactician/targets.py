"""What Attacks and pushes are worth: the chance to doom counts, and overkill does not."""

from coven_rl.agents.coven.tactician.outlook import Outlook, can_charge, odds, to_doom
from coven_rl.agents.coven.tactician.worth import melee_dice, relic_worth
from coven_rl.envs.core.jit import kernel
from coven_rl.envs.core.records import NONE
from coven_rl.envs.core.world import World
from coven_rl.envs.coven.attacks import can_attack, roll_needed
from coven_rl.envs.coven.forecast import (
    backlash,
    chance,
    injuries_a_die,
    injuries_from_afar,
    mean_dice,
    share_suffered,
)
from coven_rl.envs.coven.models import is_enemy, weapon_in
from coven_rl.envs.coven.state import NO_GEAR, SLOTS, Battle, Model, Weapon

SPARE_INJURY = 1e-4  # worth next to nothing, but more than passing


@kernel
def pressure(battle: Battle, world: World, target: Model, without: int) -> float:
    """The mean Injuries, if all the enemies that have yet to activate turned on one model."""
    injuries = 0.0
    for enemy in battle.models:
        if enemy.ready and enemy.index != without and is_enemy(battle, target.owner, enemy):
            melee = enemy.melee if can_charge(world, target.cell, enemy.cell) else NONE
            blow, _ = injuries_from_afar(battle, world.rules, enemy, melee, target)
            shot, _ = injuries_from_afar(battle, world.rules, enemy, enemy.ranged, target)
            injuries += max(blow, shot)
    return injuries


@kernel
def harm(outlook: Outlook, target: Model, injuries: float, support: float) -> float:
    """What some mean Injuries cost the target's side, with `support` more that could follow."""
    weights, needed = outlook.weights, to_doom(target)
    if needed == 0:
        return SPARE_INJURY * injuries
    doom = odds(outlook, injuries, needed)
    finish = odds(outlook, injuries + support, needed) - max(doom, odds(outlook, support, needed))
    wound = (1 - doom) * min(injuries / needed, 1.0)
    share = doom + weights.wound * wound + weights.follow_up * finish
    cost = share * outlook.standings[target.index].worth
    if target.ready and target.injuries == 0:
        cost -= weights.provocation * target.traits.injured_dice * odds(outlook, injuries, 1)
    return cost


@kernel
def attack_worth(
    battle: Battle,
    world: World,
    outlook: Outlook,
    attacker: Model,
    weapon: Weapon,
    target: Model,
    needed: int,
    support: float,
) -> float:
    """Of an Attack whose dice injure on `needed`, with all that comes of it."""
    rules, weights = world.rules, outlook.weights
    dice = mean_dice(battle, rules, attacker, weapon)
    each = injuries_a_die(rules, attacker, weapon, needed) * share_suffered(battle, rules, target)
    worth = harm(outlook, target, dice * each, support)
    if weapon.crit_summons != NO_GEAR:
        worth += weights.summon * dice * chance(rules, rules.crit)
    if attacker.traits.backlash_on:
        suffered = backlash(battle, rules, attacker, weapon)
        worth -= weights.backlash * harm(outlook, attacker, suffered, 0.0)
    if battle.relic.carrier == target.index and not weapon.ranged:
        worth += odds(outlook, dice * each, 1) * theft_worth(
            battle, world, outlook, attacker, target
        )
    return worth


@kernel
def theft_worth(
    battle: Battle, world: World, outlook: Outlook, thief: Model, carrier: Model
) -> float:
    """A doomed thief cannot keep the Relic, but can make sure that the enemy does not."""
    worth = outlook.weights.theft * relic_worth(battle, world.rules)
    if to_doom(thief):
        return worth
    return worth * outlook.weights.doomed_theft if to_doom(carrier) else 0.0


@kernel
def weapon_worth(
    battle: Battle, world: World, outlook: Outlook, attacker: Model, slot: int, target: Model
) -> float:
    """From where the two stand."""
    weapon = weapon_in(world.rules, attacker, slot)
    needed = roll_needed(battle, world, attacker, target)
    support = pressure(battle, world, target, attacker.index)
    return attack_worth(battle, world, outlook, attacker, weapon, target, needed, support)


@kernel
def target_worth(
    battle: Battle, world: World, outlook: Outlook, attacker: Model, target: Model
) -> float:
    """With the best weapon; less than nothing if every Attack would do more harm than good."""
    best = -SPARE_INJURY
    for slot in range(SLOTS):
        weapon = weapon_in(world.rules, attacker, slot)
        if weapon.usable and can_attack(battle, world, attacker, target, weapon.ranged):
            best = max(best, weapon_worth(battle, world, outlook, attacker, slot, target))
    return best


@kernel
def push_worth(battle: Battle, world: World, outlook: Outlook, enemy: Model) -> float:
    """An enemy that has yet to activate can walk back to its Altar."""
    weights = outlook.weights
    if enemy.ready:
        worth = weights.push + weights.push_melee_die * melee_dice(world.rules, enemy)
    else:
        worth = weights.push + weights.push_holder * outlook.standings[enemy.index].holding
    if battle.relic.carrier == enemy.index:
        worth += weights.push_carrier * relic_worth(battle, world.rules)
    return worth


@kernel
def grip_worth(battle: Battle, world: World, outlook: Outlook, model: Model, enemy: Model) -> float:
    """Of standing beside an enemy with Open Hand."""
    if model.reaction == NONE or not (enemy.ready or battle.turn < world.rules.turns):
        return 0.0
    injuries, _ = injuries_from_afar(battle, world.rules, model, model.reaction, enemy)
    return outlook.weights.open_hand * harm(outlook, enemy, injuries, 0.0)
