"""Laying a snapshot out as a battle. Compiled rules check nothing, so all is checked here."""

import itertools
import re
from collections.abc import Mapping, Sequence
from typing import Any

from coven_rl.envs.core.agenda import commit, then
from coven_rl.envs.core.board import Edge
from coven_rl.envs.core.names import look_up
from coven_rl.envs.core.records import NONE
from coven_rl.envs.core.snapshots import or_none, require
from coven_rl.envs.core.world import World
from coven_rl.envs.crucible import attacks, formation
from coven_rl.envs.crucible.sheet import ABILITIES
from coven_rl.envs.crucible.snapshot import (
    ACTIVATION_FIELDS,
    ATTACK_STEPS,
    SIDE_FIELDS,
    UNIT_FIELDS,
    Cell,
    SavedAttack,
    SavedSide,
    SavedUnit,
    Snapshot,
)
from coven_rl.envs.crucible.state import Step
from coven_rl.envs.crucible.units import first_unit, profile_of, standing

Task = tuple[int, int, int, int]  # its step, player, unit and value
EDGES = {"south": Edge.SOUTH, "north": Edge.NORTH}
SETUP_STEPS = (Step.OBJECTIVE, Step.EDGE, Step.DEPLOY, Step.PLACE, Step.NEXT_DEPLOYMENT)
NEVER_WAITING = (Step.SET_UP, Step.START_ROUND, Step.END_ROUND)
ON_THE_BOARD = (Step.ACTION, Step.SURGE_ACTION, Step.FIGHT, Step.HEAL, *ATTACK_STEPS)
OF_ONE_UNIT = (*ON_THE_BOARD, Step.SURGE, Step.END_ACTIVATION)
# The orders in which steps can wait. In another, a unit might be removed before its step.
ATTACK = "(scour roll_to_hit )?reroll damage "
ACTIVATION = f"({ATTACK}|surge |surge_action |(heal )+)?action end_activation "
FREE_ATTACK = f"(fight |{ATTACK})?"
DEPLOYMENT = "((objective )*edge next_deployment |deploy |(place )?next_deployment )?start_round "
ROUND = f"(first |activate |({ACTIVATION})?next_activation )?end_round "


def lay_out(saved: Snapshot, battle: Any, world: World, players: int) -> None:
    """Over a battle that has just been mustered. Leaves the agenda empty."""
    rules = world.rules
    require(len(saved.sides) == players, f"it has {len(saved.sides)} sides for {players} players.")
    require(saved.round <= rules.rounds, f"round {saved.round} is past the last.")
    require(saved.last_to_activate in (None, *range(players)), "last_to_activate is no player.")
    battle.done, battle.battle_round, battle.agenda_count = saved.done, saved.round, 0
    battle.last_to_activate = or_none(saved.last_to_activate)
    cells = [cell_at(world, cell) for cell in saved.objectives]
    require(len(set(cells)) == len(cells) <= rules.objectives, "it has too many objectives.")
    battle.objective_count, battle.objectives[: len(cells)] = len(cells), cells
    for seat, side in enumerate(saved.sides):
        lay_out_side(side, seat, battle, world)
    if saved.activation:
        placed_unit(battle, saved.activation.unit)
        require(saved.activation.actions <= rules.actions, "the activation has too many actions.")
        for name in ACTIVATION_FIELDS:
            battle.activation[name] = getattr(saved.activation, name)
    if saved.attack:
        lay_out_attack(saved.attack, battle, world)


def cell_at(world: World, cell: Cell) -> int:
    (x, y), ground = cell, world.board
    require(x < ground.width and y < ground.height, f"{cell} is off the board.")
    return int(y * ground.width + x)


def placed_unit(battle: Any, index: int) -> Any:
    on_board = 0 <= index < len(battle.units) and battle.units[index].placed
    require(on_board, f"no unit {index} is on the board.")
    return battle.units[index]


