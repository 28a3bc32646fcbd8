"""A battle as JSON-ready data: what it holds, and taking one."""

from typing import Annotated, Any

from pydantic import Field

from coven_rl.envs.core.board import Edge
from coven_rl.envs.core.records import NONE
from coven_rl.envs.core.schema import Schema, Versioned
from coven_rl.envs.core.snapshots import index_or_none, plain
from coven_rl.envs.core.terrain import SavedMap
from coven_rl.envs.coven.describe import Narrator
from coven_rl.envs.coven.missions import relic_is_loose
from coven_rl.envs.coven.rulebook import Rulebook
from coven_rl.envs.coven.scenario import Scenario
from coven_rl.envs.coven.sheet import MOST_ITEMS, CoreRules, Designation
from coven_rl.envs.coven.state import (
    FIRST_ITEM_SLOT,
    HERETECH_SLOT,
    MOST_CORPSES,
    PLAYERS,
    PROFILE_SLOT,
    QUARTERS,
    Step,
)

Total = Annotated[int, Field(ge=0, le=1_000_000)]
Seat = Annotated[int, Field(ge=0, lt=PLAYERS)]
Cell = tuple[Total, Total]  # column and row


class SavedModel(Schema):
    index: Total  # each side owns an equal run of indexes
    type: str
    items: Annotated[list[str], Field(max_length=MOST_ITEMS)] = []
    heretech: str | None = None
    designation: Seat | None = None  # whose profile it has, if a Relic brought it from another
    unit: Annotated[int, Field(ge=0, le=1_000)]
    number: Annotated[int, Field(ge=1, le=1_000)] = 1
    cell: Cell | None = None
    injuries: Total = 0
    ready: bool = True
    acting: bool = False
    companion: bool = False


class SavedSide(Schema):
    army: str
    mission: str
    edge: str
    vp: Total = 0
    injuries: Total = 0
    slain: Total = 0
    lost_hp: Total = 0
    units: Annotated[int, Field(ge=0, le=1_000)] = 0
    order: str | None = None
    used_orders: list[str] = []


class SavedRelic(Schema):
    heretech: str
    carrier: Total | None = None
    spot: tuple[float, float] | None = None  # in inches, while it is loose
    claimed: bool = False


class SavedTask(Schema):
    step: str
    player: Seat
    model: Total | None = None
    value: Total | None = None


class Snapshot(Versioned):
    env: str
    rules: CoreRules
    designations: tuple[Designation, Designation]
    automatic_setup: bool = False
    first_turn: Seat | None = None
    map: SavedMap
    done: bool = False
    turn: Total
    first_to_place: Seat = 0
    initiative: Seat | None = None
    first_finished: Seat | None = None
    marksman_offered: bool = False
    attacks_made: Total = 0
    attacks_owed: Total = 0
    orator: Total | None = None
    sides: tuple[SavedSide, SavedSide]
    models: list[SavedModel]
    corpses: Annotated[list[Cell], Field(max_length=MOST_CORPSES)] = []
    sacrifices: Annotated[list[Total], Field(min_length=QUARTERS, max_length=QUARTERS)]
    relic: SavedRelic | None = None
    agenda: Annotated[list[SavedTask], Field(min_length=1)]  # the pending decision comes first


# Fields that are saved as they are, and those in which NONE is saved as null.
BATTLE_FIELDS = (
    "done",
    "turn",
    "first_to_place",
    "marksman_offered",
    "attacks_made",
    "attacks_owed",
)
BATTLE_INDEXES = ("initiative", "first_finished", "orator")
SIDE_FIELDS = ("vp", "injuries", "slain", "lost_hp", "units")
MODEL_FIELDS = ("index", "unit", "number", "injuries", "ready", "acting", "companion")


def take_snapshot(env: str, narrator: Narrator, scenario: Scenario) -> dict[str, Any]:
    battle, rulebook = narrator.battle, narrator.rulebook
    waiting = battle.agenda[: battle.agenda_count][::-1]
    return {
        "format": Snapshot.newest_format,
        "env": env,
        **plain(battle, BATTLE_FIELDS),
        **{name: index_or_none(battle[name]) for name in BATTLE_INDEXES},
        "sides": [saved_side(narrator, scenario, seat) for seat in range(len(battle.sides))],
        "models": [saved_model(narrator, model) for model in battle.models if model.alive],
        "corpses": [saved_cell(narrator, cell) for cell in battle.corpses[: battle.corpse_count]],
        "sacrifices": battle.sacrifices.tolist(),
        "relic": saved_relic(battle, rulebook),
        "agenda": [saved_task(task, Step(task.step).name) for task in (battle.task, *waiting)],
        "first_turn": rulebook.first_turn,
        **saved_setting(rulebook, scenario),
    }


def saved_setting(rulebook: Rulebook, scenario: Scenario) -> dict[str, Any]:
    return {
        "map": {"name": scenario.terrain.name, "terrain": list(scenario.terrain.rows)},
        "automatic_setup": rulebook.automatic_setup,
        "rules": rulebook.core.model_dump(mode="json"),
        "designations": [
            each.model_dump(mode="json", exclude_defaults=True) for each in rulebook.designations
        ],
    }


def saved_cell(narrator: Narrator, cell: int) -> list[int] | None:
    return None if cell == NONE else [int(inches) for inches in narrator.centre(cell)]


def saved_side(narrator: Narrator, scenario: Scenario, seat: int) -> dict[str, Any]:
    side = narrator.battle.sides[seat]
    return {
        "army": str(scenario.lists[seat]),
        "mission": scenario.missions[seat],
        "edge": Edge(side.edge).name.lower(),
        **plain(side, SIDE_FIELDS),
        **saved_orders(narrator, seat),
    }


def saved_orders(narrator: Narrator, seat: int) -> dict[str, Any]:
    side, orders = narrator.battle.sides[seat], narrator.rulebook.designations[seat].orders
    return {
        "order": None if side.order == NONE else narrator.order_name(seat, side.order),
        "used_orders": [name for name, used in zip(orders, side.used_orders, strict=False) if used],
    }


def saved_model(narrator: Narrator, model: Any) -> dict[str, Any]:
    names, profiles = narrator.rulebook.gear_names, narrator.rulebook.profiles
    seats = [seat for seat, own in enumerate(profiles) if model.gear[PROFILE_SLOT] in own.values()]
    return {
        **plain(model, MODEL_FIELDS),
        "type": narrator.type_of(model),
        "items": [names[gear] for gear in model.gear[FIRST_ITEM_SLOT:HERETECH_SLOT] if gear],
        "heretech": names[model.gear[HERETECH_SLOT]] or None,
        "designation": None if model.owner in seats else seats[0],
        "cell": saved_cell(narrator, model.cell),
    }


def saved_relic(battle: Any, rulebook: Rulebook) -> dict[str, Any] | None:
    relic = battle.relic
    if not relic.gear:
        return None
    return {
        "heretech": rulebook.gear_names[relic.gear],
        "carrier": index_or_none(relic.carrier),
        "spot": [half / 2 for half in relic.spot.item()] if relic_is_loose(battle) else None,
        "claimed": bool(relic.claimed),
    }


def saved_task(task: Any, step: str) -> dict[str, Any]:
    return {
        "step": step.lower(),
        "player": int(task.player),
        "model": index_or_none(task.subject),
        "value": index_or_none(task.value),
    }
