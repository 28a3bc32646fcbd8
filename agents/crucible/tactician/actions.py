"""A unit's actions. Each is worth the best activation that begins with it."""

import math

import numpy as np
from numpy.typing import NDArray

from coven_rl.agents.crucible.tactician.ground import value_ground
from coven_rl.agents.crucible.tactician.weights import Mind
from coven_rl.envs.core.board import column_and_row
from coven_rl.envs.core.jit import kernel, widen
from coven_rl.envs.core.records import NONE
from coven_rl.envs.core.world import World
from coven_rl.envs.crucible.aiming import can_attack
from coven_rl.envs.crucible.forecast import damage_now, unit_ct
from coven_rl.envs.crucible.ground import cell_at
from coven_rl.envs.crucible.prospects import add_cell, assess, list_cells
from coven_rl.envs.crucible.state import Battle, Step, Unit
from coven_rl.envs.crucible.units import (
    cell_of,
    chosen_unit,
    is_enemy,
    is_engaged,
    leader,
    profile_of,
    subject,
)

Values = NDArray[np.float64]
RESTLESSNESS = 0.01  # a Move must be better than staying, and not just as good


@kernel
def attack_worth(battle: Battle, world: World, unit: Unit, target: Unit, mind: Mind) -> float:
    dealt = damage_now(battle, world, unit, target)
    finishing = mind.weights.finishing * dealt / unit_ct(world.rules, target)
    return mind.prospects.worth[target.index] * dealt * (1 + finishing)


@kernel
def best_attack(battle: Battle, world: World, unit: Unit, mind: Mind) -> float:
    melee, best = is_engaged(battle, world.board, world.rules, unit), 0.0
    for target in battle.units:
        if is_enemy(unit.owner, target) and can_attack(world, unit, target, melee):
            best = max(best, attack_worth(battle, world, unit, target, mind))
    return best


@kernel
def attack_after(battle: Battle, world: World, unit: Unit, first: Unit, mind: Mind) -> float:
    """The best second Attack: on whatever is left of the first target, or on another."""
    surviving = 1 - (damage_now(battle, world, unit, first) / unit_ct(world.rules, first)) ** 2
    best = 0.0
    for target in battle.units:
        if is_enemy(unit.owner, target):
            share = surviving if target.index == first.index else 1.0
            best = max(best, share * attack_worth(battle, world, unit, target, mind))
    return best


@kernel
def value_cells(battle: Battle, world: World, mind: Mind, values: Values, actions: int) -> int:
    """Returns how many there are. A unit on the board has its own cell charted after them."""
    unit, prospects = subject(battle), mind.prospects
    list_cells(battle, world, prospects)
    count = prospects.count
    if unit.placed:
        add_cell(world, prospects, cell_of(unit, leader(unit)))
    if unit.placed and actions > 1:
        add_far_cells(world, unit, mind)
    assess(battle, world, prospects)
    value_ground(battle, world, unit, mind)
    for at in range(count):
        attack = max(prospects.shot[at], prospects.blow[at]) if actions > 1 else 0.0
        values[at] = mind.ground[at] + attack - RESTLESSNESS
    if prospects.count > count + 1:
        value_running(world, unit, mind, values, count)
    return count


@kernel
def add_far_cells(world: World, unit: Unit, mind: Mind) -> None:
    """Every other cell of those that take two Moves to reach."""
    inches = profile_of(world.rules, unit, leader(unit)).move
    x, y = column_and_row(world.board, cell_of(unit, leader(unit)))
    farthest = 2 * inches - 1
    for down in range(-farthest, farthest + 1):
        for across in range(-farthest + down % 2, farthest + 1, 2):
            cell = cell_at(world.board, x + across, y + down)
            if cell != NONE and inches**2 < across * across + down * down <= farthest**2:
                add_cell(world, mind.prospects, cell)


@kernel
def value_running(world: World, unit: Unit, mind: Mind, values: Values, count: int) -> None:
    """A cell on the way to the best of the far ones is worth as much as that."""
    prospects, goal = mind.prospects, count + 1
    for at in range(goal, prospects.count):
        goal = at if mind.ground[at] > mind.ground[goal] else goal
    inches = profile_of(world.rules, unit, leader(unit)).move
    for at in range(count):
        left = math.hypot(prospects.x[at] - prospects.x[goal], prospects.y[at] - prospects.y[goal])
        if left <= inches:
            values[at] = max(values[at], mind.ground[goal] - RESTLESSNESS * (1 + left))


@kernel
def value_actions(battle: Battle, world: World, mind: Mind, values: Values) -> float:
    """Options are given the worth of doing nothing more. Returns the best value."""
    actions = 1 if battle.task.step == Step.SURGE_ACTION else battle.activation.actions
    unit, count = subject(battle), value_cells(battle, world, mind, values, actions)
    staying = moving = mind.ground[count]
    for at in range(count):
        moving = max(moving, mind.ground[at])
    for choice in range(count, battle.legal_count):
        index, values[choice] = chosen_unit(battle, widen(battle.legal[choice])), staying
        if index != NONE:
            target = battle.units[index]
            if actions > 1:
                again = attack_after(battle, world, unit, target, mind) * world.rules.repeat_attacks
                values[choice] = max(staying + again, moving)
            values[choice] += attack_worth(battle, world, unit, target, mind)
    best = staying
    for choice in range(battle.legal_count):
        best = max(best, values[choice])
    return best
