"""Armies: their notation, their legality, and drawing them at random."""

import itertools
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from coven_rl.envs.core.errors import InputError
from coven_rl.envs.core.names import find, look_up, spelling, unknown
from coven_rl.envs.core.pools import Army, Shelf
from coven_rl.envs.core.seeds import Draws, pick
from coven_rl.envs.crucible.sheet import DATA, Sheet

SHELF = Shelf(DATA / "lists", one_unit_is_a_list=True)


class Soldier(NamedTuple):
    """One kind of model, with the gun that it has."""

    model: str
    gun: str | None
    picked: bool = False  # from several

    def __str__(self) -> str:
        return str(self.gun if self.picked else self.model)


class Unit(NamedTuple):
    type: str
    attachments: tuple[Soldier, ...] = ()

    def __str__(self) -> str:
        attached = " + ".join(map(str, self.attachments))
        return (f"{self.type}: {attached}" if attached else self.type).lower()


ArmyList = Army[Unit]


class Muster:
    """The armies that a sheet allows."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.commanders = {
            name: spelling("unit", faction.commander, sheet.units)
            for name, faction in sorted(sheet.factions.items())
        }
        self.choices = {name: list(self._with_attachments(name)) for name in sorted(sheet.units)}
        self._additions: dict[ArmyList, list[ArmyList]] = {}
        self._seeds = [
            army
            for commander in self.commanders.values()
            if self.is_legal(army := ArmyList([Unit(commander)]))
        ]
        if not self._seeds:
            raise InputError(f"{sheet.points} points pay for no faction's commander.")

    def armed(self, model: str) -> list[Soldier]:
        """A model with each gun that it may have."""
        name = spelling("model", model, self.sheet.models)
        guns = sorted(self.sheet.models[name].guns)
        return [Soldier(name, gun, len(guns) > 1) for gun in guns] or [Soldier(name, None)]

    def _with_attachments(self, name: str) -> Iterator[Unit]:
        ways = ([None, *self.armed(model)] for model in self.sheet.units[name].attachments)
        return (Unit(name, tuple(filter(None, way))) for way in itertools.product(*ways))

    def soldiers(self, unit: Unit) -> list[Soldier]:
        """In the order in which they take damage."""
        own = [self.armed(model)[0] for model in self.sheet.units[unit.type].models]
        return [*own, *unit.attachments]

    def faction_of(self, unit: Unit) -> str:
        return spelling("faction", self.sheet.units[unit.type].faction, self.sheet.factions)

    def is_commander(self, unit: Unit) -> bool:
        return unit.type in self.commanders.values()

    def points(self, units: Iterable[Unit]) -> int:
        return sum(
            self.sheet.units[unit.type].points
            + sum(self.sheet.models[each.model].points for each in unit.attachments)
            for unit in units
        )

    def in_order(self, units: Iterable[Unit]) -> ArmyList:
        """The commander comes first, and then the dearest."""
        return ArmyList(
            sorted(units, key=lambda u: (not self.is_commander(u), -self.points([u]), str(u)))
        )

    def problem(self, units: ArmyList | list[Unit]) -> str | None:
        """Why these units are no army."""
        factions = {self.faction_of(unit): unit for unit in units}
        if not factions:
            return f"an army needs a commander: {' or '.join(self.commanders.values())}."
        if len(factions) > 1:
            mixed = " and ".join(f"{unit.type} ({name})" for name, unit in factions.items())
            return f"an army is of one faction; this has {mixed}."
        (faction,) = factions
        if (count := sum(map(self.is_commander, units))) != 1:
            return f"a {faction} army has exactly one {self.commanders[faction]}; this has {count}."
        if (points := self.points(units)) > self.sheet.points:
            return f"an army has at most {self.sheet.points} points; this has {points}."
        if len(units) > self.sheet.most_units:
            return f"an army has at most {self.sheet.most_units} units; this has {len(units)}."
        return None

    def is_legal(self, units: ArmyList | list[Unit]) -> bool:
        return self.problem(units) is None

    def draw(self, rng: Draws, split: str) -> ArmyList:
        """Either faction, filled until nothing more fits. Full armies are too few to split."""
        return self.filled(pick(rng, self._seeds), rng)

    def filled(self, army: ArmyList, rng: Draws) -> ArmyList:
        while larger := self.additions(army):
            army = pick(rng, larger)
        return army

    def additions(self, army: ArmyList) -> list[ArmyList]:
        """The legal armies with one more unit or attachment."""
        if army not in self._additions:
            grown = [[*army, Unit(name)] for name in self.choices]
            for at, unit in enumerate(army):
                for larger in self.choices[unit.type]:
                    has = set(larger.attachments)
                    if has > set(unit.attachments) and len(has) == len(unit.attachments) + 1:
                        grown.append([*army[:at], larger, *army[at + 1 :]])
            self._additions[army] = sorted(set(map(self.in_order, filter(self.is_legal, grown))))
        return self._additions[army]

    def parse(self, text: str) -> ArmyList:
        units = self.parse_units(text)
        if problem := self.problem(units):
            raise InputError(problem)
        return self.in_order(units)

    def parse_units(self, text: str) -> list[Unit]:
        """They are separated by semicolons or line ends, and need not make a legal army."""
        return [self.parse_unit(part) for part in re.split(r"[;\n]", text) if part.strip()]

    def parse_unit(self, text: str) -> Unit:
        """`type: attachment + attachment`"""
        typed_type, _, typed_attachments = text.partition(":")
        name = self._unit_named(typed_type.strip())
        typed = filter(None, map(str.strip, re.split(r"[+,&]", typed_attachments)))
        attached = [self._attachment(name, each) for each in typed]
        for unit in self.choices[name]:
            if sorted(map(str, unit.attachments)) == sorted(map(str, attached)):
                return unit
        models = [each.model for each in attached]
        raise InputError(f"the {name} takes at most one {max(models, key=models.count)}.")

    def _unit_named(self, typed: str) -> str:
        units = self.sheet.units
        known = {other: name for name, unit in units.items() for other in (name, *unit.also)}
        for name in () if find(typed, known) else units:
            for way in self._ways_to_attach(name):
                if find(typed, [way.model, str(way)]):
                    advice = f'write "{Unit(name, (way,))}"'
                    raise InputError(f"the {way.model} is an attachment, not a unit: {advice}.")
        return look_up("unit", typed, known)

    def _ways_to_attach(self, name: str) -> list[Soldier]:
        return [way for model in self.sheet.units[name].attachments for way in self.armed(model)]

    def _attachment(self, name: str, typed: str) -> Soldier:
        """By its gun, by its name, or by both."""
        if not (ways := self._ways_to_attach(name)):
            raise InputError(f"the {name} takes no attachments, so cannot take {typed!r}.")
        known = {str(way): way for way in ways}
        if found := find(typed, spelt := known | {f"{w.model} {w.gun}": w for w in ways}):
            return spelt[found]
        if model := find(typed, [way.model for way in ways]):
            guns = " or ".join(map(str, self.armed(model)))
            raise InputError(f"name the {model} by its gun: {guns}.")
        raise unknown(f"attachment of the {name}", typed, known)
