"""Moves, and the reactions that they draw."""

from coven_rl.envs.core.agenda import next_player, then
from coven_rl.envs.core.board import column_and_row, within
from coven_rl.envs.core.jit import kernel, unsigned
from coven_rl.envs.core.records import NONE
from coven_rl.envs.core.world import World, note
from coven_rl.envs.coven.agenda import chosen_model, offer_model, offer_option, own_models, subject
from coven_rl.envs.coven.attacks import bonus_dice, can_attack, strike
from coven_rl.envs.coven.models import is_enemy, on_board
from coven_rl.envs.coven.state import NO_GEAR, PASS, Battle, Happened, Model, Step


@kernel
def offer_moves(battle: Battle, world: World) -> None:
    """Models block only where a Move ends. Choosing its own cell leaves a model standing."""
    mover, inches, board = subject(battle), battle.task.value, world.board
    paths, view = board.paths[mover.cell], board.to_view[battle.sides[battle.player].edge]
    x, y = column_and_row(board, mover.cell)
    left, right = max(x - inches, 0), min(x + inches + 1, board.width)
    battle.occupied[mover.cell], count = False, 0
    for row in range(max(y - inches, 0), min(y + inches + 1, board.height)):
        for cell in range(unsigned(row * board.width + left), unsigned(row * board.width + right)):
            # Kept only if counted, which spares the loop a branch.
            battle.legal[unsigned(count)] = view[cell]
            count += (paths[cell] <= inches) & (battle.occupied[cell] == 0)
    battle.occupied[mover.cell], battle.legal_count = True, count


@kernel
def begin_move(battle: Battle, world: World, cell: int) -> None:
    """Reactions resolve where the mover starts, and never stop it."""
    mover = subject(battle)
    if cell == mover.cell:
        return
    if battle.task.step == Step.MOVE and not battle.marksman_offered:
        battle.marksman_offered = True
        rival = next_player(battle, mover.owner)
        while rival != mover.owner:
            then(battle, Step.MARKSMAN, rival, mover.index, NONE)
            rival = next_player(battle, rival)
    for enemy in battle.models:
        if has_open_hand_on(battle, world, enemy, mover):
            then(battle, Step.OPEN_HAND, enemy.owner, enemy.index, mover.index)
    then(battle, Step.ARRIVE, mover.owner, mover.index, cell)


@kernel
def has_open_hand_on(battle: Battle, world: World, enemy: Model, mover: Model) -> bool:
    return (
        enemy.reaction != NONE
        and is_enemy(battle, mover.owner, enemy)
        and within(world.board, enemy.cell, mover.cell, world.rules.reaction_range)
    )


@kernel
def can_snipe(battle: Battle, world: World, gunner: Model, target: Model) -> bool:
    """Relentless Marksman may shoot at any model of the unit that begins to Move."""
    return target.acting and can_attack(battle, world, gunner, target, True)


@kernel
def offer_marksmen(battle: Battle, world: World) -> None:
    for index in own_models(battle, battle.player):
        gunner = battle.models[index]
        if gunner.traits.marksman_dice and on_board(gunner):
            for target in own_models(battle, subject(battle).owner):
                if can_snipe(battle, world, gunner, battle.models[target]):
                    offer_model(battle, gunner)
                    break
    offer_option(battle, PASS)


@kernel
def choose_marksman(battle: Battle, action: int) -> None:
    gunner = chosen_model(battle, action)
    if gunner != NONE:
        then(battle, Step.MARKSMAN_TARGET, battle.player, gunner, NONE)


@kernel
def offer_marksman_targets(battle: Battle, world: World) -> None:
    for target in battle.models:
        if can_snipe(battle, world, subject(battle), target):
            offer_model(battle, target)


@kernel
def snipe(battle: Battle, world: World, target: Model) -> None:
    """The shot is an Attack, but not a weapon's, so Heretech adds nothing to it."""
    gunner = subject(battle)
    note(world.log, Happened.ATTACK, gunner.index, target.index)
    dice = gunner.traits.marksman_dice + bonus_dice(battle, gunner)
    strike(battle, world, gunner, target, dice, world.rules.gear[NO_GEAR].weapon)
