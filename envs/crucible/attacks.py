"""The Attack action: its target, Scour, the roll to hit, and its damage."""

from coven_rl.envs.core.agenda import then
from coven_rl.envs.core.dice import call_for, roll
from coven_rl.envs.core.jit import kernel, widen
from coven_rl.envs.core.records import NONE
from coven_rl.envs.core.world import World, note
from coven_rl.envs.crucible.aiming import NO_PART, aim, can_attack, damage_of, weapon_of
from coven_rl.envs.crucible.momentum import can_spend, gain, spend
from coven_rl.envs.crucible.state import (
    PASS,
    SCOUR,
    Battle,
    Die,
    Happened,
    Purpose,
    Rules,
    Step,
    Unit,
)
from coven_rl.envs.crucible.units import (
    cell_of,
    ct_left,
    is_enemy,
    is_engaged,
    leader,
    offer_option,
    offer_unit,
    profile_of,
    standing,
    token_of,
)


@kernel
def offer_targets(battle: Battle, world: World, unit: Unit) -> None:
    """An engaged unit fights, and any other shoots."""
    melee = is_engaged(battle, world.board, world.rules, unit)
    if unit.held_back and not melee:
        return
    for target in battle.units:
        if is_enemy(unit.owner, target) and can_attack(world, unit, target, melee):
            offer_unit(battle, target)


@kernel
def declare(battle: Battle, world: World, unit: Unit, target: Unit) -> None:
    take_aim(battle, world, unit, target)
    kind = Happened.FIGHT if battle.attack.melee else Happened.SHOOT
    note(world.log, kind, token_of(unit, leader(unit)), token_of(target, leader(target)))
    for step in (Step.SCOUR, Step.ROLL_TO_HIT, Step.REROLL, Step.DAMAGE):
        then(battle, step, unit.owner, unit.index, NONE)


@kernel
def take_aim(battle: Battle, world: World, unit: Unit, target: Unit) -> None:
    attack = battle.attack
    attack.unit, attack.target, attack.count = unit.index, target.index, 0
    attack.melee = is_engaged(battle, world.board, world.rules, unit)
    attack.scouring = attack.ones_rerolled = False
    for model in range(len(attack.needs)):
        attack.needs[model] = NO_PART
    for model in standing(unit):
        attack.needs[model] = aim(battle, world, unit, model, target, attack.melee)


@kernel
def scourer(battle: Battle, rules: Rules) -> int:
    """The attacking model that has Scour, or NONE."""
    unit = battle.units[battle.attack.unit]
    for model in standing(unit):
        if battle.attack.needs[model] and profile_of(rules, unit, model).scour:
            return model
    return NONE


@kernel
def offer_scour(battle: Battle, rules: Rules) -> None:
    if can_spend(battle, rules.scour_cost) and scourer(battle, rules) != NONE:
        offer_option(battle, SCOUR)
        offer_option(battle, PASS)


@kernel
def scour(battle: Battle, world: World) -> None:
    spend(battle, world, world.rules.scour_cost)
    battle.attack.scouring = True


@kernel
def gather_dice(battle: Battle, rules: Rules) -> None:
    attack, unit = battle.attack, battle.units[battle.attack.unit]
    attack.count = 0
    for model in standing(unit):
        count = weapon_of(profile_of(rules, unit, model), attack.melee).attacks
        if attack.scouring and model == scourer(battle, rules):
            count += rules.scour_dice
        for _ in range(count if attack.needs[model] else 0):
            die = attack.dice[attack.count]
            die.model, die.rerolled = model, False
            attack.count += 1


@kernel
def roll_to_hit(battle: Battle, world: World) -> None:
    gather_dice(battle, world.rules)
    call_for(world.dice, world.log, battle.attack.count, world.rules.die, Purpose.ATTACK)
    for index in range(battle.attack.count):
        battle.attack.dice[index].face = roll(world.dice, world.log, world.rules.die)


@kernel
def damage_from(battle: Battle, rules: Rules, die: Die, face: int) -> int:
    """Of a die of the Attack, if it showed this face."""
    attack, model = battle.attack, widen(die.model)
    weapon = weapon_of(profile_of(rules, battle.units[attack.unit], model), attack.melee)
    return damage_of(rules, weapon, widen(attack.needs[model]), face)


@kernel
def deal_damage(battle: Battle, world: World) -> None:
    """Hits land one by one, as they were rolled. What is left over from a model is lost."""
    attack, rules = battle.attack, world.rules
    unit, target = battle.units[attack.unit], battle.units[attack.target]
    kills, taken = 0, 0
    for index in range(attack.count):
        die = attack.dice[index]
        if target.placed:
            left = ct_left(rules, target, target.fallen)
            taken += min(damage_from(battle, rules, die, widen(die.face)), left - taken)
            if taken == left:
                wound(battle, world, target, taken)
                kills, taken = kills + 1, 0
        if die.face >= rules.crit:
            score_crit(battle, world, unit, widen(die.model), target)
    if taken:
        wound(battle, world, target, taken)
    gain(battle, world, unit.owner, kills * rules.kill_momentum)


@kernel
def wound(battle: Battle, world: World, target: Unit, damage: int) -> None:
    model = target.fallen
    note(world.log, Happened.DAMAGE, token_of(target, model), damage)
    battle.sides[battle.player].damage += damage
    target.damage += damage
    if ct_left(world.rules, target, model) == 0:
        note(world.log, Happened.SLAIN, token_of(target, model), cell_of(target, model))
        battle.occupied[cell_of(target, model)] = False
        battle.sides[target.owner].slain += 1
        target.fallen, target.damage = model + 1, 0
    if target.fallen == target.headcount:
        target.placed = target.ready = target.maddened = False


@kernel
def score_crit(battle: Battle, world: World, unit: Unit, model: int, target: Unit) -> None:
    if profile_of(world.rules, unit, model).madness and target.placed and not target.maddened:
        target.maddened = True
        note(world.log, Happened.MADNESS, token_of(target, leader(target)), NONE)
    if battle.activation.unit != NONE:
        battle.activation.crits += 1
        if battle.activation.crits == world.rules.crits_for_momentum:
            gain(battle, world, unit.owner, world.rules.crit_momentum)
