"""One unit's activation: its actions, and whatever Momentum buys between them."""

from coven_rl.envs.core.agenda import chosen_cell, then
from coven_rl.envs.core.jit import kernel
from coven_rl.envs.core.records import NONE
from coven_rl.envs.core.world import World
from coven_rl.envs.crucible.abilities import offer_abilities, trigger
from coven_rl.envs.crucible.attacks import declare, offer_targets
from coven_rl.envs.crucible.death_ground import offer_death_ground, stand_on_death_ground
from coven_rl.envs.crucible.formation import move, offer_moves
from coven_rl.envs.crucible.state import (
    FIRST_ABILITY,
    FIRST_DEATH_GROUND,
    PASS,
    Battle,
    Rules,
    Step,
    Unit,
)
from coven_rl.envs.crucible.units import (
    chosen_option,
    chosen_unit,
    is_engaged,
    offer_option,
    subject,
)


@kernel
def actions_for(rules: Rules, unit: Unit) -> int:
    return max(rules.actions - (rules.madness_actions if unit.maddened else 0), 0)


@kernel
def activate(battle: Battle, rules: Rules, unit: Unit) -> None:
    battle.activation.unit, battle.activation.actions = unit.index, actions_for(rules, unit)
    battle.last_to_activate = unit.owner
    unit.ready = unit.maddened = False
    then(battle, Step.ACTION, unit.owner, unit.index, NONE)
    then(battle, Step.END_ACTIVATION, unit.owner, unit.index, NONE)


@kernel
def end_activation(battle: Battle) -> None:
    activation = battle.activation
    activation.unit, activation.actions, activation.crits = NONE, 0, 0
    activation.begun = activation.attacked = activation.charging = activation.zealous = False
    for unit in battle.units:
        for model in range(unit.headcount):
            unit.models[model].moved = False


@kernel
def offer_actions(battle: Battle, world: World) -> None:
    activation, unit = battle.activation, subject(battle)
    if activation.actions:
        offer_moves(battle, world, unit)
    if activation.actions and (world.rules.repeat_attacks or not activation.attacked):
        offer_targets(battle, world, unit)
    if not activation.begun:
        offer_death_ground(battle, world, unit)
    offer_abilities(battle, world)
    offer_option(battle, PASS)


@kernel
def act(battle: Battle, world: World, action: int) -> None:
    activation, unit, option = battle.activation, subject(battle), chosen_option(battle, action)
    if option == PASS:
        return
    activation.begun = True
    if option >= FIRST_DEATH_GROUND:
        stand_on_death_ground(battle, world, unit, option - FIRST_DEATH_GROUND)
    elif option >= FIRST_ABILITY:
        trigger(battle, world, option - FIRST_ABILITY)
    else:
        activation.actions -= 1
        was_engaged = is_engaged(battle, world.board, world.rules, unit)
        move_or_attack(battle, world, action)
        if chosen_unit(battle, action) != NONE:
            activation.attacked = True
        elif not was_engaged and is_engaged(battle, world.board, world.rules, unit):
            activation.charging = True
    then(battle, Step.ACTION, unit.owner, unit.index, NONE)


@kernel
def offer_extra_action(battle: Battle, world: World) -> None:
    offer_moves(battle, world, subject(battle))
    offer_targets(battle, world, subject(battle))
    offer_option(battle, PASS)


@kernel
def move_or_attack(battle: Battle, world: World, action: int) -> None:
    unit = subject(battle)
    cell, target = chosen_cell(battle, world, action), chosen_unit(battle, action)
    if cell != NONE:
        move(battle, world, unit, cell)
    elif target != NONE:
        declare(battle, world, unit, battle.units[target])
