"""Army lists: their notation, their legality, enumerating them and drawing them at random."""

import functools
import itertools
import re
import warnings
import zlib
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from coven_rl.envs.core.errors import InputError
from coven_rl.envs.core.names import find, look_up
from coven_rl.envs.core.options import SPLITS
from coven_rl.envs.core.pools import Army
from coven_rl.envs.core.seeds import Draws, pick
from coven_rl.envs.coven.mixes import Mixes
from coven_rl.envs.coven.sheet import Abilities, Designation

ONE_HELD_OUT_IN = 8
DRAWS_FOR_A_MIX = 200
MOST_LISTS = 1_000_000  # that are ever held at once


class Unit(NamedTuple):
    type: str
    items: tuple[str, ...] = ()  # those chosen, not those that it always carries
    heretech: str | None = None

    def __str__(self) -> str:
        return notation(self)


@functools.cache
def notation(unit: Unit) -> str:
    chosen = " + ".join(filter(None, (*unit.items, unit.heretech)))
    return (f"{unit.type}: {chosen}" if chosen else unit.type).lower()


class ArmyList(Army[Unit]):
    def __str__(self) -> str:
        return "; ".join(map(notation, self))

    @property
    def split(self) -> str:
        return "test" if zlib.crc32(str(self).encode()) % ONE_HELD_OUT_IN == 0 else "train"


