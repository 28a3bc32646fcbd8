"""Laying a snapshot out as a battle. Compiled code checks no bounds, so all is checked here."""

from typing import Any

from coven_rl.envs.core.agenda import then
from coven_rl.envs.core.board import EDGES, Edge
from coven_rl.envs.core.errors import located
from coven_rl.envs.core.names import look_up, spelling
from coven_rl.envs.core.notation import MOST_ROLLED
from coven_rl.envs.core.snapshots import or_none, require
from coven_rl.envs.core.terrain import parse_terrain
from coven_rl.envs.core.world import World
from coven_rl.envs.coven import deployment, missions, models, orders
from coven_rl.envs.coven.agenda import first_model
from coven_rl.envs.coven.maps import SYMBOLS, check_playable
from coven_rl.envs.coven.rulebook import Rulebook, padded
from coven_rl.envs.coven.scenario import Scenario
from coven_rl.envs.coven.snapshot import (
    BATTLE_FIELDS,
    BATTLE_INDEXES,
    MODEL_FIELDS,
    SIDE_FIELDS,
    Cell,
    SavedModel,
    SavedRelic,
    SavedSide,
    SavedTask,
    Snapshot,
)
from coven_rl.envs.coven.state import CORPSES, NO_GEAR, RELIC, RITUAL, SLOTS, Step

# What a task's value is, for the steps that are about a model.
MODEL_VALUES = (Step.PLACE_MODEL, Step.WEAPON, Step.OPEN_HAND)
SLOT_VALUES = (Step.ATTACK_AGAIN, Step.SUMMON, Step.COMPANION)
INCH_VALUES = (Step.MOVE, Step.ZEAL_MOVE, Step.PUSH)
NO_VALUE = (
    Step.MARKSMAN,
    Step.MARKSMAN_TARGET,
    Step.TARGET,
    Step.STEAL,
    Step.INTERACT,
    Step.TELEPORT,
)
ABOUT_A_MODEL = (*MODEL_VALUES, *SLOT_VALUES, *INCH_VALUES, *NO_VALUE, Step.ARRIVE)
SETUP_STEPS = (
    Step.EDGE,
    Step.SET_UP_MISSIONS,
    Step.PLACE_CORPSE,
    Step.NEXT_DEPLOYMENT,
    Step.DEPLOY,
    Step.PLACE_MODEL,
)
NEVER_WAITING = (Step.ROLL_OFF, Step.INITIATIVE, Step.START_TURN, Step.END_TURN)


def scenario_of(saved: Snapshot, rulebook: Rulebook) -> Scenario:
    terrain = parse_terrain(saved.map.name, "\n".join(saved.map.terrain), SYMBOLS)
    check_playable(terrain, rulebook.core)
    seats = list(zip(saved.sides, rulebook.musters, strict=True))
    lists = tuple(muster.parse(side.army) for side, muster in seats)
    titles = [
        spelling("Mission", side.mission, muster.designation.missions) for side, muster in seats
    ]
    return Scenario(lists, tuple(titles), terrain)


def lay_out(saved: Snapshot, battle: Any, world: World, rulebook: Rulebook) -> None:
    """Leaves the pending decision on top of the agenda."""
    deployment.clear(battle)
    require(saved.turn <= rulebook.core.turns, f"turn {saved.turn} is past the last.")
    require(saved.turn == 0 or saved.initiative is not None, "nobody has the initiative.")
    for name in BATTLE_FIELDS + BATTLE_INDEXES:
        battle[name] = or_none(getattr(saved, name))
    for seat, side in enumerate(saved.sides):
        lay_out_side(side, seat, battle, world, rulebook)
    missions.declare_missions(battle, world.rules)
    for model in saved.models:
        with located(f"model {model.index}"):
            lay_out_model(model, battle, world, rulebook)
    require(saved.orator is None or saved.orator < len(battle.models), "there is no such orator.")
    lay_out_objectives(saved, battle, world, rulebook)
    lay_out_agenda(saved, battle, world)


def cell_at(cell: Cell, world: World) -> int:
    (x, y), board = cell, world.board
    require(x < board.width and y < board.height, f"{cell} is off the board.")
    require(not board.wall[y * board.width + x], f"{cell} is a wall.")
    return int(y * board.width + x)


def living_model(index: int | None, battle: Any) -> Any:
    exists = index is not None and index < len(battle.models) and battle.models[index].alive
    require(exists, f"there is no model {index}.")
    return battle.models[index]


