"""What a unit would find on each cell that is on offer: estimates, for observations and scripts.

The unit is taken to stand wholly on the cell. So that its loops vectorise, they have no branches,
and read nothing from a record but their rows.
"""

import math
from typing import Annotated

from coven_rl.envs.core.board import column_and_row
from coven_rl.envs.core.jit import kernel, unmasked, unsigned
from coven_rl.envs.core.records import NONE, Array, Record, Shape
from coven_rl.envs.core.world import World
from coven_rl.envs.crucible.aiming import ignores_cover, is_shrouded, toughness
from coven_rl.envs.crucible.forecast import mean_against, melee_power, taken, unit_ct
from coven_rl.envs.crucible.ground import apart, box_from, crosses, in_terrain
from coven_rl.envs.crucible.sheet import MOST_OBJECTIVES
from coven_rl.envs.crucible.state import GEOMETRY, Battle, Profile, Rules, Unit
from coven_rl.envs.crucible.units import (
    cell_of,
    is_enemy,
    leader,
    profile_of,
    standing,
    survivors,
)

NOWHERE = 100.0  # inches
FINDS_A_LINE = 0.6  # the chance that a Move brings a hidden target into sight
# The share of a large unit that reaches melee, after a whole Move and for each inch to spare.
FIRST_RANK, RANK_AN_INCH, FULL_PRESS = 0.35, 0.15, 0.8
DEPTH_A_MODEL = 0.3  # inches by which a unit trails its leader
Row = Annotated[Array[float], Shape("cells")]


class Prospects(Record):
    """Rows hold `count` cells, in the order of their actions, which come first among the legal."""

    count: int
    worth: Annotated[Array[float], Shape("units")]  # of one CT of each; set before charting
    shot: Row  # the worth of the best Attack of each kind from there
    blow: Row
    exposure: Row  # CT lost to one Attack by every enemy, from where they stand
    threat: Row  # to the whole activation of each enemy that is ready
    danger: Row  # likewise, of each that is not
    to_enemy: Row  # inches between centres
    to_objective: Annotated[Array[Array[float]], Shape(MOST_OBJECTIVES, "cells")]
    # Working space.
    to_nearest: Row  # objective
    to_prize: Row
    x: Row
    y: Row
    piece: Row
    sheltered: Row
    press: Row
    gap: Row
    seen: Row
    covered: Row
    fire: Row
    later_fire: Row


@kernel
def chart(battle: Battle, world: World, prospects: Prospects) -> None:
    list_cells(battle, world, prospects)
    assess(battle, world, prospects)


@kernel
def list_cells(battle: Battle, world: World, prospects: Prospects) -> None:
    view, count = world.board.from_view[battle.sides[battle.player].edge], battle.legal_count
    while count and battle.legal[count - 1] >= len(battle.occupied):
        count -= 1
    for at in range(count):
        set_cell(world, prospects, at, unsigned(view[unsigned(battle.legal[at])]))
    prospects.count = count


@kernel
def add_cell(world: World, prospects: Prospects, cell: int) -> None:
    set_cell(world, prospects, prospects.count, unsigned(cell))
    prospects.count += 1


@kernel
def set_cell(world: World, prospects: Prospects, at: int, cell: int) -> None:
    ground = world.board
    prospects.x[at], prospects.y[at] = ground.column[cell], ground.row[cell]
    prospects.piece[at] = ground.piece[cell]
    prospects.sheltered[at] = (ground.piece[cell] | ground.scatter[cell]) != 0


@kernel
def measure_objectives(battle: Battle, world: World, prospects: Prospects) -> None:
    for objective in range(battle.objective_count):
        x, y = column_and_row(world.board, battle.objectives[objective])
        inches = prospects.to_objective[objective]
        for at in range(prospects.count):
            inches[at] = math.sqrt((prospects.x[at] - x) ** 2 + (prospects.y[at] - y) ** 2)


