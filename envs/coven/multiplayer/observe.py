"""A seat's observation. Owners are relative to the seat, and cells are the same for all."""

import math
from typing import Any

from coven_rl.envs.core.board import centre_of, column_and_row
from coven_rl.envs.core.jit import MOST_BYTE, kernel, level, unsigned, widen
from coven_rl.envs.core.records import NONE, Array
from coven_rl.envs.core.world import World
from coven_rl.envs.coven import observe as coven
from coven_rl.envs.coven.agenda import chosen_model, chosen_option, model_row, subject
from coven_rl.envs.coven.features import FEW, HORIZON, eighths, finish
from coven_rl.envs.coven.forecast import attack_on_offer, best_injuries_now, hp_left
from coven_rl.envs.coven.models import is_doomed, is_enemy, on_board
from coven_rl.envs.coven.multiplayer.features import CellRow, Facts, ModelRow, Observation
from coven_rl.envs.coven.multiplayer.models import is_fielded, is_listed
from coven_rl.envs.coven.multiplayer.prospects import Prospects, chart, chart_reach, would_be_barred
from coven_rl.envs.coven.multiplayer.state import Battle
from coven_rl.envs.coven.observe_cells import observe_board, offers_cells
from coven_rl.envs.coven.state import DECISIONS, Model, Step
from coven_rl.envs.multiplayer import choices
from coven_rl.envs.multiplayer.observe import MANY, observe_option, observe_stake, observe_war
from coven_rl.envs.multiplayer.scoring import likely_wound_vp, wound_vp_left
from coven_rl.envs.multiplayer.state import FIRST_ZONE, SEATS, Area
from coven_rl.envs.multiplayer.state import Step as WarStep


@kernel
def observe(
    battle: Battle, world: World, seat: int, seen: Observation, prospects: Prospects
) -> None:
    """Fill in a zeroed observation. Only the deciding seat has its choices appraised."""
    chart_reach(world, prospects)
    cells: Any = seen.cells
    observe_board(battle, world, seat, cells)
    for cell in range(len(seen.cells)):
        seen.cells[cell].objective = prospects.objective[cell] > 0
    observe_facts(battle, world, seat, seen.facts)
    for model in battle.models:
        if is_fielded(model):
            row = seen.models[model_row(battle, seat, model)]
            row.owner = seen.facts.war.seats[(model.owner - seat) % SEATS].rivalry
            observe_condition(battle, world, seat, model, row)
            if on_board(model):
                observe_place(battle, world, model, widen(prospects.objective[model.cell]) - 1, row)
    if battle.task.subject != NONE:
        seen.facts.subject = seen.models[model_row(battle, seat, subject(battle))]
    if seat == battle.player and not battle.done:
        seen.facts.deciding = True
        observe_choices(battle, world, seen, prospects)


@kernel
def observe_facts(battle: Battle, world: World, seat: int, facts: Facts) -> None:
    rules = world.rules
    alike: Any = facts  # Coven's kernels fill in the fields that its records share with these
    if battle.task.step < DECISIONS:
        coven.observe_decision(battle, world, alike)
    observe_war(battle, rules.war, seat, facts.war)
    for player in range(rules.war.players):
        orders: Any = facts.orders[(player - seat) % SEATS]
        side = battle.sides[player]
        orders.attack_dice = side.attack_dice
        orders.ignored = coven.share_ignored(rules, side.ignore_on)
        coven.observe_orders_left(battle, rules, player, orders)


@kernel
def observe_condition(battle: Battle, world: World, seat: int, model: Model, row: ModelRow) -> None:
    row.gear, row.friend, row.enemy = model.summary, model.owner == seat, model.owner != seat
    row.placed, row.reserve = on_board(model), not on_board(model)
    row.summoned, row.companion = not is_listed(battle, model), model.companion
    row.hp_left, row.injuries = hp_left(model), min(model.injuries, MOST_BYTE)
    row.doomed, row.ready, row.acting = is_doomed(model), model.ready, model.acting
    row.subject = model.index == battle.task.subject
    row.targeted = battle.task.step == Step.WEAPON and model.index == battle.task.value
    row.fought = battle.war.units[model.index].fought
    row.half_paid = battle.war.models[model.index].wounds[seat] % world.rules.war.wounds_per_vp > 0


@kernel
def observe_place(
    battle: Battle, world: World, model: Model, objective: int, row: ModelRow
) -> None:
    board, rules = world.board, world.rules
    (x, y), spot = column_and_row(board, model.cell), centre_of(board, model.cell)
    row.x, row.y, row.height = x + 1, y + 1, board.floor[model.cell]
    if objective != NONE:
        row.objective = True
        observe_stake(battle.war, rules.war, model.owner, objective, 1, 1, row.stake)
    to_enemy = to_objective = (2 * HORIZON) ** 2
    for other in battle.models:
        if is_enemy(battle, model.owner, other):
            to_enemy = min(to_enemy, apart(spot, centre_of(board, other.cell)))
    for marker in rules.objectives:
        to_objective = min(to_objective, apart(spot, (marker.x, marker.y)))
    row.near_enemy, row.near_objective = nearness(to_enemy), nearness(to_objective)
    if battle.task.subject != NONE and on_board(subject(battle)):
        row.near_subject = nearness(apart(spot, centre_of(board, subject(battle).cell)))


