"""Placing objectives, and controlling them."""

from coven_rl.envs.core.agenda import offer_cell
from coven_rl.envs.core.jit import inlined, kernel
from coven_rl.envs.core.records import NONE
from coven_rl.envs.core.world import World, note
from coven_rl.envs.crucible.ground import apart
from coven_rl.envs.crucible.state import Battle, Happened, Rules, Unit
from coven_rl.envs.crucible.units import cell_of, ct_left, standing


@kernel
def offer_objective_sites(battle: Battle, world: World) -> None:
    for cell in range(len(battle.occupied)):
        spaced = True
        for other in range(battle.objective_count):
            squared = apart(world.board, cell, battle.objectives[other])
            spaced &= squared >= world.rules.objective_spacing * world.rules.objective_spacing
        if spaced:
            offer_cell(battle, world, cell)


@kernel
def place_objective(battle: Battle, world: World, cell: int) -> None:
    note(world.log, Happened.OBJECTIVE, battle.player, cell)
    battle.objectives[battle.objective_count] = cell
    battle.objective_count += 1


@kernel
def in_control_range(rules: Rules, squared: int) -> bool:
    """From a base's edge to the objective's centre, so half an inch more between centres."""
    halves = 2 * rules.control_range + 1
    return 4 * squared <= halves * halves


@inlined
def unit_ct_at(world: World, unit: Unit, cell: int) -> int:
    total = 0
    for model in standing(unit):
        if in_control_range(world.rules, apart(world.board, cell_of(unit, model), cell)):
            total += ct_left(world.rules, unit, model)
    return total


@kernel
def ct_at(battle: Battle, world: World, player: int, objective: int) -> int:
    total = 0
    for unit in battle.units:
        if unit.owner == player:
            total += unit_ct_at(world, unit, battle.objectives[objective])
    return total


@kernel
def rest_ct_at(battle: Battle, world: World, unit: Unit, objective: int) -> int:
    """Of the other units of its side."""
    own = unit_ct_at(world, unit, battle.objectives[objective])
    return ct_at(battle, world, unit.owner, objective) - own


@kernel
def rival_ct_at(battle: Battle, world: World, player: int, objective: int) -> int:
    """Of the rival who has most there."""
    most = 0
    for rival in range(len(battle.sides)):
        most = max(most, ct_at(battle, world, rival, objective) if rival != player else 0)
    return most


@kernel
def controller(battle: Battle, world: World, objective: int) -> int:
    """The player with the most CT at an objective. On a tie, NONE."""
    holder, most = NONE, 0
    for player in range(len(battle.sides)):
        ct = ct_at(battle, world, player, objective)
        if ct >= most:
            holder, most = (player if ct > most else NONE), ct
    return holder


@kernel
def objectives_held(battle: Battle, world: World, player: int) -> int:
    held = 0
    for objective in range(battle.objective_count):
        held += controller(battle, world, objective) == player
    return held
