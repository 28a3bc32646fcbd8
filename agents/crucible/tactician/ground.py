"""What each cell is worth to a unit: for objectives, and in what it risks there."""

import math

from coven_rl.agents.crucible.tactician.weights import Mind, Weights
from coven_rl.envs.core.jit import kernel, unmasked
from coven_rl.envs.core.world import World
from coven_rl.envs.crucible.forecast import power, taken, unit_ct
from coven_rl.envs.crucible.objectives import rest_ct_at, rival_ct_at, unit_ct_at
from coven_rl.envs.crucible.observe_units import TYPICAL_CT, TYPICAL_TOUGHNESS
from coven_rl.envs.crucible.prospects import share_at
from coven_rl.envs.crucible.state import Battle, Unit
from coven_rl.envs.crucible.units import leader, nearest, profile_of

DOUBT = 2.0  # the square of the CT at which an unopposed objective counts as half held


@kernel
def grip(own: float, rival: float) -> float:
    """From -1 for an objective that is surely a rival's, to 1 for one that is surely held."""
    return (own * own - rival * rival) / (own * own + rival * rival + DOUBT)


@kernel
def ct_to_come(battle: Battle, world: World, unit: Unit, objective: int, friends: bool) -> float:
    """Of other units that have yet to activate, and could reach an objective."""
    rules, cell, total = world.rules, battle.objectives[objective], 0.0
    for other in battle.units:
        wanted = (
            other.ready and other.index != unit.index and (other.owner == unit.owner) == friends
        )
        if wanted and other.placed:
            inches = rules.actions * profile_of(rules, other, leader(other)).move
            if math.sqrt(nearest(world.board, cell, other)) <= inches + rules.control_range:
                total += unit_ct(rules, other) - unit_ct_at(world, other, cell)
    return total


@kernel
def rounds_left(battle: Battle, world: World) -> int:
    """After this one."""
    left: int = world.rules.rounds - battle.battle_round
    return left


@kernel
def value_ground(battle: Battle, world: World, unit: Unit, mind: Mind) -> None:
    for at in range(mind.prospects.count):
        mind.ground[at] = 0.0
    for objective in range(battle.objective_count):
        value_objective(battle, world, unit, objective, mind)
    rules, prospects, weights = world.rules, mind.prospects, mind.weights
    ct, worth = float(unit_ct(rules, unit)), prospects.worth[unit.index]
    later = min(rounds_left(battle, world), 1)
    blows = power(rules, unit, True, TYPICAL_TOUGHNESS, TYPICAL_CT)
    for at in range(prospects.count):
        risk = weights.threat * prospects.threat[at] + later * weights.danger * prospects.danger[at]
        rest = weights.shelter * prospects.sheltered[at] - worth * taken(risk, ct)
        rest -= later * weights.hunting * blows * prospects.to_enemy[at]
        mind.ground[at] += rest


@kernel
def value_objective(battle: Battle, world: World, unit: Unit, objective: int, mind: Mind) -> None:
    """Each cell keeps the worth of its best objective."""
    rules, prospects, weights = world.rules, mind.prospects, mind.weights
    ct = unit_ct(rules, unit)
    rest = rest_ct_at(battle, world, unit, objective)
    own = rest + weights.friend_reach * ct_to_come(battle, world, unit, objective, True)
    rival = rival_ct_at(battle, world, unit.owner, objective) + weights.rival_reach * ct_to_come(
        battle, world, unit, objective, False
    )
    future = weights.later_rounds * rounds_left(battle, world)
    whole = grip(own + ct, rival) - grip(own, rival)
    for at in range(prospects.count):
        away = prospects.to_objective[objective][at]
        now = grip(own + ct * share_at(rules, unit, away), rival) - grip(own, rival)
        worth = weights.vp * (now + future * max(now, whole * pull(weights, away)))
        mind.ground[at] = unmasked(max(mind.ground[at], worth))


@kernel
def pull(weights: Weights, inches: float) -> float:
    return weights.pull * weights.pull_inches / (weights.pull_inches + inches)
