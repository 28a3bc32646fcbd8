"""Death Ground: a player well ahead on Momentum spends it all to heal."""

from coven_rl.envs.core.agenda import then
from coven_rl.envs.core.dice import call_for, roll
from coven_rl.envs.core.jit import kernel
from coven_rl.envs.core.records import NONE
from coven_rl.envs.core.world import World, note
from coven_rl.envs.crucible.ground import apart, is_within
from coven_rl.envs.crucible.momentum import momentum_lead, spend
from coven_rl.envs.crucible.sheet import MOST_KINDS
from coven_rl.envs.crucible.state import FIRST_DEATH_GROUND, Battle, Happened, Purpose, Step, Unit
from coven_rl.envs.crucible.units import (
    cell_of,
    offer_option,
    offer_unit,
    profile_of,
    standing,
    subject,
    token_of,
)


@kernel
def offer_death_ground(battle: Battle, world: World, unit: Unit) -> None:
    if momentum_lead(battle, unit.owner) >= world.rules.death_ground_lead:
        for kind in range(MOST_KINDS):
            if defiant_model(battle, world, unit, kind) != NONE:
                offer_option(battle, FIRST_DEATH_GROUND + kind)


@kernel
def defiant_model(battle: Battle, world: World, unit: Unit, kind: int) -> int:
    """The first of a kind that could heal itself or an ally, or NONE."""
    for model in standing(unit):
        if unit.models[model].kind == kind:
            for friend in battle.units:
                if is_wounded(unit, model) or has_wounded_ally(world, unit, model, friend):
                    return model
    return NONE


@kernel
def is_wounded(unit: Unit, model: int) -> bool:
    return model == unit.fallen and unit.damage > 0


@kernel
def has_wounded_ally(world: World, unit: Unit, model: int, friend: Unit) -> bool:
    """Whether `friend` has a wounded model in range, other than this one."""
    if not (friend.placed and friend.owner == unit.owner and friend.damage):
        return False
    squared = apart(world.board, cell_of(unit, model), cell_of(friend, friend.fallen))
    return squared > 0 and is_within(squared, world.rules.death_ground_range)


@kernel
def stand_on_death_ground(battle: Battle, world: World, unit: Unit, kind: int) -> None:
    rules, model = world.rules, defiant_model(battle, world, unit, kind)
    spend(battle, world, battle.sides[unit.owner].momentum)
    count, successes = profile_of(rules, unit, model).toughness, 0
    call_for(world.dice, world.log, count, rules.die, Purpose.DEATH_GROUND)
    for _ in range(count):
        face = roll(world.dice, world.log, rules.die)
        successes += face >= rules.death_ground_heals_on
        if face >= rules.crit:
            then(battle, Step.HEAL, unit.owner, unit.index, model)
    if successes and is_wounded(unit, model):
        heal(world, unit, successes)


@kernel
def offer_allies_to_heal(battle: Battle, world: World) -> None:
    for friend in battle.units:
        if has_wounded_ally(world, subject(battle), battle.task.value, friend):
            offer_unit(battle, friend)


@kernel
def heal(world: World, unit: Unit, ct: int) -> None:
    healed = min(ct, unit.damage)
    unit.damage -= healed
    note(world.log, Happened.HEAL, token_of(unit, unit.fallen), healed)
