"""The exact odds of an attack, before any Gift that re-rolls or reacts."""

import functools
import itertools
import math
from collections import Counter
from fractions import Fraction

from coven_rl.envs.unseen.arena.attacks import Attack, guard_of
from coven_rl.envs.unseen.arena.pieces import Arena
from coven_rl.envs.unseen.dice import FAITH, GUIDANCE, LIGHT, STRIKE, Die


def faces(die: Die) -> range:
    return range(1, die.sides + 1)


@functools.cache
def at_least(die: Die, needed: int) -> Fraction:
    return Fraction(sum(face >= needed for face in faces(die)), die.sides)


def trust_chance(needed: int, boost: int = 0) -> Fraction:
    return at_least(GUIDANCE, needed - boost)


def hit_chance(attack: Attack) -> Fraction:
    misses = (1 - at_least(LIGHT, attack.light_needed(weapon)) for weapon in attack.weapons)
    return 1 - math.prod(misses, start=Fraction(1))


def success_chance(arena: Arena, attack: Attack) -> Fraction:
    """Of a hit whose Strength is enough for the guard, or for the wall or forge."""
    chance, missed = Fraction(0), Fraction(1)
    for weapon in attack.weapons:
        hits = at_least(LIGHT, attack.light_needed(weapon))
        strike, faith = (
            attack.strike_boost + weapon.item.strike,
            attack.faith_boost + weapon.item.faith,
        )
        chance += missed * hits * prevailing(arena, attack, strike, faith)
        missed *= 1 - hits
    return chance


def prevailing(arena: Arena, attack: Attack, strike_boost: int, faith_boost: int) -> Fraction:
    if attack.target is None:
        needed = arena.rules.sheet.structure_strength - faith_boost
        return reaching(attack.strike_dice, 0, needed)
    guard = guard_of(arena, attack.target, attack)
    lead = faith_boost - guard.faith_boost
    return guard_fails(attack.strike_dice, guard.strike_boost, strike_boost, lead)


@functools.cache
def strengths(strike_dice: int, lowered_by: int) -> Counter[int]:
    """In how many ways each comes up."""
    rolls = itertools.product(*[faces(STRIKE)] * strike_dice, faces(FAITH))
    return Counter(max(max(strikes) - lowered_by, 0) + faith for *strikes, faith in rolls)


@functools.cache
def reaching(strike_dice: int, lowered_by: int, needed: int) -> Fraction:
    ways = strengths(strike_dice, lowered_by)
    return Fraction(sum(count for each, count in ways.items() if each >= needed), ways.total())


@functools.cache
def guard_fails(
    strike_dice: int, attack_lowered_by: int, guard_lowered_by: int, lead: int
) -> Fraction:
    """`lead` is the attack's Faith boosts, less the guard's."""
    guards = strengths(1, guard_lowered_by)
    beating = (
        reaching(strike_dice, attack_lowered_by, each - lead + 1) for each in guards.elements()
    )
    return sum(beating, Fraction(0)) / guards.total()