@kernel
def apart(here: tuple[int, int], there: tuple[int, int]) -> int:
    """The square of the distance between two spots."""
    return (here[0] - there[0]) ** 2 + (here[1] - there[1]) ** 2


@kernel
def nearness(halves_squared: int) -> int:
    return int(max(HORIZON - math.sqrt(halves_squared) / 2, 0.0))


@kernel
def observe_choices(battle: Battle, world: World, seen: Observation, prospects: Prospects) -> None:
    step, rules = battle.task.step, world.rules
    options: Any = seen.options
    if offers_cells(battle):
        observe_legal_cells(battle, world, seen.cells, prospects)
    elif step == Step.WEAPON:
        coven.observe_weapons(battle, world, options)
    elif step == Step.ORDER:
        coven.observe_orders(battle, rules, battle.player, options)
    else:
        for choice in range(battle.legal_count):
            observe_choice(battle, world, widen(battle.legal[choice]), seen)


@kernel
def observe_choice(battle: Battle, world: World, action: int, seen: Observation) -> None:
    rules, index = world.rules.war, chosen_model(battle, action)
    if index != NONE:
        model = battle.models[index]
        observe_attack(battle, world, model, seen.models[model_row(battle, battle.player, model)])
        return
    row = seen.options[chosen_option(battle, action)]
    observe_option(battle, rules, action, seen.facts.war, row.war)
    if battle.task.step == WarStep.ZONE:
        zone = choices.chosen_option(rules, action) - FIRST_ZONE
        row.terrain = level(terrain_in(world, rules.zones[zone]))


@kernel
def terrain_in(world: World, area: Area) -> int:
    board, cells = world.board, 0
    for piece in range(board.terrain_count):
        x, y = column_and_row(board, widen(board.terrain[0][piece]))
        cells += area.x <= x < area.x + area.width and area.y <= y < area.y + area.height
    return cells


@kernel
def observe_attack(battle: Battle, world: World, chosen: Model, row: ModelRow) -> None:
    war, rules = battle.war, world.rules.war
    if battle.task.step in (WarStep.ACTIVATE, WarStep.FIGHTER):
        injuries, target = best_attack(battle, world, chosen)
    else:
        injuries, target = attack_on_offer(battle, world, chosen)
    row.damage, row.finish = eighths(injuries), finish(injuries, hp_left(battle.models[target]))
    if battle.models[target].owner != battle.player:
        most = wound_vp_left(war, rules, battle.player)
        row.wound_vp = eighths(likely_wound_vp(war, rules, battle.player, target, injuries, most))


@kernel
def best_attack(battle: Battle, world: World, attacker: Model) -> tuple[float, int]:
    """From where it stands: the most mean Injuries short of overkill, and who would suffer them."""
    most, victim = 0.0, attacker.index
    for target in battle.models:
        if on_board(attacker) and is_enemy(battle, attacker.owner, target):
            injuries = min(best_injuries_now(battle, world, attacker, target), hp_left(target))
            if injuries > most:
                most, victim = injuries, target.index
    return most, victim


@kernel
def observe_legal_cells(
    battle: Battle, world: World, rows: Array[CellRow], prospects: Prospects
) -> None:
    model = subject(battle)
    chart(battle, world, model, prospects)
    for choice in range(battle.legal_count):
        if battle.legal[choice] < len(rows):
            cell = unsigned(battle.legal[choice])
            copy_prospects(prospects, cell, rows[cell])
            if would_be_barred(battle, model, widen(cell)):
                rows[cell].barred, rows[cell].attack = True, 0


@kernel
def copy_prospects(prospects: Prospects, cell: int, row: CellRow) -> None:
    row.attack, row.aura = prospects.attack[cell], prospects.aura[cell]
    row.engaged = min(prospects.engaged[cell], FEW)
    row.threat, row.exposure = prospects.threat[cell], prospects.exposure[cell]
    objective, row.openings = prospects.objective[cell], min(prospects.openings[cell], FEW)
    if objective:
        row.stake = prospects.stakes[objective]
        row.stake.vp = min(row.stake.vp, MANY)
        row.short, row.helpers = prospects.short[objective], prospects.helpers[objective]
    row.near_enemy = HORIZON - prospects.to_enemy[cell]
    row.near_objective = HORIZON - prospects.to_objective[cell]
    row.near_wanted = HORIZON - prospects.to_wanted[cell]
