"""Coven's hooks for the format, and the few of its own steps that change with more players."""

import numpy as np
from numpy.typing import NDArray

from coven_rl.envs.core.agenda import Steps, offer_cell, play_by, then
from coven_rl.envs.core.jit import kernel
from coven_rl.envs.core.records import NONE
from coven_rl.envs.core.world import World
from coven_rl.envs.coven import attacks, deployment, engine, movement, orders, turns
from coven_rl.envs.coven.agenda import own_models, subject
from coven_rl.envs.coven.forecast import hp_left
from coven_rl.envs.coven.models import (
    in_unit_with,
    is_coherent,
    is_enemy,
    is_engaged,
    is_free,
    on_board,
    put,
    weapon_in,
)
from coven_rl.envs.coven.multiplayer.models import (
    has_a_survivor,
    is_at,
    is_barred,
    is_fielded,
    is_listed,
)
from coven_rl.envs.coven.multiplayer.state import OBJECTIVES, Battle
from coven_rl.envs.coven.state import Model, Step
from coven_rl.envs.multiplayer import deployment as war_deployment
from coven_rl.envs.multiplayer.engine import Hooks, bind, stock_by
from coven_rl.envs.multiplayer.roll_call import report_model, report_objective, report_unit
from coven_rl.envs.multiplayer.scoring import leading_rival
from coven_rl.envs.multiplayer.state import CLOSED, SEATS
from coven_rl.envs.multiplayer.state import Step as WarStep


@kernel
def start(battle: Battle, world: World, codes: NDArray[np.int64]) -> None:
    """`codes` are Coven's, for five sides."""
    deployment.start(battle, world, codes)
    drop_missions(battle)
    for player in range(SEATS):
        battle.listed[player] = 0
    for model in battle.models:
        battle.listed[model.owner] += model.alive
    war_deployment.start(battle)


@kernel
def drop_missions(battle: Battle) -> None:
    for kind in range(len(battle.mission_owners)):
        battle.mission_owners[kind] = NONE


# The hooks


@kernel
def roll_call(battle: Battle, world: World) -> None:
    """The doomed count towards objectives, and fight. The barred make no Attack of any kind."""
    war = battle.war
    for index in range(OBJECTIVES):
        spot = world.rules.objectives[index]
        report_objective(war, index, spot.x, spot.y)
    for model in battle.models:
        placed = on_board(model)
        engaged = war.fighting and placed and is_engaged(battle, world, model)
        fights = engaged and not is_barred(battle, model)
        ready = model.ready and (placed or not model.companion)  # it follows its bearer on
        report_unit(war, model.index, is_fielded(model), placed, ready, fights)
        health = hp_left(model) if placed else 0
        report_model(battle, world.rules.war, model.index, model.index, model.cell, health)
        for index in range(OBJECTIVES if placed else 0):
            war.objectives[index].control[model.owner] += is_at(world, model.cell, index)


@kernel
def prepare(battle: Battle, world: World) -> None:
    """The objectives are fixed, so nothing is placed before the zones are chosen."""


@kernel
def offer_places(battle: Battle, world: World, index: int) -> None:
    """A companion stands in coherency with its bearer, if there is any room to."""
    if battle.task.value != NONE:
        offer_ground(battle, world, battle.models[battle.task.value].cell)
    if battle.legal_count == 0:
        offer_ground(battle, world, NONE)


@kernel
def offer_ground(battle: Battle, world: World, near: int) -> None:
    for cell in range(len(battle.occupied)):
        is_open = battle.war.ground[cell] != CLOSED and is_free(battle, world, cell)
        if is_open and (near == NONE or is_coherent(world, near, cell)):
            offer_cell(battle, world, cell)


@kernel
def place(battle: Battle, world: World, index: int, cell: int) -> None:
    model, follows = battle.models[index], battle.task.value != NONE
    if cell != NONE:
        put(battle, world, model, cell)
    elif follows:
        model.injuries = model.traits.hp  # with no room, a companion counts as fallen
    for mate in battle.models:
        if in_unit_with(model, mate):
            mate.ready = False
            if cell != NONE and not follows and mate.index != index:
                then(battle, battle.task.step, mate.owner, mate.index, index)


@kernel
def start_round(battle: Battle, world: World, winner: int) -> None:
    battle.turn, battle.initiative = battle.war.battle_round, winner
    battle.marksman_offered = True  # no Move that an Order gives draws a shot
    for model in battle.models:
        model.ready = is_fielded(model)
    orders.call_for_orders(battle, world.rules, world.rules.war.players)


