"""The odds of an Attack between two units that a user describes.

They are stood on a strip of ground, so that the rules of a real battle aim and count the dice.
"""

import math
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from coven_rl.envs.core.compiled import SILENT_LOG
from coven_rl.envs.core.errors import InputError, located
from coven_rl.envs.core.names import closest, find, spelling, unknown
from coven_rl.envs.core.terrain import COVER, OPEN, Terrain
from coven_rl.envs.core.world import World
from coven_rl.envs.crucible import attacks, deployment
from coven_rl.envs.crucible.aiming import weapon_of
from coven_rl.envs.crucible.chances import Odds, Volley, odds_of
from coven_rl.envs.crucible.ground import ground_of
from coven_rl.envs.crucible.lists import Muster, Soldier
from coven_rl.envs.crucible.sheet import ABILITIES, LONGEST_SIDE, Sheet
from coven_rl.envs.crucible.state import GEOMETRY, HYMN, ZEAL
from coven_rl.envs.crucible.units import ct_left, first_unit, profile_of, standing

if TYPE_CHECKING:
    from coven_rl.envs.crucible.game import Crucible

ATTACKER, TARGET = 0, 1  # their seats
RANGED, MELEE = "ranged", "melee"


class Conditions(NamedTuple):
    """`cover` and `geometry` are the target's, and the other flags the attacker's."""

    distance: float | None = None  # in inches; by default, as near as the weapon can be used
    cover: bool = False
    geometry: bool = False
    hymn: bool = False
    zeal: bool = False
    moved: bool = False
    scour: bool = False
    reroll_ones: bool = False


def attack_odds(
    game: "Crucible", *, attacker: str, weapon: str, target: str, **conditions: Any
) -> Odds:
    """Each side is a unit in list notation, or one model. The target starts unhurt.

    `weapon` is "ranged", "melee", or a name, which leaves out the models that do not have it.
    """
    given, muster = Conditions(**conditions), game.rulebook.muster
    with located("target"):
        victims = [ways[0] for ways in models_named(muster, target)]
    with located("attacker"):
        models = models_named(muster, attacker)
    soldiers, melee = wielding(muster.sheet, models, weapon)
    if given.zeal and not melee:
        raise InputError(f"{ABILITIES[ZEAL]} adds Strength in melee only.")
    field = Field(game, inches_apart(muster.sheet, given, melee), given.cover)
    unit, victim = field.stand(ATTACKER, soldiers, given.moved), field.stand(TARGET, victims, False)
    for ability, wanted in ((HYMN, given.hymn), (ZEAL, given.zeal)):
        field.trigger(ATTACKER, soldiers[0], ability, wanted)
    field.trigger(TARGET, victims[0], GEOMETRY, given.geometry)
    cts = [int(ct_left(field.rules, victim, model)) for model in standing(victim)]
    return odds_of(field.rules, field.dice(unit, victim, given.scour), cts, given.reroll_ones)


def models_named(muster: Muster, text: str) -> list[list[Soldier]]:
    """For each model, the ways in which it may be armed."""
    sheet = muster.sheet
    names = [each for name, unit in sheet.units.items() for each in (name, *unit.also)]
    if not find(text, names):
        if model := find(text, sheet.models):
            return [muster.armed(model)]
        picked = [way for model in sheet.models for way in muster.armed(model) if way.picked]
        for way in picked:
            if find(text, [str(way), f"{way.model} {way.gun}"]):
                return [[way]]
        if ":" not in text and not closest(text, names) and closest(text, sheet.models):
            raise unknown("model", text, sheet.models)
    return [[soldier] for soldier in muster.soldiers(muster.parse_unit(text))]


def weapons_of(sheet: Sheet, soldier: Soldier) -> dict[str, bool]:
    """The names that it answers to, and whether each is for melee."""
    blade = sheet.models[soldier.model].melee
    guns = {soldier.gun: False, RANGED: False} if soldier.gun else {}
    return guns | ({blade: True} if blade else {}) | {MELEE: True}


