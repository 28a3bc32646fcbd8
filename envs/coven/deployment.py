"""Setting up: mustering both lists, choosing edges and placing units."""

import numpy as np
from numpy.typing import NDArray

from coven_rl.envs.core.agenda import next_player, offer, then
from coven_rl.envs.core.board import EDGES, Edge
from coven_rl.envs.core.dice import roll_off
from coven_rl.envs.core.jit import kernel, widen
from coven_rl.envs.core.records import NONE
from coven_rl.envs.core.world import World
from coven_rl.envs.coven.agenda import offer_model, offer_option, own_models
from coven_rl.envs.coven.missions import declare_missions
from coven_rl.envs.coven.models import (
    equip,
    in_unit_with,
    is_coherent,
    is_free,
    new_unit,
    on_board,
    raise_model,
    vacancy,
)
from coven_rl.envs.coven.state import (
    FIRST_EDGE,
    HERETECH_SLOT,
    NO_GEAR,
    PROFILE_SLOT,
    QUARTERS,
    RELIC_SLOT,
    Battle,
    Model,
    Purpose,
    Rules,
    Step,
)

UNIT_CODES = RELIC_SLOT  # a unit is given as its gear, in every slot but the Relic's


@kernel
def start(battle: Battle, world: World, codes: NDArray[np.int64]) -> None:
    """For each side, `codes` has its Mission, how many units it has, and then their gear."""
    clear(battle)
    read = 0
    for player in range(len(battle.sides)):
        battle.sides[player].mission, units = codes[read], codes[read + 1]
        read += 2
        for _ in range(units):
            model = raise_model(battle, world.rules, player, codes[read], new_unit(battle, player))
            for slot in range(PROFILE_SLOT, UNIT_CODES):
                model.gear[slot] = codes[read + slot]
            equip(world.rules, model)
            read += UNIT_CODES
    add_companions(battle, world.rules)
    then(battle, Step.ROLL_OFF, 0, NONE, NONE)


@kernel
def clear(battle: Battle) -> None:
    battle.done = battle.marksman_offered = battle.relic.claimed = False
    battle.turn = battle.agenda_count = battle.corpse_count = 0
    battle.attacks_made = battle.attacks_owed = battle.relic.spot.x = battle.relic.spot.y = 0
    battle.initiative = battle.first_finished = battle.orator = battle.relic.carrier = NONE
    battle.relic.gear = NO_GEAR
    for quarter in range(QUARTERS):
        battle.sacrifices[quarter] = 0
    for cell in range(len(battle.occupied)):
        battle.occupied[cell] = False
    for player in range(len(battle.sides)):
        side = battle.sides[player]
        side.team, side.edge, side.order = player, Edge.SOUTH, NONE
        side.vp = side.injuries = side.slain = side.lost_hp = side.units = 0
        side.attack_dice = side.ignore_on = 0
        for order in range(len(side.used_orders)):
            side.used_orders[order] = False
    for index in range(len(battle.models)):
        model = battle.models[index]
        model.index, model.owner = index, index * len(battle.sides) // len(battle.models)
        model.team = battle.sides[model.owner].team
        model.cell, model.alive, model.ready, model.acting = NONE, False, False, False


@kernel
def add_companions(battle: Battle, rules: Rules) -> None:
    for bearer in battle.models:
        profile = rules.gear[bearer.gear[HERETECH_SLOT]].companion
        if bearer.alive and profile != NO_GEAR and vacancy(battle, rules, bearer.owner) != NONE:
            raise_model(battle, rules, bearer.owner, profile, bearer.unit).companion = True


@kernel
def first_initiative(battle: Battle, world: World) -> int:
    """The dice are rolled even if it is given, so that paired games meet the same later dice."""
    winner = roll_off(world, len(battle.sides), Purpose.INITIATIVE)
    return winner if world.rules.first_turn == NONE else world.rules.first_turn


@kernel
def begin_setup(battle: Battle, world: World) -> None:
    first = battle.first_to_place = roll_off(world, len(battle.sides), Purpose.ROLL_OFF)
    declare_missions(battle, world.rules)
    then(battle, Step.EDGE, first, NONE, NONE)
    then(battle, Step.SET_UP_MISSIONS, first, NONE, NONE)
    then(battle, Step.NEXT_DEPLOYMENT, first, NONE, NONE)
    then(battle, Step.INITIATIVE, first, NONE, NONE)


@kernel
def offer_edges(battle: Battle, world: World) -> None:
    """An oblong board is played from the north and south, so that its view keeps one shape."""
    for edge in range(0, EDGES, 1 if world.board.width == world.board.height else 2):
        offer_option(battle, FIRST_EDGE + edge)


@kernel
def choose_edge(battle: Battle, edge: int) -> None:
    battle.sides[battle.player].edge = edge
    battle.sides[next_player(battle, battle.player)].edge = (edge + EDGES // 2) % EDGES


@kernel
def offer_units_to_deploy(battle: Battle) -> None:
    for index in own_models(battle, battle.player):
        model = battle.models[index]
        if model.ready and not model.companion:
            offer_model(battle, model)


@kernel
def deploy(battle: Battle, chosen: Model) -> None:
    for index in own_models(battle, chosen.owner):
        model = battle.models[index]
        if in_unit_with(chosen, model):
            model.ready = False
            then(battle, Step.PLACE_MODEL, model.owner, model.index, chosen.index)
    then(battle, Step.NEXT_DEPLOYMENT, next_player(battle, chosen.owner), NONE, NONE)


@kernel
def offer_deployment(battle: Battle, world: World) -> None:
    """A companion stands in coherency with its bearer, if there is any room to."""
    bearer = battle.models[battle.task.value]
    if on_board(bearer):
        offer_zone(battle, world, bearer.cell)
    if battle.legal_count == 0:
        offer_zone(battle, world, NONE)


@kernel
def offer_zone(battle: Battle, world: World, near: int) -> None:
    edge = battle.sides[battle.player].edge
    board, cells = world.board, len(battle.occupied)
    for seen_as in range(cells - world.rules.deployment_depth * board.width, cells):
        cell = widen(board.from_view[edge][seen_as])
        if is_free(battle, world, cell) and (near == NONE or is_coherent(world, near, cell)):
            offer(battle, seen_as)
