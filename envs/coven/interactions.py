"""Interacting: search a Corpse, pick up the Relic, push an enemy, or teleport."""

from coven_rl.envs.core.agenda import chosen_cell, next_player, offer_cell, then
from coven_rl.envs.core.board import FAR, distance_squared, in_sight, within
from coven_rl.envs.core.dice import mean, total
from coven_rl.envs.core.jit import kernel, widen
from coven_rl.envs.core.records import NONE
from coven_rl.envs.core.world import World
from coven_rl.envs.coven.agenda import (
    chosen_model,
    chosen_option,
    offer_model,
    offer_option,
    subject,
)
from coven_rl.envs.coven.missions import can_pick_up, offer_searches, search, take_relic
from coven_rl.envs.coven.models import is_enemy, is_free, successes
from coven_rl.envs.coven.state import PASS, PICK_UP, TELEPORT, Battle, Model, Purpose, Step


@kernel
def offer_interactions(battle: Battle, world: World) -> None:
    """A cell is a Corpse to search, and a model an enemy to push."""
    model = subject(battle)
    offer_searches(battle, world, model)
    if mean(model.traits.push) > 0:
        for enemy in battle.models:
            if can_push(battle, world, model, enemy):
                offer_model(battle, enemy)
    if can_pick_up(battle, world, model.cell):
        offer_option(battle, PICK_UP)
    if model.traits.teleport_on:
        offer_option(battle, TELEPORT)
    offer_option(battle, PASS)


@kernel
def interact(battle: Battle, world: World, action: int) -> None:
    model = subject(battle)
    corpse, enemy = chosen_cell(battle, world, action), chosen_model(battle, action)
    if corpse != NONE:
        search(battle, world, model, corpse)
    elif enemy != NONE:
        battle.orator = model.index
        inches = total(world.dice, world.log, model.traits.push, Purpose.PUSH)
        then(battle, Step.PUSH, model.owner, enemy, inches)
    elif chosen_option(battle, action) == PICK_UP:
        take_relic(battle, world, model)
    elif chosen_option(battle, action) == TELEPORT:
        needed = widen(model.traits.teleport_on)
        steered = successes(battle, world, model, 1, needed, Purpose.TELEPORT)
        chooser = model.owner if steered else next_player(battle, model.owner)
        then(battle, Step.TELEPORT, chooser, model.index, NONE)


@kernel
def can_push(battle: Battle, world: World, orator: Model, enemy: Model) -> bool:
    return (
        is_enemy(battle, orator.owner, enemy)
        and within(world.board, orator.cell, enemy.cell, world.rules.orator_range)
        and in_sight(world.board, orator.cell, enemy.cell)
    )


@kernel
def offer_pushes(battle: Battle, world: World) -> None:
    """Away from the orator, in a straight line that no wall crosses."""
    board, inches = world.board, battle.task.value
    start, orator = subject(battle).cell, battle.models[battle.orator].cell
    for cell in range(len(battle.occupied)):
        if (
            within(board, start, cell, min(inches, FAR))
            and is_free(battle, world, cell)
            and distance_squared(board, start, cell) <= inches * inches
            and distance_squared(board, orator, cell) > distance_squared(board, orator, start)
        ):
            offer_cell(battle, world, cell)


@kernel
def offer_teleports(battle: Battle, world: World) -> None:
    for cell in range(len(battle.occupied)):
        if is_free(battle, world, cell) or cell == subject(battle).cell:
            offer_cell(battle, world, cell)
