"""A multiplayer battle as JSON-ready data, and laying one out again with every bound checked."""

from collections.abc import Sequence
from typing import Annotated, Any

from pydantic import Field

from coven_rl.envs.core.agenda import then
from coven_rl.envs.core.errors import located
from coven_rl.envs.core.names import look_up
from coven_rl.envs.core.schema import Schema, Versioned
from coven_rl.envs.core.snapshots import index_or_none, or_none, plain, require
from coven_rl.envs.core.terrain import SavedMap, parse_terrain
from coven_rl.envs.core.world import World
from coven_rl.envs.coven import deployment, restore, snapshot
from coven_rl.envs.coven.agenda import first_model
from coven_rl.envs.coven.describe import Narrator
from coven_rl.envs.coven.maps import SYMBOLS
from coven_rl.envs.coven.models import on_board
from coven_rl.envs.coven.multiplayer import engine
from coven_rl.envs.coven.multiplayer.models import has_a_survivor, is_fielded, is_listed
from coven_rl.envs.coven.multiplayer.rulebook import MultiplayerRulebook, MultiplayerRules
from coven_rl.envs.coven.scenario import Scenario
from coven_rl.envs.coven.sheet import Designation
from coven_rl.envs.coven.snapshot import SavedModel, Total
from coven_rl.envs.coven.state import Step
from coven_rl.envs.multiplayer import snapshot as war
from coven_rl.envs.multiplayer.state import FEWEST_PLAYERS, SEATS

BATTLE_FIELDS = ("done", "marksman_offered", "attacks_made", "attacks_owed")
SIDE_FIELDS = ("injuries", "slain", "lost_hp", "units")
REPLACED = (*restore.SETUP_STEPS, *restore.NEVER_WAITING, Step.ACTIVATE, Step.STEAL, Step.COMPANION)
STEPS = {step.name.lower(): step for step in Step if step not in REPLACED} | war.STEPS
STEPS["end_activation"] = Step.NEXT_ACTIVATION  # the format has taken its name, and its job
STEP_NAMES = {int(step): name for name, step in STEPS.items()}


class SavedSide(Schema):
    army: str
    listed: Total  # how many of its first models return when slain
    injuries: Total = 0
    slain: Total = 0
    lost_hp: Total = 0
    units: Annotated[int, Field(ge=0, le=1_000)] = 0
    order: str | None = None
    used_orders: list[str] = []


class SavedTask(snapshot.SavedTask):
    player: Total


class Snapshot(Versioned):
    env: str
    rules: MultiplayerRules
    designations: Annotated[
        tuple[Designation, ...], Field(min_length=FEWEST_PLAYERS, max_length=SEATS)
    ]
    automatic_setup: bool = False
    pick_order: tuple[int, ...] | None = None
    map: SavedMap
    done: bool = False
    marksman_offered: bool = True
    attacks_made: Total = 0
    attacks_owed: Total = 0
    orator: Total | None = None
    war: war.SavedWar
    sides: list[SavedSide]
    models: list[SavedModel]
    agenda: Annotated[list[SavedTask], Field(min_length=1)]  # the pending decision comes first


def take_snapshot(
    env: str, narrator: Narrator, book: MultiplayerRulebook, scenario: Scenario
) -> dict[str, Any]:
    battle, players = narrator.battle, len(book.designations)
    waiting = battle.agenda[: battle.agenda_count][::-1]
    return {
        "format": Snapshot.newest_format,
        "env": env,
        **plain(battle, BATTLE_FIELDS),
        "orator": index_or_none(battle.orator),
        "war": war.saved_war(battle.war, book.core, players),
        "sides": [saved_side(narrator, scenario, seat) for seat in range(players)],
        "models": [snapshot.saved_model(narrator, each) for each in battle.models if each.alive],
        "agenda": [
            snapshot.saved_task(task, STEP_NAMES[task.step]) for task in (battle.task, *waiting)
        ],
        "pick_order": book.pick_order and list(book.pick_order),
        **snapshot.saved_setting(book, scenario),
    }