def lay_out_side(
    saved: SavedSide, seat: int, battle: Any, world: World, rulebook: Rulebook
) -> None:
    side, designation = battle.sides[seat], rulebook.designations[seat]
    for name in SIDE_FIELDS:
        side[name] = getattr(saved, name)
    side.mission = list(designation.missions).index(
        spelling("Mission", saved.mission, designation.missions)
    )
    side.edge = look_up("edge", saved.edge, Edge.__members__)
    square = world.board.width == world.board.height
    require(square or side.edge % (EDGES // 2) == 0, "an oblong board has no such edge.")
    lay_out_orders(saved.order, saved.used_orders, seat, battle, world, rulebook)


def lay_out_orders(
    order: str | None, used: list[str], seat: int, battle: Any, world: World, rulebook: Rulebook
) -> None:
    indexes = {name: index for index, name in enumerate(rulebook.designations[seat].orders)}
    for name in used:
        battle.sides[seat].used_orders[look_up("Order", name, indexes)] = True
    if order is not None:
        orders.proclaim(battle, world.rules, seat, look_up("Order", order, indexes))


def lay_out_model(saved: SavedModel, battle: Any, world: World, rulebook: Rulebook) -> None:
    require(saved.index < len(battle.models), "its index is too high.")
    model = battle.models[saved.index]
    require(not model.alive, "its index is used twice.")
    in_run = saved.index - first_model(battle, model.owner) < world.rules.most_models
    require(in_run, "its side has too many models.")
    source = model.owner if saved.designation is None else saved.designation
    items = rulebook.items[source]
    model.gear = [
        look_up("unit", saved.type, rulebook.profiles[source]),
        *padded([look_up("equipment", name, items) for name in saved.items]),
        look_up("Heretech", saved.heretech, items) if saved.heretech else NO_GEAR,
        NO_GEAR,
    ]
    for name in MODEL_FIELDS:
        model[name] = getattr(saved, name)
    model.alive = True
    models.equip(world.rules, model)
    side = battle.sides[model.owner]
    side.units = max(side.units, model.unit + 1)
    require(saved.cell or battle.turn == 0, "it has no cell.")
    if saved.cell:
        require(models.is_free(battle, world, cell_at(saved.cell, world)), "its cell is taken.")
        models.put(battle, world, model, cell_at(saved.cell, world))


def lay_out_objectives(saved: Snapshot, battle: Any, world: World, rulebook: Rulebook) -> None:
    markers = {CORPSES: saved.corpses, RITUAL: any(saved.sacrifices), RELIC: saved.relic}
    for kind, present in markers.items():
        require(not present or missions.in_play(battle, kind), "it has another Mission's markers.")
    for cell in saved.corpses:
        missions.add_corpse(battle, cell_at(cell, world))
    battle.sacrifices = saved.sacrifices
    if saved.relic:
        lay_out_relic(saved.relic, battle, world, rulebook.items[battle.mission_owners[RELIC]])


def lay_out_relic(saved: SavedRelic, battle: Any, world: World, items: dict[str, int]) -> None:
    relic = battle.relic
    relic.gear, relic.claimed = look_up("Heretech", saved.heretech, items), True
    if saved.carrier is not None:
        missions.take_relic(battle, world, living_model(saved.carrier, battle))
        return
    x, y = saved.spot or (0, 0)
    inside = 0.5 <= x <= world.board.width - 0.5 and 0.5 <= y <= world.board.height - 0.5
    require(inside, "the Relic has neither a carrier nor a spot on the board.")
    relic.spot, relic.claimed = (round(2 * x), round(2 * y)), saved.claimed


def lay_out_agenda(saved: Snapshot, battle: Any, world: World) -> None:
    steps = [look_up("step", task.step, Step.__members__) for task in saved.agenda]
    last = Step.END_TURN if saved.turn else Step.INITIATIVE
    require(len(steps) <= len(battle.agenda) // 2, "the agenda is too long.")
    require(steps[-1] == last, f"the agenda must end with {last.name.lower()}.")
    goes_on = Step.NEXT_ACTIVATION in steps or Step.ACTIVATE in steps
    has_starter = saved.turn == 0 or goes_on or saved.first_finished is not None
    require(has_starter, "nobody would have the next turn's initiative.")
    for step in steps[:-1]:
        in_season = step not in NEVER_WAITING and (step in SETUP_STEPS) == (saved.turn == 0)
        require(in_season and not saved.done, f"{step.name.lower()} cannot be on this agenda.")
    for step, task in reversed(list(zip(steps, saved.agenda, strict=True))):
        with located(step.name.lower()):
            check_task(step, task, battle, world)
        then(battle, step, task.player, or_none(task.model), or_none(task.value))
    if saved.turn == 0:
        check_all_will_deploy(saved, steps, battle)
    if saved.done:
        battle.task, battle.agenda_count = battle.agenda[0], 0
        battle.player = battle.task.player


def check_all_will_deploy(saved: Snapshot, steps: list[Step], battle: Any) -> None:
    tasks = zip(steps, saved.agenda, strict=True)
    placing = {task.model for step, task in tasks if step == Step.PLACE_MODEL}
    choosing = Step.NEXT_DEPLOYMENT in steps or Step.DEPLOY in steps
    bearers = [model for model in battle.models if model.ready and not model.companion]
    for model in battle.models:
        will_be_chosen = choosing and any(models.in_unit_with(each, model) for each in bearers)
        accounted_for = models.on_board(model) or model.index in placing or will_be_chosen
        require(accounted_for or not model.alive, f"model {model.index} would never be deployed.")


def check_task(step: Step, task: SavedTask, battle: Any, world: World) -> None:
    if step in ABOUT_A_MODEL or task.model is not None:
        living_model(task.model, battle)
    if step in MODEL_VALUES:
        living_model(task.value, battle)
    elif step in (*SLOT_VALUES, *INCH_VALUES, Step.ARRIVE, Step.ZEAL):
        limits = {Step.ARRIVE: len(battle.occupied), Step.ZEAL: battle.sides[task.player].units + 1}
        limit = limits.get(step, SLOTS if step in SLOT_VALUES else MOST_ROLLED + 1)
        require(task.value in range(limit), f"its value must be from 0 to {limit - 1}.")
    if step == Step.ARRIVE:
        require(models.is_free(battle, world, or_none(task.value)), "its cell is taken.")
