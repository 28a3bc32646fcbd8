"""The cell rows of an observation."""

from coven_rl.envs.core.jit import kernel, unsigned
from coven_rl.envs.core.records import NONE, Array
from coven_rl.envs.core.world import World
from coven_rl.envs.coven.agenda import first_model
from coven_rl.envs.coven.features import ENEMY, FEW, FRIEND, HORIZON, CellRow
from coven_rl.envs.coven.models import is_enemy, on_board
from coven_rl.envs.coven.prospects import Prospects, chart
from coven_rl.envs.coven.state import Battle, Model


@kernel
def observe_board(battle: Battle, world: World, seat: int, rows: Array[CellRow]) -> None:
    board, edge = world.board, battle.sides[seat].edge
    view, terrain = board.to_view[edge], board.terrain[edge]
    for piece in range(board.terrain_count):
        rows[unsigned(terrain[piece])].height = board.terrain_heights[piece]
    for model in battle.models:
        if on_board(model):
            rows[view[model.cell]].occupant = ENEMY if is_enemy(battle, seat, model) else FRIEND


@kernel
def observe_corpses(battle: Battle, world: World, seat: int, rows: Array[CellRow]) -> None:
    view = world.board.to_view[battle.sides[seat].edge]
    for corpse in range(battle.corpse_count):
        row = rows[view[battle.corpses[corpse]]]
        row.corpses = min(row.corpses + 1, FEW)


@kernel
def offers_cells(battle: Battle) -> bool:
    """Rules offer their cells before anything else."""
    return battle.legal_count > 0 and battle.legal[0] < len(battle.occupied)


@kernel
def stand_in(battle: Battle) -> Model:
    """Whose prospects judge a cell: the subject's or, for a Corpse, the side's first model's."""
    model = battle.task.subject
    return battle.models[first_model(battle, battle.player) if model == NONE else model]


@kernel
def observe_legal_cells(
    battle: Battle, world: World, rows: Array[CellRow], prospects: Prospects
) -> None:
    board, model = world.board, stand_in(battle)
    chart(battle, world, model, prospects)
    from_view = board.from_view[battle.sides[battle.player].edge]
    for choice in range(battle.legal_count):
        if battle.legal[choice] < len(rows):
            action = unsigned(battle.legal[choice])
            copy_prospects(prospects, unsigned(from_view[action]), rows[action])


@kernel
def copy_prospects(prospects: Prospects, cell: int, row: CellRow) -> None:
    row.attack, row.finish = prospects.attack[cell], prospects.finish[cell]
    row.engaged, row.aura = min(prospects.engaged[cell], FEW), prospects.aura[cell]
    row.threat, row.exposure = prospects.threat[cell], prospects.exposure[cell]
    row.in_reach, row.altar_gain = prospects.in_reach[cell], prospects.altar_gain[cell]
    row.altar_in_reach = prospects.altar_in_reach[cell]
    row.near_enemy = HORIZON - prospects.to_enemy[cell]
    row.near_corpse = HORIZON - prospects.to_corpse[cell]
    row.near_altar = HORIZON - prospects.to_altar[cell]
    row.near_relic = HORIZON - prospects.to_relic[cell]
