"""Spending Momentum on an Attack's dice. No die is rerolled twice."""

from coven_rl.envs.core.agenda import then
from coven_rl.envs.core.dice import call_for, roll
from coven_rl.envs.core.jit import kernel, widen
from coven_rl.envs.core.records import NONE
from coven_rl.envs.core.world import World
from coven_rl.envs.crucible.momentum import can_spend, spend
from coven_rl.envs.crucible.sheet import MOST_KINDS
from coven_rl.envs.crucible.state import (
    FIRST_REROLL,
    PASS,
    REROLL_ONES,
    Attack,
    Battle,
    Die,
    Purpose,
    Rules,
    Step,
)
from coven_rl.envs.crucible.units import offer_option


@kernel
def offer_rerolls(battle: Battle, rules: Rules) -> None:
    attack = battle.attack
    if can_spend(battle, rules.reroll_ones_cost) and not attack.ones_rerolled and ones(attack):
        offer_option(battle, REROLL_ONES)
    for kind in range(MOST_KINDS if can_spend(battle, rules.reroll_cost) else 0):
        if worst_die(battle, rules, kind) != NONE:
            offer_option(battle, FIRST_REROLL + kind)
    offer_option(battle, PASS)


@kernel
def is_a_one(die: Die) -> bool:
    return die.face == 1 and not die.rerolled


@kernel
def ones(attack: Attack) -> int:
    count = 0
    for index in range(attack.count):
        count += is_a_one(attack.dice[index])
    return count


@kernel
def worst_die(battle: Battle, rules: Rules, kind: int) -> int:
    """Of one kind of model: the miss that needs least, or else a hit that is no Crit, or NONE.

    A 1 is the last of equal misses, which leaves it for the reroll of all 1s.
    """
    attack, unit = battle.attack, battle.units[battle.attack.unit]
    worst, lowest = NONE, (True, rules.die, True)
    for index in range(attack.count):
        die = attack.dice[index]
        needed = widen(attack.needs[die.model])
        rank = (bool(die.face >= needed), needed, is_a_one(die))
        open_to_it = unit.models[die.model].kind == kind and not die.rerolled
        if open_to_it and die.face < rules.crit and (worst == NONE or rank < lowest):
            worst, lowest = index, rank
    return worst


@kernel
def reroll(battle: Battle, world: World, option: int) -> None:
    attack, rules = battle.attack, world.rules
    if option == REROLL_ONES:
        spend(battle, world, rules.reroll_ones_cost)
        attack.ones_rerolled = True
        call_for(world.dice, world.log, ones(attack), rules.die, Purpose.REROLL)
        for index in range(attack.count):
            if is_a_one(attack.dice[index]):
                roll_again(world, attack.dice[index])
    else:
        spend(battle, world, rules.reroll_cost)
        call_for(world.dice, world.log, 1, rules.die, Purpose.REROLL)
        roll_again(world, attack.dice[worst_die(battle, rules, option - FIRST_REROLL)])
    then(battle, Step.REROLL, battle.player, attack.unit, NONE)


@kernel
def roll_again(world: World, die: Die) -> None:
    die.face, die.rerolled = roll(world.dice, world.log, world.rules.die), True