@kernel
def start_turn(battle: Battle, world: World, player: int, command_points: int) -> None:
    """Coven has no command points. Nothing falls before the round ends, so all are still ready."""


@kernel
def activate(battle: Battle, world: World, index: int) -> None:
    turns.call_for_actions(battle, world, battle.models[index])
    then(battle, Step.NEXT_ACTIVATION, battle.player, NONE, NONE)


@kernel
def arrive(battle: Battle, world: World, index: int) -> None:
    """Entering has replaced the Move."""
    bearer = battle.models[index]
    for step in (Step.TARGET, Step.INTERACT):
        for mate in battle.models:
            if in_unit_with(bearer, mate):
                mate.acting = True
                then(battle, step, mate.owner, mate.index, NONE)
    then(battle, Step.NEXT_ACTIVATION, bearer.owner, NONE, NONE)


@kernel
def fight(battle: Battle, world: World, index: int) -> None:
    """An engaged model cannot shoot, so its Attack is Melee."""
    then(battle, Step.TARGET, battle.player, index, NONE)


@kernel
def end_round(battle: Battle, world: World) -> None:
    """A unit that is wiped out goes into reserve, whole. Summons are gone for good."""
    turns.slay_the_doomed(battle, world)
    for model in battle.models:
        model.alive |= is_listed(battle, model)
    for model in battle.models:
        if model.alive and not has_a_survivor(battle, model):
            model.injuries = 0


@kernel
def intervene(battle: Battle, world: World, rival: int, index: int) -> None:
    if not battle.marksman_offered:
        then(battle, Step.MARKSMAN, rival, index, NONE)
    for hand in own_models(battle, rival):
        if movement.has_open_hand_on(battle, world, battle.models[hand], battle.models[index]):
            then(battle, Step.OPEN_HAND, rival, hand, index)


# Coven's own steps


@kernel
def begin_move(battle: Battle, world: World, cell: int) -> None:
    """The mover's player orders the rivals who can react."""
    mover, rivals = subject(battle), 0
    if cell == mover.cell:
        return
    for enemy in battle.models:
        if is_enemy(battle, mover.owner, enemy) and can_react(battle, world, enemy, mover):
            rivals |= 1 << enemy.owner
    then(battle, WarStep.INTERVENE, mover.owner, mover.index, rivals)
    then(battle, Step.ARRIVE, mover.owner, mover.index, cell)


@kernel
def can_react(battle: Battle, world: World, enemy: Model, mover: Model) -> bool:
    if enemy.traits.marksman_dice and not battle.marksman_offered:
        for index in own_models(battle, mover.owner):
            if movement.can_snipe(battle, world, enemy, battle.models[index]):
                return True
    return movement.has_open_hand_on(battle, world, enemy, mover)


@kernel
def offer_choices(battle: Battle, world: World) -> None:
    step, model = battle.task.step, subject(battle)
    if step in (Step.TARGET, Step.INTERACT) and not on_board(model):
        return
    if step != Step.TARGET or not is_barred(battle, model):
        engine.offer_choices(battle, world)


@kernel
def resolve(battle: Battle, world: World, action: int) -> None:
    step, model = battle.task.step, subject(battle)
    if step in (Step.MOVE, Step.ZEAL_MOVE):
        begin_move(battle, world, action)  # cells are numbered alike for everyone
        return
    if step == Step.WEAPON:
        _, slot = attacks.declared_attack(battle, action)
        battle.war.units[model.index].fought |= not weapon_in(world.rules, model, slot).ranged
    engine.resolve(battle, world, action)
    newest = battle.agenda[battle.agenda_count - 1]
    if step == Step.INTERACT and newest.step == Step.TELEPORT and newest.player != model.owner:
        newest.player = leading_rival(battle.war, world.rules.war, model.owner)


@kernel
def carry_out(battle: Battle, world: World) -> None:
    if battle.task.step == Step.NEXT_ACTIVATION:  # the format says whose is next
        for model in battle.models:
            model.acting = False
        return
    battle.marksman_offered |= battle.task.step == Step.ARRIVE
    engine.carry_out(battle, world)


HOOKS = Hooks(
    roll_call=roll_call,
    prepare=prepare,
    offer_places=offer_places,
    place=place,
    start_round=start_round,
    start_turn=start_turn,
    activate=activate,
    arrive=arrive,
    fight=fight,
    end_round=end_round,
    intervene=intervene,
)
STEPS = Steps(engine.is_decision, offer_choices, resolve, carry_out, engine.is_left_to_chance)
play = play_by(bind(HOOKS, STEPS))
take_stock = stock_by(HOOKS)
