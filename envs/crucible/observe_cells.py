"""The rows of an observation's cells."""

from coven_rl.envs.core.jit import kernel, level, unmasked, unsigned
from coven_rl.envs.core.records import NONE, Array
from coven_rl.envs.core.world import World
from coven_rl.envs.crucible.census import Census, Presence, rival_ct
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
from coven_rl.envs.crucible.prospects import NOWHERE, Prospects, Row, chart, share_at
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
    battle: Battle, world: World, census: Census, prospects: Prospects, rows: Array[CellRow]
) -> None:
    chart(battle, world, prospects)
    for at in range(prospects.count):
        prospects.to_nearest[at] = prospects.to_prize[at] = NOWHERE
    for objective in range(battle.objective_count if prospects.count else 0):
        presence, inches = census.objectives[objective], prospects.to_objective[objective]
        observe_objective(battle, world, presence, inches, prospects, rows)
    for at in range(prospects.count):
        row = rows[unsigned(battle.legal[at])]
        row.near_objective = nearness(prospects.to_nearest[at])
        row.near_prize = nearness(prospects.to_prize[at])
    for at in range(prospects.count if battle.task.subject != NONE else 0):
        row = rows[unsigned(battle.legal[at])]
        row.shot, row.blow = quarters(prospects.shot[at]), quarters(prospects.blow[at])
        row.exposure = quarters(prospects.exposure[at])
        row.threat, row.danger = quarters(prospects.threat[at]), quarters(prospects.danger[at])
        row.near_enemy = nearness(prospects.to_enemy[at])


@kernel
def observe_objective(
    battle: Battle,
    world: World,
    presence: Presence,
    inches: Row,
    prospects: Prospects,
    rows: Array[CellRow],
) -> None:
    unit, has_subject = subject(battle), battle.task.subject != NONE
    others = presence.sides[unit.owner] - presence.units[unit.index] if has_subject else 0
    rival, reach = rival_ct(presence, battle.player), world.rules.control_range + 1.0
    held, in_reach = 0.0 if others <= rival else NOWHERE, 0
    for at in range(prospects.count):
        prospects.to_nearest[at] = unmasked(min(prospects.to_nearest[at], inches[at]))
        prospects.to_prize[at] = unmasked(min(prospects.to_prize[at], inches[at] + held))
        in_reach += inches[at] <= reach
    ct = unit_ct(world.rules, unit)
    for at in range(prospects.count if has_subject and in_reach else 0):
        if inches[at] <= reach:
            row, share = rows[unsigned(battle.legal[at])], share_at(world.rules, unit, inches[at])
            own = others + level(share * ct)
            row.presence = min(row.presence + level(CERTAIN * share), 2 * CERTAIN)
            row.swing += int(others < rival <= own) + int(others <= rival < own)
