"""The turn: initiative, Orders, alternating activations, and then the slaying of the doomed."""

from coven_rl.envs.core.agenda import next_player, then
from coven_rl.envs.core.jit import kernel
from coven_rl.envs.core.records import NONE
from coven_rl.envs.core.world import World, note
from coven_rl.envs.coven.agenda import offer_model, own_models
from coven_rl.envs.coven.missions import on_slain, score_end_of_battle
from coven_rl.envs.coven.models import in_unit_with, is_coherent, is_doomed, on_board
from coven_rl.envs.coven.orders import call_for_orders
from coven_rl.envs.coven.state import Battle, Happened, Model, Rules, Step


@kernel
def start_turn(battle: Battle, rules: Rules) -> None:
    battle.turn += 1
    battle.first_finished = NONE
    for model in battle.models:
        model.ready = model.alive
    call_for_orders(battle, rules, len(battle.sides))
    then(battle, Step.NEXT_ACTIVATION, battle.initiative, NONE, NONE)
    then(battle, Step.END_TURN, battle.initiative, NONE, NONE)


@kernel
def has_ready_model(battle: Battle, player: int) -> bool:
    found = False
    for index in own_models(battle, player):
        found |= battle.models[index].ready
    return found


@kernel
def alternate(battle: Battle, step: Step, player: int) -> None:
    """Give the step to the first player, from this one on, who has a unit left."""
    for _ in range(len(battle.sides)):
        if has_ready_model(battle, player):
            then(battle, step, player, NONE, NONE)
            return
        player = next_player(battle, player)


@kernel
def next_activation(battle: Battle, player: int) -> None:
    for model in battle.models:
        model.acting = False
    for turn in range(len(battle.sides)):
        seat = (battle.initiative + turn) % len(battle.sides)
        if battle.first_finished == NONE and not has_ready_model(battle, seat):
            battle.first_finished = seat
    alternate(battle, Step.ACTIVATE, player)


@kernel
def offer_activations(battle: Battle) -> None:
    for index in own_models(battle, battle.player):
        model = battle.models[index]
        if model.ready:
            offer_model(battle, model)


@kernel
def activate(battle: Battle, world: World, chosen: Model) -> None:
    call_for_actions(battle, world, chosen)
    then(battle, Step.NEXT_ACTIVATION, next_player(battle, chosen.owner), NONE, NONE)


@kernel
def call_for_actions(battle: Battle, world: World, chosen: Model) -> None:
    """Unit-mates in coherency act with the chosen model, finishing each action before the next."""
    battle.marksman_offered = False
    begin_activation(world, chosen)
    for index in own_models(battle, chosen.owner):
        mate = battle.models[index]
        if mate.ready and in_unit_with(chosen, mate) and keeps_coherency(battle, world, mate):
            begin_activation(world, mate)
    for step in (Step.MOVE, Step.TARGET, Step.INTERACT):
        inches = world.rules.move if step == Step.MOVE else NONE
        then(battle, step, chosen.owner, chosen.index, inches)
        for index in own_models(battle, chosen.owner):
            if battle.models[index].acting and index != chosen.index:
                then(battle, step, chosen.owner, index, inches)


@kernel
def keeps_coherency(battle: Battle, world: World, model: Model) -> bool:
    for other in battle.models:
        if other.acting and not is_coherent(world, model.cell, other.cell):
            return False
    return True


@kernel
def begin_activation(world: World, model: Model) -> None:
    model.ready, model.acting = False, True
    healed = min(model.traits.heal, model.injuries)
    if healed:
        model.injuries -= healed
        note(world.log, Happened.HEAL, model.index, healed)


@kernel
def end_turn(battle: Battle, world: World) -> None:
    slay_the_doomed(battle, world)
    if battle.turn < world.rules.turns:
        battle.initiative = battle.first_finished
        then(battle, Step.START_TURN, battle.initiative, NONE, NONE)
    else:
        score_end_of_battle(battle, world)
        battle.done = True


@kernel
def slay_the_doomed(battle: Battle, world: World) -> None:
    """They fall together, so the Missions see them all before any is removed."""
    for model in battle.models:
        if on_board(model) and is_doomed(model):
            on_slain(battle, world, model)
    for model in battle.models:
        if on_board(model) and is_doomed(model):
            note(world.log, Happened.SLAIN, model.index, model.cell)
            battle.sides[model.owner].slain += 1
            battle.sides[model.owner].lost_hp += model.traits.hp
            battle.occupied[model.cell] = False
            model.cell, model.alive = NONE, False