def wielding(sheet: Sheet, models: list[list[Soldier]], typed: str) -> tuple[list[Soldier], bool]:
    """The models that have a weapon, and whether it is for melee."""
    own = {n: m for ways in models for way in ways for n, m in weapons_of(sheet, way).items()}
    if not (name := find(typed, own)):
        named = (name for model in sheet.models.values() for name in (*model.guns, model.melee))
        name = spelling("weapon", typed, dict.fromkeys([RANGED, MELEE, *filter(None, named)]))
        lacks = "ranged weapon" if name == RANGED else name
        raise InputError(f"the attacker has no {lacks}. Choose from: {', '.join(own)}.")
    able = [[way for way in ways if name in weapons_of(sheet, way)] for ways in models]
    if name == RANGED and len(guns := max(able, key=len)) > 1:
        raise InputError(f"name the {guns[0].model}'s gun: {' or '.join(map(str, guns))}.")
    return [ways[0] for ways in able if ways], own[name]


def inches_apart(sheet: Sheet, given: Conditions, melee: bool) -> int:
    """Every range is a whole number, so rounding up changes nothing."""
    distance, reach = given.distance, sheet.melee_range
    if distance is None:
        if given.geometry and not melee:
            raise InputError(f"{ABILITIES[GEOMETRY]} depends on the distance: give one.")
        return 0 if melee else reach + 1
    if not 0 <= distance <= LONGEST_SIDE:
        raise InputError(f"a distance is from 0 to {LONGEST_SIDE} inches, not {distance:g}.")
    if melee and distance > reach:
        raise InputError(f'melee reaches {reach}", and the target is {distance:g}" away.')
    if not melee and distance <= reach:
        raise InputError(f'a unit within {reach}" of an enemy cannot shoot.')
    return math.ceil(distance)


class Field:
    """One row of cells, with all of a side's models at one end of it."""

    def __init__(self, game: "Crucible", inches: int, cover: bool) -> None:
        self.rulebook, self.rules, self.inches = game.rulebook, game.rules[0], inches
        slot = game.new_slots(1)[0]
        strip = Terrain("strip", (OPEN * (inches + 1) + (COVER if cover else OPEN),))
        ground = ground_of(strip, self.rulebook.sheet.cover_range)
        self.battle, self.world = slot.state, World(self.rules, ground[0], slot.dice, SILENT_LOG[0])

    def stand(self, seat: int, soldiers: list[Soldier], moved: bool) -> Any:
        """In the commander's row, so that it is in range of its own Purifying Hymn."""
        index = first_unit(self.battle, seat)
        unit, profiles = self.battle.units[index], map(self.rulebook.soldiers.index, soldiers)
        deployment.enlist(unit, np.array([0, len(soldiers), *profiles]), 0)
        unit.index, unit.owner, unit.placed = index, seat, True
        unit.models["cell"], unit.models["moved"] = seat * (self.inches + 1), moved
        return unit

    def trigger(self, seat: int, soldier: Soldier, ability: int, wanted: bool) -> None:
        if not wanted:
            return
        if ABILITIES[ability] not in abilities_of(self.rulebook.muster, soldier):
            raise InputError(f"the {soldier.model}'s faction has no {ABILITIES[ability]}.")
        self.battle.sides[seat].triggered[ability] = True
        self.battle.activation.zealous |= ability == ZEAL

    def dice(self, unit: Any, target: Any, scour: bool) -> list[Volley]:
        attack = self.battle.attack
        attacks.take_aim(self.battle, self.world, unit, target)
        attack.scouring = scour
        attacks.gather_dice(self.battle, self.rules)
        if not attack.count:
            longest = max(profile_of(self.rules, unit, each).gun.range for each in standing(unit))
            raise InputError(f'the target is out of range, which is {longest}".')
        if scour and attacks.scourer(self.battle, self.rules) not in standing(unit):
            raise InputError("no model that takes part in this Attack has Scour.")
        return [
            Volley(1, int(attack.needs[model]), self._weapon(unit, model))
            for model in attack.dice["model"][: attack.count].tolist()
        ]

    def _weapon(self, unit: Any, model: int) -> Any:
        return weapon_of(profile_of(self.rules, unit, model), self.battle.attack.melee)


def abilities_of(muster: Muster, soldier: Soldier) -> set[str]:
    """Of the factions that can field a model."""
    return {
        ability
        for ways in muster.choices.values()
        for unit in ways
        if soldier in muster.soldiers(unit)
        for ability in muster.sheet.factions[muster.faction_of(unit)].abilities
    }
