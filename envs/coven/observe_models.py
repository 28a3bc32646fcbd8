"""The model rows of an observation."""

import math

from coven_rl.envs.core.board import column_and_row, distance_squared, halves_squared
from coven_rl.envs.core.dice import mean
from coven_rl.envs.core.jit import byte, kernel, widen
from coven_rl.envs.core.records import NONE, Array
from coven_rl.envs.core.world import World
from coven_rl.envs.coven.agenda import chosen_model, model_row, subject
from coven_rl.envs.coven.features import EIGHTHS, HORIZON, ModelRow, eighths, finish, level
from coven_rl.envs.coven.forecast import attack_on_offer, hp_left, mean_dice
from coven_rl.envs.coven.missions import in_play, quarter_of, relic_is_loose
from coven_rl.envs.coven.models import is_doomed, is_engaged, on_board, weapon_in
from coven_rl.envs.coven.state import RITUAL, Battle, Model, Rules, Step


@kernel
def observe_models(battle: Battle, world: World, seat: int, rows: Array[ModelRow]) -> None:
    for model in battle.models:
        if model.alive:
            row = rows[model_row(battle, seat, model)]
            observe_condition(battle, seat, model, row)
            observe_abilities(battle, world.rules, model, row)
            if on_board(model):
                observe_place(battle, world, seat, model, row)
                observe_objectives(battle, world, model, row)
    observe_enemies(battle, world, seat, rows)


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
def observe_abilities(battle: Battle, rules: Rules, model: Model, row: ModelRow) -> None:
    traits, melee = model.traits, weapon_in(rules, model, model.melee)
    row.melee_dice = level(EIGHTHS * mean_dice(battle, rules, model, melee))
    row.crit_injuries = traits.crit_injuries + melee.crit_injuries
    if model.ranged != NONE:
        ranged = weapon_in(rules, model, model.ranged)
        row.ranged_dice = level(EIGHTHS * mean_dice(battle, rules, model, ranged))
    row.summons = model.summons
    row.defense, row.leader, row.injured_dice = traits.defense, traits.leader, traits.injured_dice
    row.marksman, row.open_hand = traits.marksman_dice, model.reaction != NONE
    row.heals, row.backlash = traits.heal, traits.backlash_on
    row.teleports, row.pushes = traits.teleport_on, mean(traits.push) > 0


@kernel
def observe_place(battle: Battle, world: World, seat: int, model: Model, row: ModelRow) -> None:
    """Models' distances are as the crow flies: each look in the board's tables is a cache miss."""
    board, cell = world.board, model.cell
    row.x, row.y = column_and_row(board, widen(board.to_view[battle.sides[seat].edge][cell]))
    row.placed, row.height = True, board.floor[cell]
    if battle.task.model != NONE and on_board(subject(battle)):
        row.near_subject = nearness(distance_squared(board, cell, subject(battle).cell))


@kernel
def observe_enemies(battle: Battle, world: World, seat: int, rows: Array[ModelRow]) -> None:
    """Each pair is measured once, from the rows. A side's own rows come first."""
    own, inches = len(rows) // len(battle.sides), world.rules.engagement_range
    for friend in range(own):
        for enemy in range(own, len(rows) if rows[friend].placed else 0):
            if rows[enemy].placed and rows[enemy].enemy:
                mine, theirs = rows[friend], rows[enemy]
                across, down = widen(mine.x) - widen(theirs.x), widen(mine.y) - widen(theirs.y)
                near = byte(nearness(across * across + down * down))
                mine.near_enemy = max(mine.near_enemy, near)
                theirs.near_enemy = max(theirs.near_enemy, near)
    for model in battle.models:
        row = rows[model_row(battle, seat, model)]
        if row.near_enemy >= HORIZON - inches - 1:
            row.engaged = is_engaged(battle, world, model)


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