def lay_out_side(saved: SavedSide, seat: int, battle: Any, world: World) -> None:
    side, run = battle.sides[seat], slice(first_unit(battle, seat), first_unit(battle, seat + 1))
    require(saved.momentum <= world.rules.most_momentum, f"player {seat} has too much Momentum.")
    side.edge = look_up("edge", saved.edge, EDGES)
    side.triggered = [ability in saved.triggered for ability in ABILITIES]
    for ability, has, used in zip(ABILITIES, side.abilities, side.triggered, strict=True):
        require(has or not used, f"player {seat}'s faction has no {ability}.")
    for name in SIDE_FIELDS:
        side[name] = getattr(saved, name)
    units = [unit for unit in battle.units[run] if unit.headcount]
    require(len(units) == len(saved.units), f"player {seat}'s list has {len(units)} units.")
    for unit, saved_unit in zip(units, saved.units, strict=True):
        lay_out_unit(saved_unit, unit, battle, world)


def lay_out_unit(saved: SavedUnit, unit: Any, battle: Any, world: World) -> None:
    name = f"unit {unit.index}"
    require(len(saved.cells) <= unit.headcount, f"{name} has only {unit.headcount} models.")
    require(not (saved.destroyed and saved.cells), f"{name} is destroyed, yet has models.")
    for field in UNIT_FIELDS:
        unit[field] = getattr(saved, field)
    unit.placed, unit.ready = bool(saved.cells), saved.ready and not saved.destroyed
    unit.fallen = unit.headcount - len(saved.cells) if saved.cells or saved.destroyed else 0
    most = profile_of(world.rules, unit, unit.fallen).ct - 1 if unit.placed else 0
    require(unit.damage <= most, f"{name} can have at most {most} damage.")
    for model, place in zip(standing(unit), saved.cells, strict=True):
        cell = cell_at(world, place)
        require(not battle.occupied[cell], f"two models stand on {place}.")
        unit.models[model].cell = unit.models[model].bound_for = cell
        unit.models[model].moved, battle.occupied[cell] = model in saved.moved, True
    followers = standing(unit)[:-1]
    chained = (
        formation.joins_chain(world, unit, each, unit.models[each].cell) for each in followers
    )
    require(all(chained), f"each model of {name} must be in coherency with a later one.")


def lay_out_attack(saved: SavedAttack, battle: Any, world: World) -> None:
    unit, target = placed_unit(battle, saved.unit), placed_unit(battle, saved.target)
    require(unit.owner != target.owner, "an Attack's target is an enemy.")
    attack = battle.attack
    attacks.take_aim(battle, world, unit, target)
    attack.scouring, attack.ones_rerolled = saved.scouring, saved.ones_rerolled
    if saved.faces:
        attacks.gather_dice(battle, world.rules)
        require(len(saved.faces) == attack.count, f"the Attack rolls {attack.count} dice.")
    for index, face in enumerate(saved.faces):
        require(1 <= face <= world.rules.die, f"a D{world.rules.die} cannot show {face}.")
        attack.dice[index].face, attack.dice[index].rerolled = face, index in saved.rerolled


def tasks_in(saved: Snapshot, steps: Mapping[str, int]) -> list[Task]:
    return [
        (look_up("step", task.step, steps), task.player, or_none(task.unit), or_none(task.value))
        for task in saved.agenda
    ]


def require_order(steps: Sequence[int], pattern: str) -> None:
    names = [Step(step).name.lower() for step in steps]
    in_order = re.fullmatch(pattern, "".join(f"{name} " for name in names))
    require(in_order, f"no battle has these steps waiting in this order: {', '.join(names)}.")


