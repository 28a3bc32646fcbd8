"""Faction abilities. Each is triggered at most once a round, between a player's actions."""

from coven_rl.envs.core.agenda import then
from coven_rl.envs.core.jit import kernel
from coven_rl.envs.core.records import NONE
from coven_rl.envs.core.world import World, note
from coven_rl.envs.crucible.momentum import can_spend, spend
from coven_rl.envs.crucible.state import FIRST_ABILITY, HYMN, SURGE, ZEAL, Battle, Happened, Step
from coven_rl.envs.crucible.units import (
    cell_of,
    commander,
    near_commander,
    offer_option,
    offer_unit,
    standing,
)


@kernel
def offer_abilities(battle: Battle, world: World) -> None:
    side = battle.sides[battle.player]
    for ability in range(len(side.abilities) if can_spend(battle, world.rules.ability_cost) else 0):
        if side.abilities[ability] and not side.triggered[ability] and applies(battle, ability):
            offer_option(battle, FIRST_ABILITY + ability)


@kernel
def applies(battle: Battle, ability: int) -> bool:
    if ability == ZEAL:
        return battle.activation.charging and battle.activation.actions > 0
    return commander(battle, battle.player).placed or ability not in (HYMN, SURGE)


@kernel
def trigger(battle: Battle, world: World, ability: int) -> None:
    """Purifying Hymn and Shrouded Geometry work for as long as they stay `triggered`."""
    note(world.log, Happened.ABILITY, battle.player, ability)
    spend(battle, world, world.rules.ability_cost)
    battle.sides[battle.player].triggered[ability] = True
    if ability == ZEAL:
        battle.activation.zealous = True
    if ability == SURGE:
        then(battle, Step.SURGE, battle.player, NONE, NONE)


@kernel
def can_surge(battle: Battle, world: World, index: int) -> bool:
    unit, inches = battle.units[index], world.rules.surge_range
    for model in standing(unit):
        if near_commander(battle, world.board, unit.owner, cell_of(unit, model), inches):
            return True
    return False


@kernel
def offer_surge(battle: Battle, world: World) -> None:
    for unit in battle.units:
        if unit.owner == battle.player and can_surge(battle, world, unit.index):
            offer_unit(battle, unit)
