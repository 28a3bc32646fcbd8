"""Setting up: mustering the armies, the roll-off, choosing edges and deploying."""

import numpy as np
from numpy.typing import NDArray

from coven_rl.envs.core.agenda import next_player, offer_cell, then
from coven_rl.envs.core.board import Edge
from coven_rl.envs.core.dice import roll_off
from coven_rl.envs.core.jit import kernel, widen
from coven_rl.envs.core.records import NONE
from coven_rl.envs.core.world import World
from coven_rl.envs.crucible.activations import end_activation
from coven_rl.envs.crucible.sheet import ABILITIES, MOST_MODELS
from coven_rl.envs.crucible.state import TAKE_NORTH, Battle, Purpose, Step, Unit
from coven_rl.envs.crucible.units import first_unit

Codes = NDArray[np.int64]
SIDE_CODES = len(ABILITIES)
UNIT_CODES = 2 + MOST_MODELS


@kernel
def start(battle: Battle, world: World, codes: Codes) -> None:
    muster(battle, codes)
    then(battle, Step.SET_UP, 0, NONE, NONE)


@kernel
def muster(battle: Battle, codes: Codes) -> None:
    """For each side, `codes` flags its abilities, and then has a run for each row of its units."""
    battle.done, battle.last_to_activate = False, NONE
    battle.battle_round = battle.agenda_count = battle.objective_count = 0
    for cell in range(len(battle.occupied)):
        battle.occupied[cell] = False
    read = 0
    for player in range(len(battle.sides)):
        side = battle.sides[player]
        side.edge, side.vp, side.momentum, side.damage, side.slain = Edge.SOUTH, 0, 0, 0, 0
        for ability in range(SIDE_CODES):
            side.abilities[ability], side.triggered[ability] = codes[read + ability], False
        read += SIDE_CODES
        for index in range(first_unit(battle, player), first_unit(battle, player + 1)):
            battle.units[index].index, battle.units[index].owner = index, player
            enlist(battle.units[index], codes, read)
            read += UNIT_CODES
    end_activation(battle)


@kernel
def enlist(unit: Unit, codes: Codes, read: int) -> None:
    """Its run has its points, its size, and each model's profile."""
    unit.points, unit.headcount, unit.fallen, unit.damage = codes[read], codes[read + 1], 0, 0
    unit.ready = unit.headcount > 0
    unit.placed = unit.maddened = unit.held_back = False
    kinds = 0
    for index in range(unit.headcount):
        model = unit.models[index]
        model.cell, model.profile, model.kind = NONE, codes[read + 2 + index], kinds
        for earlier in range(index):
            if unit.models[earlier].profile == model.profile:
                model.kind = unit.models[earlier].kind
        kinds = max(kinds, widen(model.kind) + 1)


@kernel
def set_up(battle: Battle, world: World) -> None:
    """The winner of the roll-off starts placing objectives; the loser picks an edge and deploys."""
    winner = roll_off(world, len(battle.sides), Purpose.ROLL_OFF)
    loser = next_player(battle, winner)
    for objective in range(world.rules.objectives):
        then(battle, Step.OBJECTIVE, loser if objective % 2 else winner, NONE, NONE)
    then(battle, Step.EDGE, loser, NONE, NONE)
    then(battle, Step.NEXT_DEPLOYMENT, loser, NONE, NONE)
    then(battle, Step.START_ROUND, winner, NONE, NONE)


@kernel
def take_edge(battle: Battle, option: int) -> None:
    northerner = battle.player if option == TAKE_NORTH else next_player(battle, battle.player)
    battle.sides[northerner].edge = Edge.NORTH


@kernel
def deploy(battle: Battle, unit: Unit) -> None:
    unit.ready = False
    then(battle, Step.PLACE, unit.owner, unit.index, NONE)
    then(battle, Step.NEXT_DEPLOYMENT, next_player(battle, unit.owner), NONE, NONE)


@kernel
def offer_zone(battle: Battle, world: World) -> None:
    ground, cells = world.board, len(battle.occupied)
    for seen_as in range(cells - world.rules.deployment_depth * ground.width, cells):
        cell = widen(ground.from_view[battle.sides[battle.player].edge][seen_as])
        if not battle.occupied[cell]:
            offer_cell(battle, world, cell)