class Muster:
    """The lists that one Designation allows."""

    def __init__(self, designation: Designation) -> None:
        self.designation, self.mixes = designation, Mixes(designation)
        self.choices = {name: list(self._equipped(name)) for name in designation.units}
        self._heretech = list(designation.heretech) if designation.list.heretech else []
        self._armed = {  # each unit, as the bearer of each piece
            unit: [unit._replace(heretech=piece) for piece in designation.heretech]
            for unit in itertools.chain(*self.choices.values())
        }
        in_order = (each for unit, bearers in self._armed.items() for each in (*bearers, unit))
        self._rank = {unit: rank for rank, unit in enumerate(in_order)}

    def _equipped(self, name: str) -> Iterator[Unit]:
        """Each way to fill a unit's hands with different items."""
        hands, equipment = self.designation.units[name].hands, self.designation.equipment
        held = [item for item in equipment if equipment[item].hands]
        loadouts = [
            items
            for count in range(hands + 1)
            for items in itertools.combinations(held, count)
            if sum(equipment[item].hands for item in items) == hands
        ]
        if not loadouts:
            raise InputError(f"no equipment fills the {hands} hands of the {name}.")
        return (Unit(name, items) for items in loadouts)

    def kind_of(self, army: ArmyList) -> str:
        """Whether most of a list is the type that it may have most of: "many Acolytes", say."""
        units = self.designation.units
        common = max(units, key=lambda name: units[name].most)
        count = sum(unit.type == common for unit in army)
        return f"{'many' if 2 * count > len(army) else 'few'} {common}s"

    def in_order(self, units: list[Unit]) -> ArmyList:
        """The Designation's order of types and items; among equals, the bearer first."""
        return ArmyList(sorted(units, key=self._rank.__getitem__))

    def __iter__(self) -> Iterator[ArmyList]:
        """Every legal list, once."""
        for mix in self.mixes:
            for units in self._squads(list(Counter(mix).items())):
                yield from self._with_each_heretech(units)

    def _squads(self, counts: list[tuple[str, int]]) -> Iterator[list[Unit]]:
        """Each way to equip so many of each type. `itertools.product` would hold them all."""
        if not counts:
            yield []
            return
        (name, count), *others = counts
        for group in itertools.combinations_with_replacement(self.choices[name], count):
            yield from ([*group, *rest] for rest in self._squads(others))

    def all_lists(self) -> list[ArmyList]:
        if len(lists := list(itertools.islice(self, MOST_LISTS + 1))) > MOST_LISTS:
            raise InputError(f"{self.designation.name} has over {MOST_LISTS:,} lists.")
        return lists

    def _with_each_heretech(self, units: list[Unit]) -> Iterator[ArmyList]:
        if not self._heretech:
            yield ArmyList(units)
        for bearer, piece in itertools.product(dict.fromkeys(units), self._heretech):
            at = units.index(bearer)
            yield ArmyList([*units[:at], bearer._replace(heretech=piece), *units[at + 1 :]])

    def draw(self, rng: Draws, split: str) -> ArmyList:
        """The mix comes first: drawn evenly from all lists, most would be full of Acolytes."""
        while True:
            mix = self.mixes[pick(rng, range(len(self.mixes)))]
            for _ in range(DRAWS_FOR_A_MIX):
                army = self._equip(mix, rng)
                if army.split == split or split in self._empty_splits:
                    return army

    def _equip(self, mix: tuple[str, ...], rng: Draws) -> ArmyList:
        units = [pick(rng, self.choices[name]) for name in mix]
        if self._heretech:
            at = pick(rng, range(len(units)))
            units[at] = pick(rng, self._armed[units[at]])
        return self.in_order(units)

    @functools.cached_property
    def _empty_splits(self) -> set[str]:
        """Only a Designation with a handful of lists can have one."""
        empty = set(SPLITS)
        for army in self:
            empty.discard(army.split)
            if not empty:
                return empty
        name = self.designation.name
        warnings.warn(
            f"{name} has too few lists to hold any out; both splits share them.", stacklevel=1
        )
        return empty

    def parse(self, text: str) -> ArmyList:
        units = self.parse_units(text)
        self._check_limits(units)
        return self.in_order(units)

    def parse_units(self, text: str) -> list[Unit]:
        """They are separated by semicolons or line ends, and need not make a legal list."""
        return [self.parse_unit(part) for part in re.split(r"[;\n]", text) if part.strip()]

    def parse_unit(self, text: str) -> Unit:
        """`type: item + item + heretech`"""
        designation = self.designation
        typed_type, _, typed_items = text.partition(":")
        name = look_up("unit", typed_type.strip(), spellings(designation.units))
        known = spellings({**designation.equipment, **designation.heretech})
        typed = filter(None, map(str.strip, re.split(r"[+,&]", typed_items)))
        gear = [look_up("equipment", item, known) for item in typed]
        pieces = [item for item in gear if item in designation.heretech]
        if len(pieces) > 1:
            raise InputError(f"a list has one piece of Heretech; this {name} has {len(pieces)}.")
        always = designation.units[name].carries
        chosen = [item for item in gear if item not in pieces and not find(item, always)]
        chosen.sort(key=list(designation.equipment).index)
        unit = Unit(name, tuple(chosen), pieces[0] if pieces else None)
        if unit not in self._rank:
            raise InputError(self._loadout_rule(unit))
        return unit

    def _loadout_rule(self, unit: Unit) -> str:
        found = " + ".join(unit.items) or "nothing"
        hands, equipment = self.designation.units[unit.type].hands, self.designation.equipment
        if not hands:
            return f"the {unit.type} has no choice of equipment, so cannot take {found}."
        by_hands = [
            f"{needed} for {', '.join(names)}"
            for needed in range(hands, 0, -1)
            if (names := [name for name, item in equipment.items() if item.hands == needed])
        ]
        return (
            f"the {unit.type} must fill exactly {hands} hands with different items "
            f"({'; '.join(by_hands)}), and has {found}."
        )

    def _check_limits(self, units: list[Unit]) -> None:
        limits = self.designation.list
        if len(units) != limits.units:
            raise InputError(f"a list has exactly {limits.units} units; this has {len(units)}.")
        counts = Counter(unit.type for unit in units)
        for name, spec in self.designation.units.items():
            if not spec.least <= counts[name] <= spec.most:
                limit = (
                    f"at most {spec.most}" if counts[name] > spec.most else f"at least {spec.least}"
                )
                allowed = f"exactly {spec.most}" if spec.least == spec.most else limit
                raise InputError(f"a list has {allowed} of the {name}; this has {counts[name]}.")
        pieces = sum(unit.heretech is not None for unit in units)
        if pieces != limits.heretech:
            allowed = "exactly one piece of" if limits.heretech else "no"
            raise InputError(f"a list has {allowed} Heretech; this has {pieces}.")


def spellings(entries: Mapping[str, Abilities]) -> dict[str, str]:
    """Each name and its other spellings, leading to the name."""
    others = {other: name for name, entry in entries.items() for other in entry.also}
    return {name: name for name in entries} | others
