"""The exact odds of one Attack action. The rules' kernels run here as plain Python."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple

from coven_rl.envs.crucible.aiming import damage_of

Spread = dict[int, Fraction]


@dataclass(frozen=True)
class Odds:
    distribution: tuple[Fraction, ...]  # of 0, 1, 2... damage, counting overkill
    mean: Fraction
    kills: tuple[Fraction, ...]  # of 0, 1, 2... models removed
    mean_kills: Fraction
    slain: Fraction  # the whole unit


class Volley(NamedTuple):
    """One model's dice."""

    dice: int
    needed: int
    weapon: Any


def odds_of(
    rules: Any, volleys: Sequence[Volley], cts: Sequence[int], reroll_ones: bool = False
) -> Odds:
    """`cts` are the target's models', in the order in which they take damage."""
    totals: Spread = {0: Fraction(1)}
    states = {(0, 0): Fraction(1)}  # models removed, and damage on the next
    for volley in volleys:
        die = damage_spread(rules, volley, reroll_ones)
        for _ in range(volley.dice):
            totals, states = added(totals, die), allocated(states, die, cts)
    kills = [Fraction(0)] * (len(cts) + 1)
    for (removed, _), chance in states.items():
        kills[removed] += chance
    distribution = tuple(totals.get(damage, Fraction(0)) for damage in range(max(totals) + 1))
    most = max(removed for removed, _ in states)
    return Odds(
        distribution, mean_of(distribution), tuple(kills[: most + 1]), mean_of(kills), kills[-1]
    )


def damage_spread(rules: Any, volley: Volley, reroll_ones: bool) -> Spread:
    sides = int(rules.die)
    spread: Spread = defaultdict(Fraction)
    for face in range(1, sides + 1):
        chance = Fraction((face > 1) * sides + 1, sides**2) if reroll_ones else Fraction(1, sides)
        spread[int(damage_of(rules, volley.weapon, volley.needed, face))] += chance
    return spread


def added(totals: Spread, die: Spread) -> Spread:
    result: Spread = defaultdict(Fraction)
    for total, chance in totals.items():
        for damage, share in die.items():
            result[total + damage] += chance * share
    return result


def allocated(
    states: dict[tuple[int, int], Fraction], die: Spread, cts: Sequence[int]
) -> dict[tuple[int, int], Fraction]:
    result: dict[tuple[int, int], Fraction] = defaultdict(Fraction)
    for (removed, suffered), chance in states.items():
        for damage, share in die.items():
            if removed == len(cts):
                after = removed, 0
            elif suffered + damage >= cts[removed]:
                after = removed + 1, 0
            else:
                after = removed, suffered + damage
            result[after] += chance * share
    return result


def mean_of(chances: Sequence[Fraction]) -> Fraction:
    return sum((count * chance for count, chance in enumerate(chances)), Fraction(0))
