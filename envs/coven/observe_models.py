"""The model rows of an observation.

Distances here are as the crow flies, because each look in the board's tables is a cache miss.
They are measured from every model at once, in loops that LLVM vectorises.
"""

from typing import Annotated, Any

import numpy as np

from coven_rl.envs.core.board import centre_of, column_and_row
from coven_rl.envs.core.jit import MOST_BYTE, kernel, short, unsigned, widen
from coven_rl.envs.core.records import NONE, Array, Record, Shape, Short
from coven_rl.envs.core.world import World
from coven_rl.envs.coven.agenda import chosen_model, model_row, subject
from coven_rl.envs.coven.features import HORIZON, ModelRow, eighths, finish
from coven_rl.envs.coven.forecast import attack_on_offer, hp_left
from coven_rl.envs.coven.missions import in_play, quarter_of, relic_is_loose
from coven_rl.envs.coven.models import is_doomed, on_board
from coven_rl.envs.coven.state import RITUAL, Battle, Model, Step

OUT_OF_MIND = (2 * HORIZON) ** 2
NEARNESS: Any = (HORIZON - np.sqrt(np.arange(OUT_OF_MIND + 1)) / 2).astype(np.uint8)
Lane = Annotated[Array[Short], Shape("lanes")]  # one for each model, in whole vectors


class Bearings(Record):
    """In half inches: each model's spot, and its squared distance to the nearest of each thing."""

    x: Lane
    y: Lane
    team: Lane
    enemy: Lane
    subject: Lane
    corpse: Lane
    altar: Lane
    relic: Lane


@kernel
def observe_models(
    battle: Battle, world: World, seat: int, rows: Array[ModelRow], bearings: Bearings
) -> None:
    take_bearings(battle, world, bearings)
    for model in battle.models:
        if model.alive:
            row = rows[model_row(battle, seat, model)]
            row.gear = model.summary
            observe_condition(battle, seat, model, row)
            if on_board(model):
                observe_place(battle, world, seat, model, row)
                copy_bearings(bearings, model.index, row)


@kernel
def observe_condition(battle: Battle, seat: int, model: Model, row: ModelRow) -> None:
    row.friend = model.team == battle.sides[seat].team
    row.enemy = not row.friend
    row.hp_left, row.injuries, row.doomed = (
        hp_left(model),
        min(model.injuries, MOST_BYTE),
        is_doomed(model),
    )
    row.ready, row.acting, row.companion = model.ready, model.acting, model.companion
    row.subject = model.index == battle.task.subject
    row.targeted = (battle.task.step == Step.WEAPON) & (model.index == battle.task.value)
    row.carrying = model.index == battle.relic.carrier


@kernel
def observe_place(battle: Battle, world: World, seat: int, model: Model, row: ModelRow) -> None:
    board, cell = world.board, model.cell
    x, y = column_and_row(board, widen(board.to_view[battle.sides[seat].edge][cell]))
    row.x, row.y = x + 1, y + 1
    row.placed, row.height = True, board.floor[cell]
    row.quarter_sacrifices = min(battle.sacrifices[quarter_of(board, cell)], MOST_BYTE)


@kernel
def take_bearings(battle: Battle, world: World, bearings: Bearings) -> None:
    board, relic = world.board, battle.relic
    for lane in range(len(bearings.x)):
        bearings.enemy[lane] = bearings.subject[lane] = bearings.corpse[lane] = OUT_OF_MIND
        bearings.altar[lane] = bearings.relic[lane] = OUT_OF_MIND
    for index in range(len(battle.models)):
        bearings.x[index], bearings.y[index] = centre_of(board, battle.models[index].cell)
        bearings.team[index] = battle.models[index].team
    for model in battle.models:
        if on_board(model):
            approach(bearings, bearings.enemy, centre_of(board, model.cell), widen(model.team))
    if battle.task.subject != NONE and on_board(subject(battle)):
        approach(bearings, bearings.subject, centre_of(board, subject(battle).cell), NONE)
    for corpse in range(battle.corpse_count):
        approach(bearings, bearings.corpse, centre_of(board, widen(battle.corpses[corpse])), NONE)
    if in_play(battle, RITUAL):
        for altar in board.altars:
            approach(bearings, bearings.altar, (altar.x, altar.y), NONE)
    if relic_is_loose(battle):
        approach(bearings, bearings.relic, (relic.spot.x, relic.spot.y), NONE)
    elif relic.carrier != NONE:
        approach(
            bearings, bearings.relic, centre_of(board, battle.models[relic.carrier].cell), NONE
        )


@kernel
def approach(bearings: Bearings, nearest: Array[int], at: tuple[int, int], team: int) -> None:
    """Take in one more thing, for every model that is not of its team."""
    x, y = short(at[0]), short(at[1])
    for lane in range(len(nearest)):
        across, down = short(bearings.x[lane] - x), short(bearings.y[lane] - y)
        floor = short(OUT_OF_MIND) if bearings.team[lane] == short(team) else short(0)
        squared = short(short(across * across) + short(down * down))
        nearest[lane] = min(nearest[lane], max(squared, floor))


@kernel
def copy_bearings(bearings: Bearings, lane: int, row: ModelRow) -> None:
    row.near_enemy, row.near_subject = (
        nearness(bearings.enemy[lane]),
        nearness(bearings.subject[lane]),
    )
    row.near_corpse, row.near_altar = (
        nearness(bearings.corpse[lane]),
        nearness(bearings.altar[lane]),
    )
    row.near_relic = nearness(bearings.relic[lane])


@kernel
def nearness(halves_squared: int) -> int:
    near: int = NEARNESS[unsigned(halves_squared)]
    return near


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
