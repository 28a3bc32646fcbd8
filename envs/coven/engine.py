"""Working through the agenda: which rule each step belongs to."""

from coven_rl.envs.core.agenda import Steps, chosen_cell, play_by, then
from coven_rl.envs.core.jit import kernel
from coven_rl.envs.core.records import NONE
from coven_rl.envs.core.world import World
from coven_rl.envs.coven import (
    attacks,
    deployment,
    interactions,
    missions,
    movement,
    orders,
    summons,
    turns,
)
from coven_rl.envs.coven.agenda import chosen_model, chosen_option, offer_option, subject
from coven_rl.envs.coven.models import put
from coven_rl.envs.coven.state import (
    DECISIONS,
    FIRST_EDGE,
    FIRST_ORDER,
    PASS,
    STEAL,
    Battle,
    Step,
)


@kernel
def is_decision(battle: Battle) -> bool:
    return battle.task.step < DECISIONS


@kernel
def is_left_to_chance(battle: Battle, world: World) -> bool:
    return battle.turn == 0 and bool(world.rules.automatic_setup)


@kernel
def offer_choices(battle: Battle, world: World) -> None:
    """List a decision's legal actions. This rolls no dice and changes nothing else."""
    step = battle.task.step
    if step == Step.EDGE:
        deployment.offer_edges(battle, world)
    elif step == Step.PLACE_CORPSE:
        missions.offer_corpse_spots(battle, world)
    elif step == Step.DEPLOY:
        deployment.offer_units_to_deploy(battle)
    elif step == Step.PLACE_MODEL:
        deployment.offer_deployment(battle, world)
    elif step == Step.ORDER:
        orders.offer_orders(battle, world.rules)
    elif step == Step.SMITE:
        orders.offer_smite_targets(battle)
    elif step == Step.ACTIVATE:
        turns.offer_activations(battle)
    elif step in (Step.MOVE, Step.ZEAL_MOVE):
        movement.offer_moves(battle, world)
    elif step == Step.MARKSMAN:
        movement.offer_marksmen(battle, world)
    elif step == Step.MARKSMAN_TARGET:
        movement.offer_marksman_targets(battle, world)
    elif step == Step.TARGET:
        attacks.offer_targets(battle, world)
    elif step == Step.WEAPON:
        attacks.offer_weapons(battle, world)
    elif step == Step.ATTACK_AGAIN:
        attacks.offer_repeat(battle, world)
    elif step == Step.STEAL:
        offer_option(battle, STEAL)
        offer_option(battle, PASS)
    elif step in (Step.SUMMON, Step.COMPANION):
        summons.offer_arrivals(battle, world)
    elif step == Step.INTERACT:
        interactions.offer_interactions(battle, world)
    elif step == Step.PUSH:
        interactions.offer_pushes(battle, world)
    elif step == Step.TELEPORT:
        interactions.offer_teleports(battle, world)


@kernel
def resolve(battle: Battle, world: World, action: int) -> None:
    """Do what was decided."""
    step = battle.task.step
    cell, option = chosen_cell(battle, world, action), chosen_option(battle, action)
    model = battle.models[chosen_model(battle, action)]
    if step == Step.EDGE:
        deployment.choose_edge(battle, option - FIRST_EDGE)
    elif step == Step.PLACE_CORPSE:
        missions.add_corpse(battle, cell)
    elif step == Step.DEPLOY:
        deployment.deploy(battle, model)
    elif step in (Step.PLACE_MODEL, Step.PUSH, Step.TELEPORT):
        put(battle, world, subject(battle), cell)
    elif step == Step.ORDER:
        orders.choose_order(battle, world, option - FIRST_ORDER)
    elif step == Step.SMITE:
        orders.smite(battle, world, model)
    elif step == Step.ACTIVATE:
        turns.activate(battle, world, model)
    elif step in (Step.MOVE, Step.ZEAL_MOVE):
        movement.begin_move(battle, world, cell)
    elif step == Step.MARKSMAN:
        movement.choose_marksman(battle, action)
    elif step == Step.MARKSMAN_TARGET:
        movement.snipe(battle, world, model)
    elif step == Step.TARGET:
        attacks.choose_target(battle, action)
    elif step in (Step.WEAPON, Step.ATTACK_AGAIN) and option != PASS:
        target, slot = attacks.declared_attack(battle, action)
        attacks.attack(battle, world, subject(battle), battle.models[target], slot)
    elif step == Step.STEAL and option == STEAL:
        missions.take_relic(battle, world, subject(battle))
    elif step in (Step.SUMMON, Step.COMPANION):
        summons.bring_in(battle, world, cell)
    elif step == Step.INTERACT:
        interactions.interact(battle, world, action)


@kernel
def carry_out(battle: Battle, world: World) -> None:
    """Do a step that needs no decision."""
    step, player, value = battle.task.step, battle.task.player, battle.task.value
    if step == Step.ROLL_OFF:
        deployment.begin_setup(battle, world)
    elif step == Step.SET_UP_MISSIONS:
        missions.set_up_missions(battle, world)
    elif step == Step.NEXT_DEPLOYMENT:
        turns.alternate(battle, Step.DEPLOY, player)
    elif step == Step.INITIATIVE:
        battle.initiative = deployment.first_initiative(battle, world)
        then(battle, Step.START_TURN, battle.initiative, NONE, NONE)
    elif step == Step.START_TURN:
        turns.start_turn(battle, world.rules)
    elif step == Step.RESOLVE_ORDER:
        orders.resolve_order(battle, world.rules, player)
    elif step == Step.ZEAL:
        orders.zeal(battle, world, player, value)
    elif step == Step.NEXT_ACTIVATION:
        turns.next_activation(battle, player)
    elif step == Step.OPEN_HAND:
        enemy = subject(battle)
        attacks.attack(battle, world, enemy, battle.models[value], enemy.reaction)
    elif step == Step.ARRIVE:
        put(battle, world, subject(battle), value)
    elif step == Step.END_TURN:
        turns.end_turn(battle, world)


STEPS = Steps(is_decision, offer_choices, resolve, carry_out, is_left_to_chance)
play = play_by(STEPS)
