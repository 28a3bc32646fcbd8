"""The exact odds of an attack, before any Gift that re-rolls or reacts."""

import functools
import itertools
import math
from collections import Counter
from fractions import Fraction

from coven_rl.envs.unseen.arena.attacks import Attack, guard_of
from coven_rl.envs.unseen.arena.pieces import Arena
from coven_rl.envs.unseen.dice import FAITH, GUIDANCE, LIGHT, STRIKE, Die

Hand = tuple[int, int, int]  # the Light that it needs, and its Strike and Faith boosts


def faces(die: Die) -> range:
    return range(1, die.sides + 1)


@functools.cache
def at_least(die: Die, needed: int) -> Fraction:
    return Fraction(sum(face >= needed for face in faces(die)), die.sides)


def trust_chance(needed: int, boost: int = 0) -> Fraction:
    return at_least(GUIDANCE, needed - boost)


def hit_chance(attack: Attack) -> Fraction:
    return any_hits(tuple(map(attack.light_needed, attack.weapons)))


@functools.cache
def any_hits(needed: tuple[int, ...]) -> Fraction:
    return 1 - math.prod((1 - at_least(LIGHT, each) for each in needed), start=Fraction(1))


def success_chance(arena: Arena, attack: Attack) -> Fraction:
    """Of a hit whose Strength is enough for the guard, or for the wall or forge."""
    strike, faith = attack.strike_boost, attack.faith_boost
    hands = tuple(
        (attack.light_needed(each), strike + each.item.strike, faith + each.item.faith)
        for each in attack.weapons
    )
    if attack.target is None:
        return succeeding(hands, attack.strike_dice, arena.rules.sheet.structure_strength)
    guard = guard_of(arena, attack.target, attack)
    return succeeding(hands, attack.strike_dice, (guard.strike_boost, guard.faith_boost))


@functools.cache
def succeeding(
    hands: tuple[Hand, ...], strike_dice: int, against: tuple[int, int] | int
) -> Fraction:
    """`against` is a guard's Strike and Faith boosts, or else the Strength that is needed."""
    chance, missed = Fraction(0), Fraction(1)
    for light, strike, faith in hands:
        if isinstance(against, int):
            prevails = reaching(strike_dice, 0, against - faith)
        else:
            prevails = guard_fails(strike_dice, against[0], strike, faith - against[1])
        chance += missed * at_least(LIGHT, light) * prevails
        missed *= 1 - at_least(LIGHT, light)
    return chance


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
