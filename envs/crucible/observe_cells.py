"""The rows of an observation's cells."""

from coven_rl.envs.core.jit import kernel, level, widen
from coven_rl.envs.core.records import NONE, Array
from coven_rl.envs.core.world import World
from coven_rl.envs.crucible.features import (
    CERTAIN,
    ENEMY,
    FRIEND,
    LARGE,
    SCATTER,
    CellRow,
    nearness,
    quarters,
)
from coven_rl.envs.crucible.forecast import unit_ct
from coven_rl.envs.crucible.objectives import rest_ct_at, rival_ct_at
from coven_rl.envs.crucible.prospects import Prospects, chart, share_at
from coven_rl.envs.crucible.state import Battle
from coven_rl.envs.crucible.units import cell_of, standing, subject


@kernel
def observe_board(battle: Battle, world: World, seat: int, rows: Array[CellRow]) -> None:
    ground = world.board
    view = ground.to_view[battle.sides[seat].edge]
    for index in range(ground.terrain_count):
        cell = ground.terrain[index]
        rows[view[cell]].terrain = LARGE if ground.piece[cell] else SCATTER
    for unit in battle.units:
        for model in standing(unit):
            rows[view[cell_of(unit, model)]].occupant = FRIEND if unit.owner == seat else ENEMY


@kernel
def observe_prospects(
    battle: Battle, world: World, prospects: Prospects, rows: Array[CellRow]
) -> None:
    chart(battle, world, prospects)
    for at in range(prospects.count):
        row = rows[battle.legal[at]]
        row.shot, row.blow = quarters(prospects.shot[at]), quarters(prospects.blow[at])
        row.exposure = quarters(prospects.exposure[at])
        row.threat, row.danger = quarters(prospects.threat[at]), quarters(prospects.danger[at])
        row.near_enemy = nearness(prospects.to_enemy[at])
    for objective in range(battle.objective_count if prospects.count else 0):
        observe_objective(battle, world, objective, prospects, rows)


@kernel
def observe_objective(
    battle: Battle, world: World, objective: int, prospects: Prospects, rows: Array[CellRow]
) -> None:
    unit, has_subject = subject(battle), battle.task.subject != NONE
    ct = unit_ct(world.rules, unit) if has_subject else 0
    others = rest_ct_at(battle, world, unit, objective) if has_subject else 0
    rival = rival_ct_at(battle, world, battle.player, objective)
    for at in range(prospects.count):
        row, inches = rows[battle.legal[at]], prospects.to_objective[objective][at]
        row.near_objective = max(widen(row.near_objective), nearness(inches))
        if others <= rival:
            row.near_prize = max(widen(row.near_prize), nearness(inches))
        if has_subject and inches <= world.rules.control_range + 1:
            share = share_at(world.rules, unit, inches)
            own = others + level(share * ct)
            row.presence = min(row.presence + level(CERTAIN * share), 2 * CERTAIN)
            row.swing += int(others < rival <= own) + int(others <= rival < own)
