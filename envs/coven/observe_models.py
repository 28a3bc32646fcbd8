"""The model rows of an observation.

Distances here are as the crow flies, because each look in the board's tables is a cache miss.
They are measured from every model at once, in loops that LLVM vectorises.
"""

import math
from typing import Annotated

from coven_rl.envs.core.board import column_and_row
from coven_rl.envs.core.jit import MOST_BYTE, kernel, single, widen
from coven_rl.envs.core.records import NONE, Array, Record, Shape, Single
from coven_rl.envs.core.world import World
from coven_rl.envs.coven.agenda import chosen_model, model_row
from coven_rl.envs.coven.features import HORIZON, ModelRow, eighths, finish
from coven_rl.envs.coven.forecast import attack_on_offer, hp_left
from coven_rl.envs.coven.missions import in_play, quarter_of, relic_is_loose
from coven_rl.envs.coven.models import is_doomed, on_board
from coven_rl.envs.coven.state import RITUAL, Battle, Model, Step

NOBODY = -1.0  # a team that no model is on
Lane = Annotated[Array[Single], Shape("lanes")]  # one for each model, in whole vectors


class Bearings(Record):
    """Where each model is, and then how near it is to the nearest of each kind of thing."""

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
    row.subject = model.index == battle.task.model
    row.targeted = (battle.task.step == Step.WEAPON) & (model.index == battle.task.value)
    row.carrying = model.index == battle.relic.carrier


@kernel
def observe_place(battle: Battle, world: World, seat: int, model: Model, row: ModelRow) -> None:
    board, cell = world.board, model.cell
    row.x, row.y = column_and_row(board, widen(board.to_view[battle.sides[seat].edge][cell]))
    row.placed, row.height = True, board.floor[cell]
    row.quarter_sacrifices = min(battle.sacrifices[quarter_of(board, cell)], MOST_BYTE)


@kernel
def take_bearings(battle: Battle, world: World, bearings: Bearings) -> None:
    board, relic = world.board, battle.relic
    for lane in range(len(bearings.x)):
        bearings.x[lane] = bearings.y[lane] = bearings.team[lane] = 0.0
        bearings.enemy[lane] = bearings.subject[lane] = bearings.corpse[lane] = 0.0
        bearings.altar[lane] = bearings.relic[lane] = 0.0
    for index in range(len(battle.models)):
        x, y = column_and_row(board, battle.models[index].cell)
        bearings.x[index], bearings.y[index] = x, y
        bearings.team[index] = battle.models[index].team
    for model in battle.models:
        if on_board(model):
            x, y = column_and_row(board, model.cell)
            approach(bearings, bearings.enemy, float(x), float(y), float(model.team))
            if model.index == battle.task.model:
                approach(bearings, bearings.subject, float(x), float(y), NOBODY)
            if model.index == relic.carrier:
                approach(bearings, bearings.relic, float(x), float(y), NOBODY)
    for corpse in range(battle.corpse_count):
        x, y = column_and_row(board, widen(battle.corpses[corpse]))
        approach(bearings, bearings.corpse, float(x), float(y), NOBODY)
    if in_play(battle, RITUAL):
        for altar in board.altars:
            approach(bearings, bearings.altar, (altar.x - 1) / 2, (altar.y - 1) / 2, NOBODY)
    if relic_is_loose(battle):
        approach(bearings, bearings.relic, (relic.spot.x - 1) / 2, (relic.spot.y - 1) / 2, NOBODY)


@kernel
def approach(bearings: Bearings, nearness: Array[float], x: float, y: float, team: float) -> None:
    """Take in one more thing, for every model that is not of its team."""
    for lane in range(len(nearness)):
        across, down = bearings.x[lane] - single(x), bearings.y[lane] - single(y)
        near = single(HORIZON) - single(math.sqrt(across * across + down * down))
        counts = (bearings.team[lane] != single(team)) & (near > nearness[lane])
        nearness[lane] = near if counts else nearness[lane]


@kernel
def copy_bearings(bearings: Bearings, lane: int, row: ModelRow) -> None:
    row.near_enemy, row.near_subject = int(bearings.enemy[lane]), int(bearings.subject[lane])
    row.near_corpse, row.near_altar = int(bearings.corpse[lane]), int(bearings.altar[lane])
    row.near_relic = int(bearings.relic[lane])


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
