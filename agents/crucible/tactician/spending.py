"""What Momentum buys, less what it costs."""

import math

from coven_rl.agents.crucible.tactician.actions import best_attack
from coven_rl.agents.crucible.tactician.ground import rounds_left
from coven_rl.agents.crucible.tactician.weights import Mind
from coven_rl.envs.core.jit import kernel
from coven_rl.envs.core.world import World
from coven_rl.envs.crucible.abilities import can_surge
from coven_rl.envs.crucible.forecast import option_gain
from coven_rl.envs.crucible.ground import is_within
from coven_rl.envs.crucible.state import (
    FIRST_ABILITY,
    FIRST_DEATH_GROUND,
    FIRST_REROLL,
    GEOMETRY,
    HYMN,
    REROLL_ONES,
    SCOUR,
    SURGE,
    Battle,
    Unit,
)
from coven_rl.envs.crucible.units import (
    FAR_APART,
    cell_of,
    is_enemy,
    leader,
    near_commander,
    nearest,
    subject,
)

ONE_TO_HIT = 0.18  # the share by which it changes an Attack


@kernel
def price(battle: Battle, world: World, mind: Mind) -> float:
    """Of one MP. It falls as the track fills up, and as the battle runs out."""
    room = 1 - battle.sides[battle.player].momentum / (world.rules.most_momentum + 1)
    future = min((rounds_left(battle, world) + 0.5) / 2, 1.0)
    return mind.weights.momentum * math.sqrt(room) * future


@kernel
def profit(battle: Battle, world: World, mind: Mind, option: int) -> float:
    """Of an option that spends Momentum."""
    rules, worth, each = world.rules, mind.prospects.worth, price(battle, world, mind)
    if FIRST_ABILITY <= option < FIRST_REROLL:
        gain = ability_gain(battle, world, mind, option - FIRST_ABILITY)
        return float(gain - each * rules.ability_cost)
    gain = option_gain(battle, world, option)
    if option >= FIRST_DEATH_GROUND:
        return gain * worth[battle.task.subject] - each * battle.sides[battle.player].momentum
    cost = rules.reroll_ones_cost if option == REROLL_ONES else rules.reroll_cost
    cost = rules.scour_cost if option == SCOUR else cost
    return float(gain * worth[battle.attack.target] - each * cost)


@kernel
def ability_gain(battle: Battle, world: World, mind: Mind, ability: int) -> float:
    gain = 0.0
    for unit in battle.units:
        if not unit.placed:
            continue
        if ability == GEOMETRY:
            gain += ONE_TO_HIT * long_shots(battle, world, mind, unit)
        elif unit.owner != battle.player:
            continue
        elif ability == SURGE and can_surge(battle, world, unit.index):
            gain = max(gain, best_attack(battle, world, unit, mind))
        elif ability != SURGE and is_inspired(battle, world, unit, ability):
            gain += ONE_TO_HIT * attacks_to_come(battle, world, mind, unit)
    return gain


@kernel
def is_inspired(battle: Battle, world: World, unit: Unit, ability: int) -> bool:
    if ability != HYMN:
        return unit.index == subject(battle).index
    cell = cell_of(unit, leader(unit))
    return near_commander(battle, world.board, unit.owner, cell, world.rules.hymn_range)


@kernel
def attacks_to_come(battle: Battle, world: World, mind: Mind, unit: Unit) -> float:
    """In this round, from where a unit stands."""
    active = unit.index == battle.activation.unit
    actions: int = battle.activation.actions if active else world.rules.actions * unit.ready
    return actions * best_attack(battle, world, unit, mind) if actions else 0.0


@kernel
def long_shots(battle: Battle, world: World, mind: Mind, enemy: Unit) -> float:
    """An enemy's Attacks to come, if Shrouded Geometry would spoil them."""
    if not is_enemy(battle.player, enemy):
        return 0.0
    least = FAR_APART
    for unit in battle.units:
        if unit.owner == battle.player:
            least = min(least, nearest(world.board, cell_of(enemy, leader(enemy)), unit))
    far = not is_within(least, world.rules.geometry_range)
    return attacks_to_come(battle, world, mind, enemy) if far else 0.0
