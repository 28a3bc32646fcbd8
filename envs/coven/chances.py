"""The exact odds of one Attack, or of a Brace's whole chain, between two models of a battle.

The rules' kernels run here as plain Python, so nothing is compiled.
"""

import functools
import itertools
import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from coven_rl.envs.core.compiled import SILENT_LOG
from coven_rl.envs.core.notation import Amount
from coven_rl.envs.core.records import dtype_of
from coven_rl.envs.core.world import Dice, World
from coven_rl.envs.coven import attacks, models, orders
from coven_rl.envs.coven.forecast import hp_left
from coven_rl.envs.coven.state import NO_GEAR

Spread = dict[int, Fraction]


@dataclass(frozen=True)
class Odds:
    distribution: tuple[Fraction, ...]  # of 0, 1, 2... Injuries, counting overkill
    mean: Fraction
    slain: Fraction
    backlash: Fraction  # mean Injuries to the attacker
    summons: Fraction  # mean models summoned, given room for them
    attacks: Fraction  # mean Attacks made


class Attack(NamedTuple):
    """All that decides how an Attack's dice are rolled and read."""

    dice: Amount
    bonus_dice: int
    bonus_dice_if_injured: int
    needed: int
    injuries_per_crit: int = 0
    backlash_on: int = 0
    repeats: bool = False
    summons: bool = False


class Chain(NamedTuple):
    """How an attacker stands before the next Attack."""

    injured: bool = False
    made: int = 0
    owed: int = 1  # counting that one


class Result(NamedTuple):
    """Of rolling one Attack's dice."""

    injuries: int = 0
    crits: int = 0
    backfired: bool = False


class Tally(NamedTuple):
    """Of a chain of Attacks, before any Injury is ignored."""

    injuries: Spread
    attacks: Fraction
    dice: Fraction


def amount_of(roll: Any) -> Amount:
    return Amount(*roll.item())


def weapon_attack(battle: Any, rules: Any, model: Any, slot: int, needed: int) -> Attack:
    weapon = models.weapon_in(rules, model, slot)
    unhurt, injured = (
        int(attacks.weapon_bonus_dice(battle, each, weapon)) for each in unhurt_then_injured(model)
    )
    return Attack(
        dice=amount_of(weapon.dice),
        bonus_dice=unhurt,
        bonus_dice_if_injured=injured,
        needed=needed,
        injuries_per_crit=int(attacks.injuries_per_crit(model, weapon)),
        backlash_on=0 if weapon.ranged else model.traits.backlash_on,
        repeats=weapon.crit_repeats,
        summons=weapon.crit_summons != NO_GEAR,
    )


def marksman_attack(battle: Any, rules: Any, model: Any, needed: int) -> Attack:
    unhurt, injured = (
        int(model.traits.marksman_dice + attacks.bonus_dice(battle, each))
        for each in unhurt_then_injured(model)
    )
    per_crit = int(attacks.injuries_per_crit(model, rules.gear[NO_GEAR].weapon))
    return Attack(Amount(), unhurt, injured, needed, per_crit)


def smite_attack(battle: Any, rules: Any, player: int, victim: Any) -> Attack:
    dice = amount_of(orders.order_of(battle, rules, player).smite_dice)
    bonus = int(battle.sides[player].attack_dice)
    return Attack(dice, bonus, bonus, attacks.to_injure(rules, victim, False, 0))


def chance_to_suffer(battle: Any, rules: Any, victim: Any, leader_bonus: int) -> Fraction:
    """Each Injury, after Faith."""
    ignore_on, die = int(battle.sides[victim.owner].ignore_on), int(rules.die)
    if not ignore_on:
        return Fraction(1)
    bonus = leader_bonus if rules.leader_boosts_every_roll else 0
    return Fraction(sum(face + bonus < ignore_on for face in range(1, die + 1)), die)


def odds_of(rules: Any, attack: Attack, victim: Any, suffered: Fraction, begun: Chain) -> Odds:
    tally = chain(rules, attack, begun)
    distribution = thinned(tally.injuries, suffered)
    faces = read_faces(rules, attack)
    rolls_of_a_face = tally.dice / len(faces)
    return Odds(
        distribution=distribution,
        mean=sum((count * chance for count, chance in enumerate(distribution)), Fraction()),
        slain=sum(distribution[hp_left(victim) :], Fraction()),
        backlash=rolls_of_a_face * sum(face.backfired for face in faces),
        summons=rolls_of_a_face * sum(face.crits for face in faces if attack.summons),
        attacks=tally.attacks,
    )


