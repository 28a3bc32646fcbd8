"""The model rows of an observation."""

import math

from coven_rl.envs.core.board import column_and_row, distance_squared, halves_squared
from coven_rl.envs.core.jit import byte, kernel, level, widen
from coven_rl.envs.core.records import NONE, Array
from coven_rl.envs.core.world import World
from coven_rl.envs.coven.agenda import chosen_model, model_row, subject
from coven_rl.envs.coven.features import HORIZON, ModelRow, eighths, finish
from coven_rl.envs.coven.forecast import attack_on_offer, hp_left
from coven_rl.envs.coven.missions import in_play, quarter_of, relic_is_loose
from coven_rl.envs.coven.models import is_doomed, on_board
from coven_rl.envs.coven.state import RITUAL, Battle, Model, Step


@kernel
def observe_models(battle: Battle, world: World, seat: int, rows: Array[ModelRow]) -> None:
    for model in battle.models:
        if model.alive:
            row = rows[model_row(battle, seat, model)]
            observe_condition(battle, seat, model, row)
            row.gear = model.summary
            if on_board(model):
                observe_place(battle, world, seat, model, row)
                observe_objectives(battle, world, model, row)
    observe_enemies(battle, rows)


@kernel
def observe_condition(battle: Battle, seat: int, model: Model, row: ModelRow) -> None:
    row.friend = model.team == battle.sides[seat].team
    row.enemy = not row.friend
    row.hp_left, row.injuries, row.doomed = hp_left(model), level(model.injuries), is_doomed(model)
    row.ready, row.acting, row.companion = model.ready, model.acting, model.companion
    row.subject = model.index == battle.task.model
    row.targeted = battle.task.step == Step.WEAPON and model.index == battle.task.value
    row.carrying = model.index == battle.relic.carrier


@kernel
def observe_place(battle: Battle, world: World, seat: int, model: Model, row: ModelRow) -> None:
    """Models' distances are as the crow flies: each look in the board's tables is a cache miss."""
    board, cell = world.board, model.cell
    row.x, row.y = column_and_row(board, widen(board.to_view[battle.sides[seat].edge][cell]))
    row.placed, row.height = True, board.floor[cell]
    if battle.task.model != NONE and on_board(subject(battle)):
        row.near_subject = nearness(distance_squared(board, cell, subject(battle).cell))


@kernel
def observe_enemies(battle: Battle, rows: Array[ModelRow]) -> None:
    """Each pair is measured once, from the rows. A side's own rows come first."""
    own = len(rows) // len(battle.sides)
    for friend in range(own):
        for enemy in range(own, len(rows) if rows[friend].placed else 0):
            if rows[enemy].placed and rows[enemy].enemy:
                mine, theirs = rows[friend], rows[enemy]
                across, down = widen(mine.x) - widen(theirs.x), widen(mine.y) - widen(theirs.y)
                near = byte(nearness(across * across + down * down))
                mine.near_enemy = max(mine.near_enemy, near)
                theirs.near_enemy = max(theirs.near_enemy, near)


@kernel
def observe_objectives(battle: Battle, world: World, model: Model, row: ModelRow) -> None:
    board, cell, to_corpse = world.board, model.cell, HORIZON**2
    for corpse in range(battle.corpse_count):
        to_corpse = min(to_corpse, distance_squared(board, cell, widen(battle.corpses[corpse])))
    row.near_corpse = nearness(to_corpse)
    if in_play(battle, RITUAL):
        quarter = quarter_of(board, cell)
        row.near_altar = nearness(halves_squared(board, cell, board.altars[quarter]) / 4)
        row.quarter_sacrifices = level(battle.sacrifices[quarter])
    if relic_is_loose(battle):
        row.near_relic = nearness(halves_squared(board, cell, battle.relic.spot) / 4)
    elif battle.relic.carrier != NONE:
        carrier = battle.models[battle.relic.carrier]
        row.near_relic = nearness(distance_squared(board, cell, carrier.cell))


@kernel
def nearness(inches_squared: float) -> int:
    return max(int(HORIZON - math.sqrt(inches_squared)), 0)


@kernel
def observe_legal_models(battle: Battle, world: World, rows: Array[ModelRow]) -> None:
    for choice in range(battle.legal_count):
        chosen = chosen_model(battle, widen(battle.legal[choice]))
        if chosen != NONE:
            model = battle.models[chosen]
            injuries, target = attack_on_offer(battle, world, model)
            row = rows[model_row(battle, battle.player, model)]
            row.damage = eighths(injuries)
            row.finish = finish(injuries, hp_left(battle.models[target]))
