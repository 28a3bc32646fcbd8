"""What there is to choose from, while a person builds a list."""

from coven_rl.envs.core.guide import Catalogue, Pick, Term, UnitType
from coven_rl.envs.core.names import spelling
from coven_rl.envs.coven.glossary import item_words, mission_words, unit_words
from coven_rl.envs.coven.lists import Muster, Unit
from coven_rl.envs.coven.sheet import CoreRules


def catalogue_of(muster: Muster, core: CoreRules, lists: tuple[Term, ...]) -> Catalogue:
    sheet = muster.designation
    heretech = sheet.heretech if sheet.list.heretech else {}
    return Catalogue(
        size=sheet.list.units,
        units=tuple(
            unit_type(muster, name, core) for name in sheet.units if sheet.units[name].most
        ),
        items=tuple(Term(name, item_words(item, core)) for name, item in sheet.equipment.items()),
        extra_title="Heretech",
        extras=tuple(Term(name, item_words(piece, core)) for name, piece in heretech.items()),
        lists=lists,
        missions=tuple(Term(name, mission_words(m, core)) for name, m in sheet.missions.items()),
    )


def unit_type(muster: Muster, name: str, core: CoreRules) -> UnitType:
    spec = muster.designation.units[name]
    loadouts = tuple(pick_of(unit).loadout for unit in muster.choices[name] if unit.items)
    carries = tuple(
        spelling("equipment", item, muster.designation.equipment) for item in spec.carries
    )
    return UnitType(name, unit_words(spec, core), carries, loadouts)


def pick_of(unit: Unit) -> Pick:
    return Pick(unit.type, " + ".join(unit.items), unit.heretech or "")