def unhurt_then_injured(model: Any) -> Iterator[Any]:
    as_it_is = int(model.injuries)
    for injuries in (0, 1):
        model.injuries = injuries
        yield model
    model.injuries = as_it_is


def read_faces(rules: Any, attack: Attack) -> list[Result]:
    """What each face of one die does, found by supplying it to the rule."""
    dice = np.zeros(1, dtype_of(Dice))[0]
    dice.faces[: rules.die], dice.supplied = range(1, rules.die + 1), rules.die
    world = World(rules, None, dice, SILENT_LOG[0])
    rolls = (
        attacks.roll_attack(world, 1, attack.needed, attack.backlash_on) for _ in range(rules.die)
    )
    return [
        Result(int(hit + crit * attack.injuries_per_crit), int(crit), bool(backlash))
        for hit, crit, backlash in rolls
    ]


def dice_counts(attack: Attack, injured: bool) -> Spread:
    count, sides, plus = attack.dice
    totals = Counter([plus + (attack.bonus_dice_if_injured if injured else attack.bonus_dice)])
    for _ in range(count):
        before, totals = totals, Counter()
        for total, face in itertools.product(before, range(1, sides + 1)):
            totals[total + face] += before[total]
    return {total: Fraction(ways, sides**count) for total, ways in totals.items()}


def results(faces: list[Result], counts: Spread) -> dict[Result, Fraction]:
    """Of one Attack, whose number of dice may itself be rolled."""
    chances: dict[Result, Fraction] = defaultdict(Fraction)
    ways = Counter([Result()])
    for dice in range(max(counts) + 1):
        if dice:
            ways = with_another_die(ways, faces)
        if dice in counts:
            for result, count in ways.items():
                chances[result] += counts[dice] * Fraction(count, len(faces) ** dice)
    return chances


def with_another_die(ways: Counter[Result], faces: list[Result]) -> Counter[Result]:
    after: Counter[Result] = Counter()
    for old, new in itertools.product(ways, faces):
        both = old.injuries + new.injuries, old.crits + new.crits, old.backfired or new.backfired
        after[Result(*both)] += ways[old]
    return after


def chain(rules: Any, attack: Attack, begun: Chain) -> Tally:
    """Attack until no repeat is owed. An attacker who injures himself may roll more dice next."""
    faces = read_faces(rules, attack)
    counts = functools.cache(lambda hurt: dice_counts(attack, hurt))
    outcomes = functools.cache(lambda hurt: results(faces, counts(hurt)))
    earned = functools.cache(lambda crits, made: attacks.repeats_earned(rules, crits, made))
    most = int(rules.most_attacks) if attack.repeats else 1
    ended: Spread = defaultdict(Fraction)
    # By Attacks owed, whether hurt, and Injuries dealt.
    going = {(begun.owed, begun.injured, 0): Fraction(1)}
    mean_attacks = mean_dice = Fraction()
    for made in range(begun.made + 1, most + 1):
        before, going = going, defaultdict(Fraction)
        for (owed, hurt, dealt), reached in before.items():
            mean_attacks += reached
            mean_dice += reached * sum(dice * chance for dice, chance in counts(hurt).items())
            for result, chance in outcomes(hurt).items():
                total = dealt + result.injuries
                if left := min(owed - 1 + earned(result.crits, made), most - made):
                    going[left, hurt or result.backfired, total] += reached * chance
                else:
                    ended[total] += reached * chance
    return Tally(ended, mean_attacks, mean_dice)


def thinned(injuries: Spread, kept: Fraction) -> tuple[Fraction, ...]:
    """The distribution once each Injury has had its own chance of being kept."""
    chances = [Fraction()] * (max(injuries) + 1 if kept else 1)
    for dealt, chance in injuries.items():
        for count in range(min(dealt + 1, len(chances))):
            ways = math.comb(dealt, count)
            chances[count] += chance * ways * kept**count * (1 - kept) ** (dealt - count)
    return tuple(chances)
