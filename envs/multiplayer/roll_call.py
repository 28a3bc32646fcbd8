"""What a game tells the format after every step. Wounds are tallied from the changes."""

from coven_rl.envs.core.jit import kernel
from coven_rl.envs.core.records import NONE
from coven_rl.envs.multiplayer.scoring import settle
from coven_rl.envs.multiplayer.state import SEATS, Battle, Objective, War, WarRules, owner_of


@kernel
def report_unit(
    war: War, index: int, exists: bool, placed: bool, ready: bool, engaged: bool
) -> None:
    """One that exists and is not placed is in reserve. `engaged` matters only in the Fight.

    A unit is ready if it has yet to deploy, or to activate in this round.
    """
    unit = war.units[index]
    unit.exists, unit.placed, unit.ready, unit.engaged = exists, placed, ready, engaged


@kernel
def report_model(
    battle: Battle, rules: WarRules, index: int, unit: int, cell: int, health: int
) -> None:
    """Health that it has lost goes to the credit of the step's player, unless it is theirs.

    Off the board, its cell is NONE and its health 0.
    """
    model, player = battle.war.models[index], battle.task.player
    if health < model.health and owner_of(battle.war, index) != player:
        model.wounds[player] += model.health - health
    if cell == NONE and model.cell != NONE:
        settle(battle.war, rules, index)
    model.unit, model.cell, model.health = unit, cell, health


@kernel
def report_objective(war: War, index: int, x: int, y: int) -> Objective:
    """In order, in half inches. The game then adds up each player's `control`."""
    objective = war.objectives[index]
    war.objective_count, objective.spot.x, objective.spot.y = index + 1, x, y
    for player in range(SEATS):
        objective.control[player] = 0
    return objective


@kernel
def holder_with(objective: Objective, player: int, extra: int) -> int:
    """Who would have most control if a player had some more, or less. A tie is nobody's."""
    holder, most = NONE, 0
    for seat in range(SEATS):
        control = objective.control[seat] + (extra if seat == player else 0)
        if control >= most:
            holder, most = (seat if control > most else NONE), control
    return holder


@kernel
def find_holders(war: War) -> None:
    for index in range(war.objective_count):
        war.objectives[index].holder = holder_with(war.objectives[index], NONE, 0)
