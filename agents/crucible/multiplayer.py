"""The Crucible's scripts in Multiplayer Battles: what CT is worth, and the format's decisions."""

import math

from coven_rl.agents.crucible import greedy
from coven_rl.agents.crucible.tactician import agent
from coven_rl.agents.crucible.tactician.actions import Values, value_cells
from coven_rl.agents.crucible.tactician.ground import value_ground
from coven_rl.agents.crucible.tactician.weights import Mind
from coven_rl.envs.core.jit import kernel, widen
from coven_rl.envs.core.loops import script_loop
from coven_rl.envs.core.world import World
from coven_rl.envs.crucible.forecast import points_a_ct
from coven_rl.envs.crucible.multiplayer.game import CrucibleMultiplayer
from coven_rl.envs.crucible.multiplayer.state import Battle
from coven_rl.envs.crucible.prospects import Prospects
from coven_rl.envs.crucible.units import leader, profile_of, subject
from coven_rl.envs.multiplayer.choices import chosen_option
from coven_rl.envs.multiplayer.observe import middle_of
from coven_rl.envs.multiplayer.scoring import standing, wound_vp_left
from coven_rl.envs.multiplayer.state import FIRST_PLAYER, FIRST_ZONE, NEAR, RESERVE, Step

NEVER = -1000.0
TYPICAL_LEAD = 20.0  # in VP


@kernel
def appraise_greedily(battle: Battle, world: World, prospects: Prospects, gains: Values) -> None:
    """It holds nothing back, and takes its turn as soon as it can."""
    greedy.appraise(battle, world, prospects, gains)
    for choice in range(prospects.count, battle.legal_count):
        option = chosen_option(world.rules.war, widen(battle.legal[choice]))
        if option >= RESERVE:
            gains[choice] = NEVER if option == RESERVE else 1.0 * (option == FIRST_PLAYER)


@kernel
def appraise(battle: Battle, world: World, mind: Mind, values: Values) -> None:
    step, rules = battle.task.step, world.rules.war
    weigh_units(battle, world, mind)
    agent.decide(battle, world, mind, values)
    if step in (Step.PLACE, Step.ENTER):
        count = value_cells(battle, world, mind, values, 1)
        if step == Step.ENTER and world.rules.actions > 1:
            value_entering(battle, world, mind, values, count)
    for choice in range(battle.legal_count):
        option = chosen_option(rules, widen(battle.legal[choice]))
        if option == RESERVE:
            values[choice] = mind.weights.reserve if step == Step.PLACE else NEVER
        elif step == Step.ZONE:
            values[choice] = -distance_from(battle, world, option - FIRST_ZONE)
        elif option == FIRST_PLAYER:
            eager = agent.attacks_in_hand(battle, world, mind) - mind.weights.first_strike
            values[choice] = eager if step == Step.NEXT_PLAYER else 1.0


@kernel
def weigh_units(battle: Battle, world: World, mind: Mind) -> None:
    """Wounds score up to a cap, and the destroyed return: so cost counts for little."""
    war, rules, weights = battle.war, world.rules.war, mind.weights
    room = math.sqrt(wound_vp_left(war, rules, battle.player) / max(rules.most_wound_vp, 1))
    own = standing(war, rules, battle.player)
    for unit in battle.units:
        worth = weights.kills_late * points_a_ct(world.rules, unit)
        if unit.headcount and unit.owner != battle.player:
            lead = math.tanh((standing(war, rules, unit.owner) - own) / TYPICAL_LEAD)
            worth = worth * (1 + weights.rivalry * lead) + weights.wound * room
        mind.prospects.worth[unit.index] = worth


@kernel
def value_entering(battle: Battle, world: World, mind: Mind, values: Values, count: int) -> None:
    """Its other action is a shot, unless it is too near for that, or a Move to an objective."""
    unit, prospects = subject(battle), mind.prospects
    inches = profile_of(world.rules, unit, leader(unit)).move - 1
    for objective in range(battle.objective_count):
        for at in range(count):
            away = prospects.to_objective[objective]
            away[at] = max(away[at] - inches, 0.0)
    value_ground(battle, world, unit, mind)
    for at in range(count):
        clear = battle.war.ground[battle.legal[at]] != NEAR
        values[at] = max(values[at] + clear * prospects.shot[at], mind.ground[at])


@kernel
def distance_from(battle: Battle, world: World, zone: int) -> float:
    """To the objectives, in all. The nearest counts twice."""
    x, y = middle_of(world.rules.war.zones[zone])
    total, least = 0.0, math.inf
    for index in range(battle.war.objective_count):
        spot = battle.war.objectives[index].spot
        away = math.hypot(spot.x - x, spot.y - y)
        total, least = total + away, min(least, away)
    return total + min(least, total)


class Greedy(greedy.Greedy):
    game_type = CrucibleMultiplayer
    loop = staticmethod(script_loop(appraise_greedily))


class Tactician(agent.Tactician):
    game_type = CrucibleMultiplayer
    loop = staticmethod(script_loop(appraise))