def check_duel(tasks: Sequence[Task], battle: Any) -> None:
    steps, setting_up = [task[0] for task in tasks], battle.battle_round == 0
    last = Step.START_ROUND if setting_up else Step.END_ROUND
    require(len(tasks) <= len(battle.agenda) // 2, "the agenda is too long.")
    require(steps[-1] == last, f"the agenda must end with {last.name.lower()}.")
    require_order(steps, DEPLOYMENT if setting_up else ROUND)
    require(tasks[-1][2] == NONE, f"{last.name.lower()} is about no unit.")
    for _, player, *_ in tasks:
        require(player < len(battle.sides), f"there is no player {player}.")
    northerners = battle.sides["edge"].tolist().count(Edge.NORTH)
    require(
        northerners == (Step.EDGE not in steps),
        "edges are south until one is chosen, and then opposite.",
    )
    placing = [unit for step, _, unit, _ in tasks if step == Step.PLACE]
    for unit in battle.units[battle.units["headcount"] > 0]:
        # One that is neither on the board nor waiting was destroyed, or found no room.
        waits = bool(unit.ready and (setting_up or not unit.placed)) + (unit.index in placing)
        fine = waits <= (setting_up and not unit.placed)
        require(fine, f"unit {unit.index} must be either deployed or waiting to be.")


def check_tasks(tasks: Sequence[Task], saved: Snapshot, battle: Any, world: World) -> None:
    """The game's own steps, of all but the last task."""
    steps = [task[0] for task in tasks]
    objectives = battle.objective_count + steps.count(Step.OBJECTIVE)
    require(objectives <= world.rules.objectives, "it would place too many objectives.")
    attack = [step for step in steps if step in ATTACK_STEPS]
    rest = list(ATTACK_STEPS[ATTACK_STEPS.index(Step.REROLL) if battle.attack.count else 0 :])
    require(attack == (rest if saved.attack else []), "the agenda does not match the Attack.")
    for step, player, unit, value in tasks[:-1]:
        if step in list(Step):
            check_task(Step(step), player, unit, value, battle)
    check_activation(tasks, saved)


def check_activation(tasks: Sequence[Task], saved: Snapshot) -> None:
    """Or the free Attack of a Fight step."""
    own = list(itertools.takewhile(lambda task: task[0] in OF_ONE_UNIT, tasks))
    later = [task for task in tasks[len(own) :] if task[0] in OF_ONE_UNIT]
    require(not later, "the steps of an activation or an Attack come first on the agenda.")
    require(len({task[1] for task in own}) <= 1, "an activation or an Attack is one player's.")
    require(own or not saved.activation, "the activation is not on the agenda.")
    require_order([task[0] for task in own], ACTIVATION if saved.activation else FREE_ATTACK)


def check_task(step: Step, player: int, index: int, value: int, battle: Any) -> None:
    name = step.name.lower()
    in_season = step not in NEVER_WAITING and (step in SETUP_STEPS) == (battle.battle_round == 0)
    require(in_season, f"{name} cannot be on this agenda.")
    if step not in (*ON_THE_BOARD, Step.PLACE, Step.END_ACTIVATION):
        require(index == NONE, f"{name} is about no unit.")
        return
    own = first_unit(battle, player) <= index < first_unit(battle, player + 1)
    require(own and battle.units[index].headcount, f"{name} needs a unit of player {player}.")
    unit = battle.units[index]
    fits = unit.fallen < unit.headcount and unit.placed == (step != Step.PLACE)
    require(fits or step == Step.END_ACTIVATION, f"{name}'s unit is misplaced.")
    require(step != Step.HEAL or value in standing(unit), f"{name}'s value is a model of its unit.")
    require(step != Step.ACTION or index == battle.activation.unit, f"{name} needs an activation.")
    require(step not in ATTACK_STEPS or index == battle.attack.unit, f"{name} is the attacker's.")


def schedule(tasks: Sequence[Task], battle: Any) -> None:
    for task in tasks:
        then(battle, *task)
    commit(battle, 0)
    if battle.done:
        battle.task, battle.agenda_count, battle.legal_count = battle.agenda[0], 0, 0
        battle.player = battle.task.player
