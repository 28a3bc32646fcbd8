"""Small changes to a list that keep it legal.

Those that are compared with one another draw their lots alike, so that they change the same unit.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from coven_rl.envs.core.seeds import Draws, pick
from coven_rl.envs.coven.lists import ArmyList, Muster, Unit
from coven_rl.envs.coven.pools import Pool

Refit = Callable[[Muster, ArmyList, Draws], ArmyList]


class RefittedPool(Pool):
    """The lists that another pool would give, each with one change."""

    def __init__(self, pool: Pool, refit: Refit) -> None:
        self.muster, self.lists, self.thresholds = pool.muster, pool.lists, pool.thresholds
        self.refit = refit

    def draw(self, rng: Draws, split: str) -> ArmyList:
        return self.refit(self.muster, super().draw(rng, split), rng)


@dataclass(frozen=True)
class Recruit:
    """Fill one place with a type of unit or, unless it is `wanted`, with any other."""

    type: str
    wanted: bool

    def __call__(self, muster: Muster, army: ArmyList, rng: Draws) -> ArmyList:
        places = [
            at
            for at in range(len(army))
            if self.type in (types := types_for(muster, army, at)) and len(types) > 1
        ]
        at = pick(rng, places)
        other = pick(rng, [name for name in types_for(muster, army, at) if name != self.type])
        recruit = pick(rng, muster.choices[self.type if self.wanted else other])
        return replaced(muster, army, at, recruit)


@dataclass(frozen=True)
class Rearm:
    """Give a loadout to one unit that can take it. A list with no such unit stays as it is."""

    items: tuple[str, ...]

    def __call__(self, muster: Muster, army: ArmyList, rng: Draws) -> ArmyList:
        places = [
            at
            for at, unit in enumerate(army)
            if Unit(unit.type, self.items) in muster.choices[unit.type]
        ]
        if not places:
            return army
        at = pick(rng, places)
        return replaced(muster, army, at, Unit(army[at].type, self.items))


@dataclass(frozen=True)
class Bestow:
    """Give the bearer another piece of Heretech."""

    piece: str

    def __call__(self, muster: Muster, army: ArmyList, rng: Draws) -> ArmyList:
        return muster.in_order(
            [unit._replace(heretech=unit.heretech and self.piece) for unit in army]
        )


def varied(muster: Muster, army: ArmyList, rng: Draws) -> ArmyList:
    """With one unit drawn afresh, or another piece of Heretech, or another bearer."""
    at, pieces = pick(rng, range(len(army))), [unit.heretech for unit in army if unit.heretech]
    change = pick(rng, ("unit", "unit", "piece", "bearer") if pieces else ("unit",))
    if change == "piece":
        return Bestow(pick(rng, list(muster.designation.heretech)))(muster, army, rng)
    if change == "bearer":
        units = [unit._replace(heretech=None) for unit in army]
        units[at] = units[at]._replace(heretech=pieces[0])
        return muster.in_order(units)
    recruit = pick(rng, muster.choices[pick(rng, types_for(muster, army, at))])
    return replaced(muster, army, at, recruit)


def replaced(muster: Muster, army: ArmyList, at: int, unit: Unit) -> ArmyList:
    """The newcomer takes over any Heretech."""
    return muster.in_order([*army[:at], unit._replace(heretech=army[at].heretech), *army[at + 1 :]])


def types_for(muster: Muster, army: Sequence[Unit], at: int) -> list[str]:
    """The types that may stand in one place of a list, its own included."""
    specs, own = muster.designation.units, army[at].type
    counts = Counter(unit.type for unit in army)
    if counts[own] <= specs[own].least:
        return [own]
    return [name for name, spec in specs.items() if name == own or counts[name] < spec.most]


def optional_types(muster: Muster) -> list[str]:
    """Those of which one legal list has more than another."""
    return [name for name in muster.designation.units if len(muster.mixes.counts_of(name)) > 1]


def loadouts(muster: Muster) -> list[tuple[str, ...]]:
    chosen = (units for units in muster.choices.values() if len(units) > 1)
    return list(dict.fromkeys(unit.items for units in chosen for unit in units))