@kernel
def assess(battle: Battle, world: World, prospects: Prospects) -> None:
    """For the subject of the decision. With none, only the objectives are measured."""
    for at in range(prospects.count):
        prospects.shot[at] = prospects.blow[at] = prospects.exposure[at] = 0.0
        prospects.threat[at] = prospects.danger[at] = 0.0
        prospects.to_enemy[at] = NOWHERE
    measure_objectives(battle, world, prospects)
    if battle.task.subject == NONE or prospects.count == 0:
        return
    unit = battle.units[battle.task.subject]
    gauge_press(world, unit, prospects)
    for enemy in battle.units:
        if is_enemy(unit.owner, enemy):
            measure(world, unit, enemy, prospects)
            chart_attacks(battle, world, unit, enemy, prospects)
            chart_risks(battle, world.rules, unit, enemy, prospects)
    touch = math.inf if unit.held_back else world.rules.melee_range + 1.0
    for at in range(prospects.count):
        prospects.shot[at] *= prospects.to_enemy[at] > touch


@kernel
def press_after(models: int, spare: float) -> float:
    """The share of a unit that gets into melee, with so many inches of its Move to `spare`."""
    return max(min(FIRST_RANK + RANK_AN_INCH * max(spare, 0.0), FULL_PRESS), 1 / models)


@kernel
def gauge_press(world: World, unit: Unit, prospects: Prospects) -> None:
    x, y = column_and_row(world.board, cell_of(unit, leader(unit)))
    inches = profile_of(world.rules, unit, leader(unit)).move if unit.placed else 0
    models = len(survivors(unit))
    for at in range(prospects.count):
        moved = math.sqrt((prospects.x[at] - x) ** 2 + (prospects.y[at] - y) ** 2)
        prospects.press[at] = press_after(models, inches - moved)


@kernel
def measure(world: World, unit: Unit, enemy: Unit, prospects: Prospects) -> None:
    """The `gap` to an enemy's nearest model, and whether its front is `seen`."""
    ground, gap, seen, count = world.board, prospects.gap, prospects.seen, prospects.count
    for at in range(count):
        gap[at], seen[at] = NOWHERE * NOWHERE, 1.0
    for model in standing(enemy):
        x, y = column_and_row(ground, cell_of(enemy, model))
        for at in range(count):
            squared = (prospects.x[at] - x) ** 2 + (prospects.y[at] - y) ** 2
            gap[at] = unmasked(min(gap[at], squared))
    for at in range(count):
        gap[at] = math.sqrt(gap[at])
        prospects.to_enemy[at] = unmasked(min(prospects.to_enemy[at], gap[at]))
    front = front_of(world, enemy, unit)
    x, y = column_and_row(ground, front)
    for piece in range(ground.piece_count):
        box = box_from(ground, piece, x, y)
        for at in range(count if ground.piece[front] != piece + 1 else 0):
            through = crosses(box, prospects.x[at] - x, prospects.y[at] - y)
            # Subtracted, since LLVM would mask a plain choice even through `unmasked`.
            seen[at] -= seen[at] if through & (prospects.piece[at] != piece + 1) else 0.0


@kernel
def front_of(world: World, enemy: Unit, unit: Unit) -> int:
    front, here = cell_of(enemy, leader(enemy)), cell_of(unit, leader(unit))
    for model in standing(enemy):
        cell = cell_of(enemy, model)
        if unit.placed and apart(world.board, here, cell) < apart(world.board, here, front):
            front = cell
    return front


@kernel
def mostly_in_terrain(world: World, unit: Unit) -> bool:
    sheltered = 0
    for model in standing(unit):
        sheltered += in_terrain(world.board, cell_of(unit, model))
    return unit.placed and 2 * sheltered >= len(standing(unit))


