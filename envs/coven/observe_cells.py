"""The cell rows of an observation."""

from coven_rl.envs.core.board import CORNERS
from coven_rl.envs.core.jit import kernel, widen
from coven_rl.envs.core.records import NONE, Array
from coven_rl.envs.core.world import World
from coven_rl.envs.coven.agenda import first_model
from coven_rl.envs.coven.features import FEW, HORIZON, SEVERAL, CellRow
from coven_rl.envs.coven.forecast import relic_cell
from coven_rl.envs.coven.models import is_enemy, on_board
from coven_rl.envs.coven.prospects import Prospects, chart
from coven_rl.envs.coven.state import Battle, Model


@kernel
def observe_board(battle: Battle, world: World, seat: int, rows: Array[CellRow]) -> None:
    board = world.board
    view = board.to_view[battle.sides[seat].edge]
    for feature in range(board.terrain_count):
        cell = board.terrain[feature]
        row = rows[view[cell]]
        row.wall, row.cover, row.height = board.wall[cell], board.cover[cell], board.floor[cell]
    for model in battle.models:
        if on_board(model):
            row = rows[view[model.cell]]
            row.enemy = is_enemy(battle, seat, model)
            row.friend = not row.enemy
    for corpse in range(battle.corpse_count):
        row = rows[view[battle.corpses[corpse]]]
        row.corpses = min(row.corpses + 1, FEW)
    for corner in range(CORNERS):
        cell = relic_cell(battle, world, corner)
        if cell != NONE:
            rows[view[cell]].relic = True


@kernel
def offers_cells(battle: Battle) -> bool:
    """Rules offer their cells before anything else."""
    return battle.legal_count > 0 and battle.legal[0] < len(battle.occupied)


@kernel
def stand_in(battle: Battle) -> Model:
    """Whose prospects judge a cell: the subject's or, for a Corpse, the side's first model's."""
    model = battle.task.model
    return battle.models[first_model(battle, battle.player) if model == NONE else model]


@kernel
def observe_legal_cells(
    battle: Battle, world: World, rows: Array[CellRow], prospects: Prospects
) -> None:
    board, model = world.board, stand_in(battle)
    chart(battle, world, model, prospects)
    from_view = board.from_view[battle.sides[battle.player].edge]
    for choice in range(battle.legal_count):
        action = battle.legal[choice]
        if action < len(rows):
            row, cell = rows[action], widen(from_view[action])
            row.advance, row.stay = board.height - widen(board.row[action]), cell == model.cell
            copy_prospects(prospects, cell, row)


@kernel
def copy_prospects(prospects: Prospects, cell: int, row: CellRow) -> None:
    free_to_shoot = prospects.engaged[cell] == 0
    row.melee, row.shot = prospects.melee[cell], prospects.shot[cell] * free_to_shoot
    row.finish = max(prospects.melee_finish[cell], prospects.shot_finish[cell] * free_to_shoot)
    row.engaged, row.aura = min(prospects.engaged[cell], FEW), min(prospects.aura[cell], FEW)
    row.threat, row.exposure = prospects.threat[cell], prospects.exposure[cell]
    row.searchable = min(prospects.searchable[cell], FEW)
    row.altar_gain = min(prospects.altar_gain[cell], SEVERAL)
    row.at_relic = prospects.at_relic[cell]
    row.near_enemy = HORIZON - prospects.to_enemy[cell]
    row.near_corpse = HORIZON - prospects.to_corpse[cell]
    row.near_altar = HORIZON - prospects.to_altar[cell]
    row.near_prize = HORIZON - prospects.to_prize[cell]
    row.near_relic = HORIZON - prospects.to_relic[cell]
