"""The round: initiative, alternating activations, and scoring."""

from coven_rl.envs.core.agenda import next_player, then
from coven_rl.envs.core.dice import call_for, roll, roll_off
from coven_rl.envs.core.jit import kernel
from coven_rl.envs.core.records import NONE
from coven_rl.envs.core.world import World, note
from coven_rl.envs.crucible.momentum import gain
from coven_rl.envs.crucible.objectives import objectives_held
from coven_rl.envs.crucible.state import GO_FIRST, Battle, Happened, Purpose, Step
from coven_rl.envs.crucible.units import has_ready_unit


@kernel
def start_round(battle: Battle, world: World) -> None:
    battle.battle_round += 1
    for unit in battle.units:
        unit.ready = unit.placed
    winner = initiative(battle, world)
    then(battle, Step.FIRST, winner, NONE, NONE)
    then(battle, Step.END_ROUND, winner, NONE, NONE)


@kernel
def initiative(battle: Battle, world: World) -> int:
    """Whoever activated last loses a tie. In the first round nobody has, so ties are rerolled."""
    if battle.last_to_activate == NONE:
        # Even if it is given, so that paired games meet the same later dice.
        winner = roll_off(world, len(battle.sides), Purpose.INITIATIVE)
        return winner if world.rules.first_turn == NONE else world.rules.first_turn
    call_for(world.dice, world.log, len(battle.sides), world.rules.die, Purpose.INITIATIVE)
    winner, highest = NONE, 0
    for player in range(len(battle.sides)):
        face = roll(world.dice, world.log, world.rules.die)
        if face > highest or (face == highest and winner == battle.last_to_activate):
            winner, highest = player, face
    return winner


@kernel
def choose_first(battle: Battle, option: int) -> None:
    first = battle.player if option == GO_FIRST else next_player(battle, battle.player)
    then(battle, Step.NEXT_ACTIVATION, first, NONE, NONE)


@kernel
def alternate(battle: Battle, step: Step, player: int) -> None:
    """Give the step to the first player, from this one on, who has a unit left."""
    for _ in range(len(battle.sides)):
        if has_ready_unit(battle, player):
            then(battle, step, player, NONE, NONE)
            return
        player = next_player(battle, player)


@kernel
def end_round(battle: Battle, world: World) -> None:
    for player in range(len(battle.sides)):
        vp = objectives_held(battle, world, player) * world.rules.control_vp
        battle.sides[player].vp += vp
        if vp:
            note(world.log, Happened.SCORE, player, vp)
    upkeep(battle, world)
    if battle.battle_round < world.rules.rounds:
        then(battle, Step.START_ROUND, battle.player, NONE, NONE)
    else:
        battle.done = True


@kernel
def upkeep(battle: Battle, world: World) -> None:
    """Objectives bring Momentum, and faction abilities wear off."""
    for player in range(len(battle.sides)):
        held = objectives_held(battle, world, player)
        gain(battle, world, player, held * world.rules.objective_momentum)
        for ability in range(len(battle.sides[player].triggered)):
            battle.sides[player].triggered[ability] = False
