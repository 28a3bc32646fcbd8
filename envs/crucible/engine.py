"""Working through the agenda: which rule each step belongs to."""

from coven_rl.envs.core.agenda import Steps, chosen_cell, next_player, play_by, then
from coven_rl.envs.core.jit import kernel
from coven_rl.envs.core.records import NONE
from coven_rl.envs.core.world import World
from coven_rl.envs.crucible import (
    abilities,
    activations,
    attacks,
    death_ground,
    deployment,
    formation,
    objectives,
    rerolls,
    rounds,
)
from coven_rl.envs.crucible.state import (
    DECISIONS,
    GO_FIRST,
    GO_SECOND,
    PASS,
    SCOUR,
    TAKE_NORTH,
    TAKE_SOUTH,
    Battle,
    Step,
)
from coven_rl.envs.crucible.units import (
    chosen_option,
    chosen_unit,
    offer_option,
    offer_ready_units,
    subject,
)


@kernel
def is_decision(battle: Battle) -> bool:
    return battle.task.step < DECISIONS


@kernel
def is_left_to_chance(battle: Battle, world: World) -> bool:
    return battle.battle_round == 0 and bool(world.rules.automatic_setup)


@kernel
def offer_choices(battle: Battle, world: World) -> None:
    step = battle.task.step
    if step == Step.OBJECTIVE:
        objectives.offer_objective_sites(battle, world)
    elif step == Step.EDGE:
        offer_option(battle, TAKE_SOUTH)
        offer_option(battle, TAKE_NORTH)
    elif step in (Step.DEPLOY, Step.ACTIVATE):
        offer_ready_units(battle)
    elif step == Step.PLACE:
        deployment.offer_zone(battle, world)
    elif step == Step.FIRST:
        offer_option(battle, GO_FIRST)
        offer_option(battle, GO_SECOND)
    elif step == Step.ACTION:
        activations.offer_actions(battle, world)
    elif step == Step.SURGE:
        abilities.offer_surge(battle, world)
    elif step == Step.SURGE_ACTION:
        activations.offer_extra_action(battle, world)
    elif step == Step.FIGHT:
        attacks.offer_targets(battle, world, subject(battle))
    elif step == Step.SCOUR:
        attacks.offer_scour(battle, world.rules)
    elif step == Step.REROLL:
        rerolls.offer_rerolls(battle, world.rules)
    elif step == Step.HEAL:
        death_ground.offer_allies_to_heal(battle, world)


@kernel
def resolve(battle: Battle, world: World, action: int) -> None:
    step, player = battle.task.step, battle.player
    cell, option = chosen_cell(battle, world, action), chosen_option(battle, action)
    unit = battle.units[chosen_unit(battle, action)]
    if step == Step.OBJECTIVE:
        objectives.place_objective(battle, world, cell)
    elif step == Step.EDGE:
        deployment.take_edge(battle, option)
    elif step == Step.DEPLOY:
        deployment.deploy(battle, unit)
    elif step == Step.PLACE:
        formation.place(battle, world, subject(battle), cell, world.rules.melee_range)
    elif step == Step.FIRST:
        rounds.choose_first(battle, option)
    elif step == Step.ACTIVATE:
        activations.activate(battle, world.rules, unit)
        then(battle, Step.NEXT_ACTIVATION, next_player(battle, player), NONE, NONE)
    elif step == Step.ACTION:
        activations.act(battle, world, action)
    elif step == Step.SURGE:
        then(battle, Step.SURGE_ACTION, player, unit.index, NONE)
    elif step in (Step.SURGE_ACTION, Step.FIGHT):
        activations.move_or_attack(battle, world, action)
    elif step == Step.SCOUR and option == SCOUR:
        attacks.scour(battle, world)
    elif step == Step.REROLL and option != PASS:
        rerolls.reroll(battle, world, option)
    elif step == Step.HEAL:
        death_ground.heal(world, unit, 1)


@kernel
def carry_out(battle: Battle, world: World) -> None:
    step = battle.task.step
    if step == Step.SET_UP:
        deployment.set_up(battle, world)
    elif step == Step.NEXT_DEPLOYMENT:
        rounds.alternate(battle, Step.DEPLOY, battle.player)
    elif step == Step.START_ROUND:
        rounds.start_round(battle, world)
    elif step == Step.NEXT_ACTIVATION:
        rounds.alternate(battle, Step.ACTIVATE, battle.player)
    elif step == Step.ROLL_TO_HIT:
        attacks.roll_to_hit(battle, world)
    elif step == Step.DAMAGE:
        attacks.deal_damage(battle, world)
    elif step == Step.END_ACTIVATION:
        activations.end_activation(battle)
    elif step == Step.END_ROUND:
        rounds.end_round(battle, world)


STEPS = Steps(is_decision, offer_choices, resolve, carry_out, is_left_to_chance)
play = play_by(STEPS)