@kernel
def open_fire(battle: Battle, rules: Rules, unit: Unit, target: Unit, prospects: Prospects) -> None:
    """A unit's mean `fire` across each `gap`, and its `later_fire`, after a Move towards it."""
    for at in range(prospects.count):
        prospects.fire[at] = prospects.later_fire[at] = 0.0
    alike = 0
    for model in survivors(unit):
        profile, alike = profile_of(rules, unit, model), alike + 1
        if model == leader(unit) or unit.models[model + 1].kind != unit.models[model].kind:
            if profile.gun.range:
                add_guns(battle, rules, profile, alike, target, prospects)
            alike = 0


@kernel
def add_guns(
    battle: Battle, rules: Rules, profile: Profile, guns: int, target: Unit, prospects: Prospects
) -> None:
    tough, ct = toughness(rules, target), profile_of(rules, target, target.fallen).ct
    mean = guns * mean_against(rules, profile.gun, tough, ct, 0)
    slope = mean - guns * mean_against(rules, profile.gun, tough, ct, -1)
    cover = 1.0 * rules.cover_penalty * (not ignores_cover(profile, True))
    shroud = 1.0 * rules.shroud_penalty * is_shrouded(rules, target)
    geometry = 1.0 * rules.geometry_penalty * battle.sides[target.owner].triggered[GEOMETRY]
    shroud_gap, geometry_gap = rules.shroud_range + 1.0, rules.geometry_range + 1.0
    reach, later_reach = profile.gun.range + 1.0, profile.gun.range + 1.0 + profile.move
    for at in range(prospects.count):
        gap = prospects.gap[at]
        penalty = cover * prospects.covered[at] + (shroud if gap > shroud_gap else 0.0)
        dealt = mean - slope * (penalty + (geometry if gap > geometry_gap else 0.0))
        prospects.fire[at] += (dealt if gap <= reach else 0.0) * prospects.seen[at]
        prospects.later_fire[at] += dealt if gap <= later_reach else 0.0


@kernel
def chart_attacks(
    battle: Battle, world: World, unit: Unit, enemy: Unit, prospects: Prospects
) -> None:
    rules, covered = world.rules, mostly_in_terrain(world, enemy)
    for at in range(prospects.count):
        prospects.covered[at] = covered
    open_fire(battle, rules, unit, enemy, prospects)
    blows, ct = melee_power(rules, unit, enemy), float(unit_ct(rules, enemy))
    worth, touch = prospects.worth[enemy.index], rules.melee_range + 1.0
    for at in range(prospects.count):
        blow = (blows if prospects.gap[at] <= touch else 0.0) * prospects.press[at]
        shot = worth * taken(prospects.fire[at], ct)
        prospects.shot[at] = unmasked(max(prospects.shot[at], shot))
        prospects.blow[at] = unmasked(max(prospects.blow[at], worth * taken(blow, ct)))


@kernel
def chart_risks(
    battle: Battle, rules: Rules, unit: Unit, enemy: Unit, prospects: Prospects
) -> None:
    for at in range(prospects.count):
        prospects.covered[at] = prospects.sheltered[at]
    open_fire(battle, rules, enemy, unit, prospects)
    blows, inches = melee_power(rules, enemy, unit), profile_of(rules, enemy, leader(enemy)).move
    risk, touch = prospects.threat if enemy.ready else prospects.danger, rules.melee_range + 1.0
    models, actions = len(survivors(enemy)), float(rules.actions)
    for at in range(prospects.count):
        gap, fire = prospects.gap[at], prospects.fire[at]
        charge = (blows if gap <= inches + touch else 0.0) * press_after(
            models, inches + touch - gap
        )
        now = charge if gap <= touch else fire
        later = prospects.later_fire[at] * max(prospects.seen[at], FINDS_A_LINE)
        prospects.exposure[at] += now
        risk[at] += max(now * actions, max(charge, later) * (actions - 1))


@kernel
def share_at(rules: Rules, unit: Unit, inches: float) -> float:
    """Of a unit's CT that counts for an objective so far from its leader."""
    models, spare = unit.headcount - unit.fallen, rules.control_range + 0.5 - inches
    return min((1 + spare / DEPTH_A_MODEL) / models, 1.0) * (spare >= 0)
