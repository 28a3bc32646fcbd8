"""The rows of an observation's units."""

import math

from coven_rl.envs.core.board import column_and_row
from coven_rl.envs.core.jit import kernel, level, widen
from coven_rl.envs.core.records import NONE
from coven_rl.envs.core.world import World
from coven_rl.envs.crucible.aiming import toughness
from coven_rl.envs.crucible.census import Census, rival_ct
from coven_rl.envs.crucible.features import CERTAIN, UnitRow, nearness, quarters
from coven_rl.envs.crucible.forecast import best_damage_now, damage_now, points_a_ct, power, unit_ct
from coven_rl.envs.crucible.ground import apart, is_within
from coven_rl.envs.crucible.prospects import mostly_in_terrain
from coven_rl.envs.crucible.state import Battle, Step, Unit
from coven_rl.envs.crucible.units import (
    cell_of,
    first_unit,
    leader,
    near_commander,
    nearest,
    profile_of,
    subject,
    survivors,
)

TYPICAL_TOUGHNESS, TYPICAL_CT = 4, 4  # of the target that a unit's power is given against
POINTS_A_STEP = 10


@kernel
def observe_unit(
    battle: Battle, world: World, seat: int, unit: Unit, census: Census, row: UnitRow
) -> None:
    rules, step, ct = world.rules, battle.task.step, unit_ct(world.rules, unit)
    row.friend, row.enemy, row.placed = unit.owner == seat, unit.owner != seat, unit.placed
    row.commander = unit.index == first_unit(battle, unit.owner)
    row.models, row.ct, row.damage = len(survivors(unit)), level(ct), unit.damage
    row.points = level(points_a_ct(rules, unit) * ct / POINTS_A_STEP)
    row.ready, row.maddened = unit.ready, unit.maddened
    row.subject = unit.index == battle.task.subject
    row.targeted = step in (Step.SCOUR, Step.REROLL) and unit.index == battle.attack.target
    row.move, row.toughness = profile_of(rules, unit, leader(unit)).move, toughness(rules, unit)
    row.gun_power = quarters(power(rules, unit, False, TYPICAL_TOUGHNESS, TYPICAL_CT))
    row.melee_power = quarters(power(rules, unit, True, TYPICAL_TOUGHNESS, TYPICAL_CT))
    for model in survivors(unit):
        row.range = max(widen(row.range), profile_of(rules, unit, model).gun.range)
        row.madness |= profile_of(rules, unit, model).madness
    if unit.placed:
        observe_position(battle, world, seat, unit, row)
        observe_objectives(battle, world, unit, census, row)
        row.near_enemy = nearness(math.sqrt(census.from_enemy[unit.index]))
        row.engaged = is_within(census.from_enemy[unit.index], rules.melee_range)


@kernel
def observe_position(battle: Battle, world: World, seat: int, unit: Unit, row: UnitRow) -> None:
    ground, cell = world.board, cell_of(unit, leader(unit))
    x, y = column_and_row(ground, widen(ground.to_view[battle.sides[seat].edge][cell]))
    row.x, row.y, row.sheltered = x + 1, y + 1, mostly_in_terrain(world, unit)
    row.by_commander = near_commander(battle, ground, unit.owner, cell, world.rules.hymn_range)
    if battle.task.subject != NONE:
        row.near_subject = nearness(math.sqrt(nearest(ground, cell, subject(battle))))


@kernel
def observe_objectives(
    battle: Battle, world: World, unit: Unit, census: Census, row: UnitRow
) -> None:
    for objective in range(battle.objective_count):
        cell = battle.objectives[objective]
        inches = math.sqrt(apart(world.board, cell_of(unit, leader(unit)), cell))
        row.near_objective = max(widen(row.near_objective), nearness(inches))
        presence = census.objectives[objective]
        ct, own = presence.units[unit.index], presence.sides[unit.owner]
        row.objectives += ct > 0
        row.pivotal += own - ct <= rival_ct(presence, unit.owner) < own


@kernel
def observe_choice(battle: Battle, world: World, unit: Unit, row: UnitRow) -> None:
    """Of a unit that is on offer."""
    if unit.owner == battle.player:
        row.dealt = quarters(best_damage_now(battle, world, unit) if unit.placed else 0.0)
    else:
        dealt = damage_now(battle, world, subject(battle), unit)
        row.dealt, row.finish = quarters(dealt), level(CERTAIN * dealt / unit_ct(world.rules, unit))
