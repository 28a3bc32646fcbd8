"""Packing the sheet's data into the record that compiled rules read."""

import hashlib
import itertools
import json
from typing import Any

import numpy as np

from coven_rl.envs.core.notation import fill
from coven_rl.envs.core.records import NONE, dtype_of
from coven_rl.envs.crucible.lists import ArmyList, Muster, Soldier, Unit
from coven_rl.envs.crucible.maps import plan_of
from coven_rl.envs.crucible.sheet import ABILITIES, MOST_MODELS, Sheet
from coven_rl.envs.crucible.state import FORMING_SPAN, Rules

STEPS = range(-FORMING_SPAN, FORMING_SPAN + 1)
NEAREST_FIRST = sorted(itertools.product(STEPS, STEPS), key=lambda at: at[0] ** 2 + at[1] ** 2)


class Rulebook:
    """`records[0]` is the sheet's `Rules` record."""

    record_type: Any = Rules

    def __init__(
        self, sheet: Sheet, automatic_setup: bool = False, first_turn: int | None = None
    ) -> None:
        self.sheet, self.automatic_setup, self.first_turn = sheet, automatic_setup, first_turn
        self.muster, self.plan = Muster(sheet), plan_of(sheet)
        self.soldiers = [way for model in sorted(sheet.models) for way in self.muster.armed(model)]
        self.records = np.zeros(1, dtype_of(self.record_type))
        self._codes: dict[ArmyList, list[int]] = {}
        rules = self.records[0]
        fill(rules, sheet, automatic_setup=automatic_setup)
        rules.first_turn = NONE if first_turn is None else first_turn
        rules.nearest_first = NEAREST_FIRST
        for profile, soldier in zip(rules.profiles, self.soldiers, strict=False):
            self._arm(profile, soldier)

    @property
    def data(self) -> dict[str, Any]:
        return self.sheet.model_dump(mode="json", exclude_defaults=True)

    @property
    def digest(self) -> str:
        return hashlib.sha256(json.dumps(self.data, sort_keys=True).encode()).hexdigest()[:12]

    def _arm(self, profile: Any, soldier: Soldier) -> None:
        sheet, model = self.sheet, self.sheet.models[soldier.model]
        armed = model.attacks, model.strength, model.damage
        unarmed = sheet.unarmed_attacks, sheet.unarmed_strength, sheet.unarmed_damage
        fill(profile, model, melee=(sheet.melee_range, *(armed if model.melee else unarmed), False))
        if gun := model.guns.get(soldier.gun or ""):
            profile.gun = (gun.range, *armed, gun.ignores_cover)

    def codes_of(self, army: ArmyList) -> list[int]:
        """As `deployment.muster` reads them."""
        if army not in self._codes:
            abilities = self.sheet.factions[self.muster.faction_of(army[0])].abilities
            codes = [int(ability in abilities) for ability in ABILITIES]
            for unit, _ in itertools.zip_longest(army, range(self.sheet.most_units)):
                codes += self._unit_codes(unit)
            self._codes[army] = codes
        return self._codes[army]

    def _unit_codes(self, unit: Unit | None) -> list[int]:
        profiles = list(map(self.soldiers.index, self.muster.soldiers(unit))) if unit else []
        points = self.muster.points([unit]) if unit else 0
        return [points, len(profiles), *profiles, *[0] * (MOST_MODELS - len(profiles))]
