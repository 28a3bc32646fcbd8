"""Packing the sheet's data into the record that compiled rules read."""

import hashlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from coven_rl.envs.core.errors import InputError, located
from coven_rl.envs.core.files import locate
from coven_rl.envs.core.names import spelling
from coven_rl.envs.core.notation import fill
from coven_rl.envs.core.records import NONE, dtype_of
from coven_rl.envs.core.terrain import Terrain, is_generated, read_terrain
from coven_rl.envs.coven import maps
from coven_rl.envs.coven.lists import Muster, Unit
from coven_rl.envs.coven.sheet import (
    MISSION_KINDS,
    MOST_ITEMS,
    REPEATS,
    CoreRules,
    Designation,
    HeretechSpec,
    ItemSpec,
    UnitSpec,
    WeaponSpec,
)
from coven_rl.envs.coven.state import NO_GEAR, Rules


class Rulebook:
    """The core numbers and each seat's Designation. `records[0]` is their `Rules` record."""

    def __init__(
        self,
        core: CoreRules,
        designations: Sequence[Designation],
        automatic_setup: bool = False,
        first_turn: int | None = None,
    ) -> None:
        self.core, self.designations = core, tuple(designations)
        self.automatic_setup, self.first_turn = automatic_setup, first_turn
        self.musters = [Muster(designation) for designation in designations]
        self.records = self._blank_records()
        self.gear_names = [""]
        self._gear_indexes: dict[tuple[str, bytes], int] = {}
        self._profile_indexes: dict[tuple[int, str], int] = {}  # or summons multiply the work
        rules = self.records[0]
        fill(rules, core, repeat_attacks=REPEATS.index(core.repeat_attacks))
        rules.automatic_setup = automatic_setup
        rules.first_turn = NONE if first_turn is None else first_turn
        for seat, designation in enumerate(designations):
            self._check_size(designation)
            self._add_doctrine(rules.doctrines[seat], designation)
        # Each seat's indexes into the gear table, by name.
        self.profiles = [{name: self._profile(d, name) for name in d.units} for d in designations]
        self.items = [
            {name: self._item(d, name) for name in (*d.equipment, *d.heretech)}
            for d in designations
        ]
        self.unit_codes = [UnitCodes(self, seat) for seat in range(len(designations))]

    @property
    def arguments(self) -> tuple[CoreRules, tuple[Designation, ...], bool, int | None]:
        return self.core, self.designations, self.automatic_setup, self.first_turn

    @property
    def digest(self) -> str:
        """The same whichever seats the Designations sit in."""
        parts = sorted({part.model_dump_json() for part in (self.core, *self.designations)})
        return hashlib.sha256("".join(parts).encode()).hexdigest()[:12]

    def named_maps(self) -> dict[str, Path]:
        return maps.named_maps()

    def load_map(self, source: object) -> Terrain | None:
        """A name or a file; `None` stands for generated maps."""
        if is_generated(source):
            return None
        path = locate("map", source, self.named_maps())
        terrain = read_terrain(path, maps.SYMBOLS)
        with located(path):
            self.check_map(terrain)
        return terrain

    def check_map(self, terrain: Terrain) -> None:
        maps.check_playable(terrain, self.core)

    def generated_map(self, seed: int, split: str) -> Terrain:
        return maps.generate(seed, split, self.core.board_width, self.core.board_height)

    def _blank_records(self) -> Any:
        return np.zeros(1, dtype_of(Rules, players=len(self.designations)))

    def _check_size(self, designation: Designation) -> None:
        if designation.list.units > self.core.most_models:
            raise InputError(
                f"{designation.name} lists have {designation.list.units} units, "
                f"and most_models is {self.core.most_models}."
            )

    def _add_doctrine(self, doctrine: Any, designation: Designation) -> None:
        doctrine.order_count = len(designation.orders)
        for record, order in zip(doctrine.orders, designation.orders.values(), strict=False):
            fill(record, order)
        relics = [self._item(designation, name) for name in designation.heretech]
        for record, mission in zip(doctrine.missions, designation.missions.values(), strict=False):
            fill(record, mission, kind=MISSION_KINDS.index(mission.kind))
            record.relic_count, record.relics[: len(relics)] = len(relics), relics

    def _profile(self, designation: Designation, typed: str | None, depth: int = 0) -> int:
        if typed is None:
            return NO_GEAR
        if depth > len(designation.units):
            raise InputError(f"the {typed} carries a weapon that summons its own kind.")
        name = spelling("unit", typed, designation.units)
        if (key := (id(designation), name)) not in self._profile_indexes:
            self._profile_indexes[key] = self._new_profile(designation, name, depth)
        return self._profile_indexes[key]

    def _new_profile(self, designation: Designation, name: str, depth: int) -> int:
        unit = designation.units[name]
        gear = self._blank_gear(unit)
        fill(gear.weapon, WeaponSpec(dice=self.core.improvised_dice), crit_summons=NO_GEAR)
        gear.weapon.usable, gear.most = True, unit.most
        gear.carries = padded([self._item(designation, item, depth + 1) for item in unit.carries])
        return self._index_of(name, gear)

    def _item(self, designation: Designation, typed: str, depth: int = 0) -> int:
        items: dict[str, ItemSpec | HeretechSpec] = {
            **designation.equipment,
            **designation.heretech,
        }
        name = spelling("equipment", typed, items)
        item = items[name]
        gear = self._blank_gear(item)
        if item.weapon:
            summons = self._profile(designation, item.weapon.crit_summons, depth)
            fill(gear.weapon, item.weapon, crit_summons=summons)
            gear.weapon.usable = True
        if isinstance(item, HeretechSpec):
            gear.companion = self._profile(designation, item.companion)
        return self._index_of(name, gear)

    def _blank_gear(self, spec: UnitSpec | ItemSpec | HeretechSpec) -> Any:
        gear = np.zeros(1, self.records[0].gear.dtype)[0]
        fill(gear.traits, spec)
        return gear

    def _index_of(self, name: str, gear: Any) -> int:
        """Equal gear gets one index, which is how a Relic is known to duplicate Heretech."""
        key = (name, gear.tobytes())
        if key not in self._gear_indexes:
            self._gear_indexes[key] = len(self.gear_names)
            self.records[0].gear[len(self.gear_names)] = gear
            self.gear_names.append(name)
        return self._gear_indexes[key]


class UnitCodes(dict[Unit, tuple[int, ...]]):
    """One seat's units as their gear slots hold them: profile, items and Heretech."""

    def __init__(self, rulebook: Rulebook, seat: int) -> None:
        self.rulebook, self.seat = rulebook, seat

    def __missing__(self, unit: Unit) -> tuple[int, ...]:
        book, items = self.rulebook, self.rulebook.items[self.seat]
        profile = book.profiles[self.seat][unit.type]
        carried = [int(item) for item in book.records[0].gear[profile].carries if item]
        held = padded(carried + [items[name] for name in unit.items])
        self[unit] = (profile, *held, items[unit.heretech] if unit.heretech else NO_GEAR)
        return self[unit]


def padded(items: list[int]) -> list[int]:
    return items + [NO_GEAR] * (MOST_ITEMS - len(items))