def saved_side(narrator: Narrator, scenario: Scenario, seat: int) -> dict[str, Any]:
    return {
        "army": str(scenario.lists[seat]),
        "listed": int(narrator.battle.listed[seat]),
        **plain(narrator.battle.sides[seat], SIDE_FIELDS),
        **snapshot.saved_orders(narrator, seat),
    }


def scenario_of(saved: Snapshot, book: MultiplayerRulebook) -> Scenario:
    terrain = parse_terrain(saved.map.name, "\n".join(saved.map.terrain), SYMBOLS)
    book.check_map(terrain)
    require(len(saved.sides) == len(book.musters), "it needs a side for each Designation.")
    seats = zip(saved.sides, book.musters, strict=True)
    return Scenario(tuple(muster.parse(side.army) for side, muster in seats), (), terrain)


def lay_out(saved: Snapshot, battle: Any, world: World, book: MultiplayerRulebook) -> None:
    """Leaves the pending decision on top of the agenda."""
    players = len(saved.sides)
    deployment.clear(battle)
    engine.drop_missions(battle)
    war.lay_out_war(saved.war, battle, book.core, players)
    for seat, side in enumerate(saved.sides):
        battle.listed[seat] = side.listed
        for name in SIDE_FIELDS:
            battle.sides[seat][name] = getattr(side, name)
        restore.lay_out_orders(side.order, side.used_orders, seat, battle, world, book)
    for model in saved.models:
        with located(f"model {model.index}"):
            require(model.index < first_model(battle, players), "its index is too high.")
            restore.lay_out_model(model, battle, world, book)
    check_models(battle, saved.sides, book.core.most_models)
    for name in BATTLE_FIELDS:
        battle[name] = getattr(saved, name)
    battle.turn, battle.orator = saved.war.round, or_none(saved.orator)
    require(battle.orator < len(battle.models), "there is no such orator.")
    engine.take_stock(battle, world)
    lay_out_agenda(saved, battle, world)


def check_models(battle: Any, sides: Sequence[SavedSide], most: int) -> None:
    for seat, side in enumerate(sides):
        listed = battle.models["alive"][first_model(battle, seat) :][: side.listed]
        require(side.listed <= most and listed.all(), f"player {seat} lacks a listed model.")
    for model in battle.models:
        if model.alive and not on_board(model):
            with located(f"model {model.index}"):
                require(is_listed(battle, model), "a summoned model needs a cell.")
                beside = has_a_survivor(battle, model) or not is_fielded(model)
                require(not (beside and model.ready), "it cannot be ready without a cell.")


def lay_out_agenda(saved: Snapshot, battle: Any, world: World) -> None:
    steps = [look_up("step", task.step, STEPS) for task in saved.agenda]
    tasks = [
        (step, task.player, or_none(task.model), or_none(task.value))
        for step, task in zip(steps, saved.agenda, strict=True)
    ]
    war.check_agenda(tasks, battle, len(saved.sides))
    for step, task in zip(steps, saved.agenda, strict=True):
        if isinstance(step, Step):
            with located(step.name.lower()):
                require(battle.turn, "it cannot be on the agenda during set-up.")
                check_task(step, task, battle, world)
    for each in reversed(tasks):
        then(battle, *each)
    if saved.done:
        battle.task, battle.agenda_count = battle.agenda[0], 0
        battle.player = battle.task.player


def check_task(step: Step, task: SavedTask, battle: Any, world: World) -> None:
    """A companion's Attack and Interaction wait on the agenda while it enters."""
    restore.check_task(step, task, battle, world)
    about = [task.model, task.value if step in restore.MODEL_VALUES else None]
    for index in about if step not in (Step.TARGET, Step.INTERACT) else []:
        require(index is None or on_board(battle.models[index]), f"model {index} has no cell.")
