"""A battle as one seat sees it. Nothing is hidden."""

import math
from typing import Any

from coven_rl.envs.core.board import Edge, column_and_row, depth
from coven_rl.envs.core.jit import kernel, level, widen
from coven_rl.envs.core.records import NONE, Record
from coven_rl.envs.core.world import World
from coven_rl.envs.crucible.census import Census, Presence, rival_ct, take_census
from coven_rl.envs.crucible.features import (
    Facts,
    ObjectiveFacts,
    OptionRow,
    SideFacts,
    nearness,
    quarters,
)
from coven_rl.envs.crucible.forecast import harm_if, option_gain, points_a_ct, unit_ct
from coven_rl.envs.crucible.observe_cells import observe_board, observe_prospects
from coven_rl.envs.crucible.observe_units import observe_choice, observe_unit
from coven_rl.envs.crucible.prospects import Prospects
from coven_rl.envs.crucible.state import DECISIONS, OPTIONS, TAKE_NORTH, TAKE_SOUTH, Battle, Step
from coven_rl.envs.crucible.units import (
    chosen_option,
    chosen_unit,
    nearest,
    subject,
    survivors,
    unit_row,
)

TYPICAL_POINTS_A_CT = 16.0


class Scratch(Record):
    prospects: Prospects
    census: Census


@kernel
def observe(battle: Battle, world: World, seat: int, seen: Any, scratch: Scratch) -> None:
    """A cell's Attacks are weighed by what their targets cost."""
    for unit in battle.units:
        scratch.prospects.worth[unit.index] = points_a_ct(world.rules, unit) / TYPICAL_POINTS_A_CT
    observe_battle(battle, world, seat, seen, scratch)
    facts, rival = seen.facts, 1 - seat
    observe_side(battle, world, rival, facts.theirs)
    lead = battle.sides[seat].vp - battle.sides[rival].vp
    facts.mine.lead, facts.theirs.lead = level(max(lead, 0)), level(max(-lead, 0))


@kernel
def observe_battle(battle: Battle, world: World, seat: int, seen: Any, scratch: Scratch) -> None:
    """All that does not depend on how many rivals there are."""
    census, prospects = scratch.census, scratch.prospects
    take_census(battle, world, census)
    observe_board(battle, world, seat, seen.cells)
    for unit in battle.units:
        if len(survivors(unit)):
            row = seen.models[unit_row(battle, seat, unit)]
            observe_unit(battle, world, seat, unit, census, row)
    observe_facts(battle, world, seat, census, seen.facts)
    if battle.task.subject != NONE and len(survivors(subject(battle))):
        observe_unit(battle, world, seat, subject(battle), census, seen.facts.subject)
    if seat != battle.player or battle.done:
        return
    observe_prospects(battle, world, census, prospects, seen.cells)
    for choice in range(prospects.count, battle.legal_count):
        action = widen(battle.legal[choice])
        index, option = chosen_unit(battle, action), chosen_option(battle, action)
        if index != NONE:
            unit = battle.units[index]
            observe_choice(battle, world, unit, seen.models[unit_row(battle, seat, unit)])
        elif option < OPTIONS:
            observe_option(battle, world, option, seen.options[option])


@kernel
def observe_facts(battle: Battle, world: World, seat: int, census: Census, facts: Facts) -> None:
    activation, step = battle.activation, battle.task.step
    if step < DECISIONS and not battle.done:
        facts.decision[step] = True
    facts.deciding = seat == battle.player and not battle.done
    facts.setting_up = battle.battle_round == 0
    facts.last_round = battle.battle_round == world.rules.rounds
    facts.rounds_left = world.rules.rounds - battle.battle_round
    facts.actions, facts.last_action = activation.actions, activation.actions == 1
    facts.no_action = activation.unit != NONE and activation.actions == 0
    facts.charging, facts.zealous = activation.charging, activation.zealous
    facts.crits = level(activation.crits)
    if step == Step.REROLL:
        facts.harm = quarters(harm_if(battle, world.rules, NONE, NONE))
    observe_side(battle, world, seat, facts.mine)
    view = world.board.to_view[battle.sides[seat].edge]
    for objective in range(battle.objective_count):
        nearer = 0
        for other in range(battle.objective_count):
            nearer += view[battle.objectives[other]] > view[battle.objectives[objective]]
        row, cell = facts.objectives[nearer], battle.objectives[objective]
        observe_objective(battle, world, seat, cell, census.objectives[objective], row)
        facts.mine.objectives += row.mine
        facts.theirs.objectives += row.theirs


@kernel
def observe_side(battle: Battle, world: World, player: int, facts: SideFacts) -> None:
    side, ct = battle.sides[player], 0
    facts.vp, facts.momentum = level(side.vp), side.momentum
    for ability in range(len(side.abilities)):
        facts.abilities[ability] = side.abilities[ability]
        facts.triggered[ability] = side.triggered[ability]
    facts.activated_last = battle.last_to_activate == player
    for unit in battle.units:
        if unit.owner == player:
            facts.units += unit.placed
            facts.ready += unit.ready
            ct += unit_ct(world.rules, unit)
    facts.ct = level(ct)


@kernel
def observe_objective(
    battle: Battle, world: World, seat: int, cell: int, presence: Presence, facts: ObjectiveFacts
) -> None:
    ground = world.board
    x, y = column_and_row(ground, widen(ground.to_view[battle.sides[seat].edge][cell]))
    own, rival = presence.sides[seat], rival_ct(presence, seat)
    facts.x, facts.y, facts.own_ct, facts.rival_ct = x + 1, y + 1, level(own), level(rival)
    facts.mine, facts.theirs = own > rival, rival > own
    if battle.task.subject != NONE:
        facts.near_subject = nearness(math.sqrt(nearest(ground, cell, subject(battle))))


@kernel
def observe_option(battle: Battle, world: World, option: int, row: OptionRow) -> None:
    row.gain = quarters(option_gain(battle, world, option))
    if option not in (TAKE_SOUTH, TAKE_NORTH):
        return
    ground, terrain, inches = world.board, 0, 0
    edge = int(Edge.NORTH.value if option == TAKE_NORTH else Edge.SOUTH.value)
    for index in range(ground.terrain_count):
        terrain += 2 * depth(ground, edge, widen(ground.terrain[index])) <= ground.height
    for objective in range(battle.objective_count):
        inches += depth(ground, edge, battle.objectives[objective])
    row.terrain = level(terrain)
    row.near_objectives = nearness(inches / max(battle.objective_count, 1))
