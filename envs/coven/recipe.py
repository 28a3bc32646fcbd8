"""What a replay keeps of a battle: its rule data, what was dealt, and each position in brief."""

from typing import Any

from coven_rl.envs.core.errors import InputError
from coven_rl.envs.core.names import spelling
from coven_rl.envs.core.pools import Entry
from coven_rl.envs.core.schema import Schema
from coven_rl.envs.core.terrain import SavedMap, parse_terrain
from coven_rl.envs.coven.maps import SYMBOLS
from coven_rl.envs.coven.missions import relic_is_loose
from coven_rl.envs.coven.pools import Pool
from coven_rl.envs.coven.rulebook import Rulebook
from coven_rl.envs.coven.scenario import Scenario, Scenarios
from coven_rl.envs.coven.sheet import Designation

ORDERED_TABLES = ("units", "equipment", "heretech", "orders", "missions")


class PlainRecipe(Schema):
    """What any number of players need."""

    lists: tuple[str, ...]
    map: SavedMap
    setup: str
    rules: dict[str, Any]  # read as house rules, so that a number added later is as printed
    designations: list[dict[str, Any]]  # one for all seats, or one for each

    def rule_options(self) -> dict[str, Any]:
        options = {"rules": self.rules, "setup": self.setup}
        return options | {"designations": list(map(read_designation, self.designations))}

    def scenarios(self, rulebook: Rulebook, split: str) -> Scenarios:
        """Leaves nothing to chance, and takes no name for a path."""
        terrain = parse_terrain(self.map.name, "\n".join(self.map.terrain), SYMBOLS)
        rulebook.check_map(terrain)
        pools = map(Pool, ([Entry(line)] for line in self.lists), rulebook.musters)
        return Scenarios(tuple(pools), (None,) * len(self.lists), terrain, split)


class Recipe(PlainRecipe):
    lists: tuple[str, str]
    missions: tuple[str, str]
    first_turn: int | None

    def rule_options(self) -> dict[str, Any]:
        return super().rule_options() | {"first_turn": self.first_turn}

    def scenarios(self, rulebook: Rulebook, split: str) -> Scenarios:
        plain = super().scenarios(rulebook, split)
        seats = zip(self.missions, rulebook.designations, strict=True)
        titles = (spelling("Mission", title, designation.missions) for title, designation in seats)
        return plain._replace(missions=tuple(titles))


def recipe_of(scenario: Scenario, rulebook: Rulebook) -> dict[str, Any]:
    own = {"missions": list(scenario.missions), "first_turn": rulebook.first_turn}
    return plain_recipe_of(scenario, rulebook) | own


def plain_recipe_of(scenario: Scenario, rulebook: Rulebook) -> dict[str, Any]:
    first, *others = map(saved_designation, rulebook.designations)
    return {
        "lists": [str(army) for army in scenario.lists],
        "map": {"name": scenario.terrain.name, "terrain": list(scenario.terrain.rows)},
        "setup": "auto" if rulebook.automatic_setup else "manual",
        "rules": rulebook.core.model_dump(mode="json"),
        "designations": [first] if all(first == each for each in others) else [first, *others],
    }


def saved_designation(designation: Designation) -> dict[str, Any]:
    """Tables become pairs: actions and rolls follow their order, which a JSON tool may not keep."""
    data = designation.model_dump(mode="json", exclude_defaults=True)
    return data | {table: list(data[table].items()) for table in ORDERED_TABLES if table in data}


def read_designation(data: dict[str, Any]) -> Designation:
    try:
        tables = {table: dict(data[table]) for table in ORDERED_TABLES if table in data}
    except (TypeError, ValueError):
        raise InputError("a Designation's tables must be pairs of a name and an entry.") from None
    return Designation.read(data | tables)


def fingerprint_of(battle: Any) -> list[Any]:
    """What is on the table, in no numbering of the engine's own. Saved replays depend on it."""
    models, relic = battle.models, battle.relic
    return [
        int(battle.turn),
        battle.sides["vp"].tolist(),
        [models[name][models["alive"]].tolist() for name in ("index", "cell", "injuries", "ready")],
        sorted(battle.corpses[: battle.corpse_count].tolist()),
        battle.sacrifices.tolist(),
        int(relic.carrier),
        list(relic.spot.item()) if relic_is_loose(battle) else None,
    ]
