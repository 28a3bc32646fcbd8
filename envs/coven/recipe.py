"""What a replay keeps of a battle: its rule data, what was dealt, and each position in brief."""

from typing import Any

from coven_rl.envs.core.errors import InputError
from coven_rl.envs.core.names import spelling
from coven_rl.envs.core.pools import Entry
from coven_rl.envs.core.schema import Schema
from coven_rl.envs.core.terrain import SavedMap, parse_terrain
from coven_rl.envs.coven.maps import SYMBOLS, check_playable
from coven_rl.envs.coven.missions import relic_is_loose
from coven_rl.envs.coven.pools import Pool
from coven_rl.envs.coven.rulebook import Rulebook
from coven_rl.envs.coven.scenario import Scenario, Scenarios
from coven_rl.envs.coven.sheet import Designation

ORDERED_TABLES = ("units", "equipment", "heretech", "orders", "missions")


class Recipe(Schema):
    lists: tuple[str, str]
    missions: tuple[str, str]
    map: SavedMap
    setup: str
    first_turn: int | None
    rules: dict[str, Any]  # read as house rules, so that a number added later is as printed
    designations: list[dict[str, Any]]  # one for both seats, or one for each

    def rule_options(self) -> dict[str, Any]:
        options = {"rules": self.rules, "setup": self.setup, "first_turn": self.first_turn}
        return options | {"designations": list(map(read_designation, self.designations))}

    def scenarios(self, rulebook: Rulebook, split: str) -> Scenarios:
        """Leaves nothing to chance, and takes no name for a path."""
        terrain = parse_terrain(self.map.name, "\n".join(self.map.terrain), SYMBOLS)
        check_playable(terrain, rulebook.core)
        pools = map(Pool, ([Entry(line)] for line in self.lists), rulebook.musters)
        seats = zip(self.missions, rulebook.designations, strict=True)
        titles = (spelling("Mission", title, designation.missions) for title, designation in seats)
        return Scenarios(tuple(pools), tuple(titles), terrain, split)


def recipe_of(scenario: Scenario, rulebook: Rulebook) -> dict[str, Any]:
    first, second = map(saved_designation, rulebook.designations)
    return {
        "lists": [str(army) for army in scenario.lists],
        "missions": list(scenario.missions),
        "map": {"name": scenario.terrain.name, "terrain": list(scenario.terrain.rows)},
        "setup": "auto" if rulebook.automatic_setup else "manual",
        "first_turn": rulebook.first_turn,
        "rules": rulebook.core.model_dump(mode="json"),
        "designations": [first] if first == second else [first, second],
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
