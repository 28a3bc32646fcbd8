"""A list while a person builds it: what there is to choose from, and what they have so far."""

from coven_rl.envs.core.errors import InputError
from coven_rl.envs.core.files import parse_toml
from coven_rl.envs.core.guide import Catalogue, Draft, Pick, Term, UnitType
from coven_rl.envs.core.names import find, spelling
from coven_rl.envs.coven.glossary import item_words, mission_words, unit_words
from coven_rl.envs.coven.lists import Muster, Unit
from coven_rl.envs.coven.pools import SHELF, ListFile, named_lists
from coven_rl.envs.coven.sheet import CoreRules


def catalogue_of(muster: Muster, core: CoreRules) -> Catalogue:
    sheet = muster.designation
    heretech = sheet.heretech if sheet.list.heretech else {}
    ready_made = {name: draft_of(muster, name) for name in named_lists()}
    return Catalogue(
        size=sheet.list.units,
        units=tuple(
            unit_type(muster, name, core) for name in sheet.units if sheet.units[name].most
        ),
        items=tuple(Term(name, item_words(item, core)) for name, item in sheet.equipment.items()),
        extra_title="Heretech",
        extras=tuple(Term(name, item_words(piece, core)) for name, piece in heretech.items()),
        lists=tuple(Term(name, each.line) for name, each in ready_made.items() if not each.problem),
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


def draft_of(muster: Muster, text: str) -> Draft:
    picks: tuple[Pick, ...] = ()
    try:
        line = line_in(text)
        picks = tuple(map(pick_of, muster.parse_units(line)))
        return Draft(picks, str(muster.parse(line)))
    except InputError as error:
        return Draft(picks, text, str(error))


def line_in(text: str) -> str:
    """From a line, the name of one of our lists, or what a list file holds. It is never a path."""
    if name := find(text, named_lists()):
        return str(SHELF.read(named_lists()[name]).text)
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\u00a0", " ").lstrip("\ufeff")
    return ListFile.read(parse_toml(text, "the list")).line if "=" in text else text
