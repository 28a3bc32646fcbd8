"""Moving and placing a unit: the player picks a cell for its leader, and the rest form up.

Models form up in the reverse of the order in which they take damage, each in coherency with one
before it. So no casualty can break the chain.
"""

import math

from coven_rl.envs.core.agenda import chosen_cell, offer_cell
from coven_rl.envs.core.board import column_and_row, offset
from coven_rl.envs.core.jit import inlined, kernel, widen
from coven_rl.envs.core.records import NONE
from coven_rl.envs.core.world import World, note
from coven_rl.envs.crucible.ground import apart, cell_at, is_within
from coven_rl.envs.crucible.state import Battle, Happened, Unit
from coven_rl.envs.crucible.units import (
    cell_of,
    enemy_within,
    leader,
    profile_of,
    standing,
    survivors,
    token_of,
)


@kernel
def offer_moves(battle: Battle, world: World, unit: Unit) -> None:
    """A leader who stays where he is has the others close up."""
    ground, start = world.board, cell_of(unit, leader(unit))
    inches = profile_of(world.rules, unit, leader(unit)).move
    x, y = column_and_row(ground, start)
    lift(battle, unit)
    pointless = start if len(standing(unit)) == 1 else NONE
    for row in range(max(y - inches, 0), min(y + inches + 1, ground.height)):
        across = int(math.sqrt(inches * inches - (row - y) ** 2))
        for column in range(max(x - across, 0), min(x + across + 1, ground.width)):
            cell = row * ground.width + column
            if cell != pointless and may_end_move(battle, world, unit, cell):
                offer_cell(battle, world, cell)
    set_down(battle, unit)


@inlined
def may_end_move(battle: Battle, world: World, unit: Unit, cell: int) -> bool:
    barred = unit.held_back and enemy_within(
        battle, world.board, unit.owner, cell, world.rules.melee_range
    )
    return not (battle.occupied[cell] or barred)


@kernel
def move(battle: Battle, world: World, unit: Unit, destination: int) -> None:
    """If the others cannot keep up, the leader stops as little short as he must."""
    start = cell_of(unit, leader(unit))
    lift(battle, unit)
    formed = form_up(battle, world, unit, destination, world.rules.melee_range)
    while not formed and destination != start:
        destination = step_back(world, destination, start)
        formed = form_up(battle, world, unit, destination, world.rules.melee_range)
    for index in standing(unit):
        model = unit.models[index]
        if formed and model.bound_for != model.cell:
            model.cell, model.moved = model.bound_for, True
            note(world.log, Happened.MOVE, token_of(unit, index), cell_of(unit, index))
    set_down(battle, unit)


@kernel
def step_back(world: World, cell: int, start: int) -> int:
    across, down = offset(world.board, cell, start)
    if abs(across) > abs(down):
        return cell + (1 if across > 0 else -1)
    return cell + widen(world.board.width if down > 0 else -world.board.width)


@kernel
def place(battle: Battle, world: World, unit: Unit, destination: int, distance: int) -> None:
    """Set a unit up on the cells that are on offer: at the nearest with room, if this one has none.

    Where they can, all its models are within `distance` of an enemy, or none is.
    """
    for cell in range(len(battle.room)):
        battle.room[cell] = False
    for choice in range(battle.legal_count):
        cell = chosen_cell(battle, world, widen(battle.legal[choice]))
        if cell != NONE:
            battle.room[cell] = True
    formed = form_up(battle, world, unit, destination, distance)
    if not formed:
        nearest = nearest_with_room(battle, world, unit, destination, distance)
        formed = nearest != NONE and form_up(battle, world, unit, nearest, distance)
    unit.placed = formed
    for index in standing(unit):
        unit.models[index].cell = unit.models[index].bound_for
        note(world.log, Happened.PLACE, token_of(unit, index), cell_of(unit, index))
    set_down(battle, unit)


@kernel
def nearest_with_room(battle: Battle, world: World, unit: Unit, wanted: int, distance: int) -> int:
    nearest, least = NONE, 0
    for cell in range(len(battle.room)):
        squared = apart(world.board, wanted, cell)
        if (nearest == NONE or squared < least) and form_up(battle, world, unit, cell, distance):
            nearest, least = cell, squared
    return nearest


@kernel
def form_up(battle: Battle, world: World, unit: Unit, destination: int, distance: int) -> bool:
    """Find each model the cell that it is `bound_for`. All of them close in, or all keep away."""
    if not may_stand(battle, world, unit, leader(unit), destination):
        return False
    unit.models[leader(unit)].bound_for = destination
    closing = enemy_within(battle, world.board, unit.owner, destination, distance)
    for follower in range(1, len(survivors(unit))):
        model = leader(unit) - follower
        cell = best_cell(battle, world, unit, model, distance, closing)
        if cell == NONE:
            return False
        unit.models[model].bound_for = cell
    return True


@kernel
def best_cell(
    battle: Battle, world: World, unit: Unit, model: int, distance: int, closing: bool
) -> int:
    """The nearest to the leader that does as he does; failing that, the nearest of any."""
    x, y = column_and_row(world.board, widen(unit.models[leader(unit)].bound_for))
    second_best = NONE
    for step in world.rules.nearest_first:
        cell = cell_at(world.board, x + step.x, y + step.y)
        free = cell != NONE and may_stand(battle, world, unit, model, cell)
        if free and joins_chain(world, unit, model, cell):
            if enemy_within(battle, world.board, unit.owner, cell, distance) == closing:
                return cell
            second_best = cell if second_best == NONE else second_best
    return second_best


@kernel
def may_stand(battle: Battle, world: World, unit: Unit, model: int, cell: int) -> bool:
    if not unit.placed:
        return bool(battle.room[cell])
    inches = profile_of(world.rules, unit, model).move
    reached = apart(world.board, cell_of(unit, model), cell) <= inches * inches
    return reached and may_end_move(battle, world, unit, cell)


@kernel
def joins_chain(world: World, unit: Unit, model: int, cell: int) -> bool:
    coherent = False
    for earlier in range(model + 1, unit.headcount):
        squared = apart(world.board, widen(unit.models[earlier].bound_for), cell)
        if squared == 0:
            return False
        coherent |= is_within(squared, world.rules.coherency)
    return coherent


@kernel
def lift(battle: Battle, unit: Unit) -> None:
    for model in standing(unit):
        battle.occupied[cell_of(unit, model)] = False


@kernel
def set_down(battle: Battle, unit: Unit) -> None:
    for model in standing(unit):
        battle.occupied[cell_of(unit, model)] = True
