"""Gaining and spending Momentum."""

from coven_rl.envs.core.jit import kernel
from coven_rl.envs.core.world import World, note
from coven_rl.envs.crucible.state import Battle, Happened


@kernel
def gain(battle: Battle, world: World, player: int, points: int) -> None:
    side = battle.sides[player]
    gained = min(points, world.rules.most_momentum - side.momentum)
    if gained:
        side.momentum += gained
        note(world.log, Happened.MOMENTUM, player, gained)


@kernel
def can_spend(battle: Battle, points: int) -> bool:
    return battle.sides[battle.player].momentum >= points


@kernel
def spend(battle: Battle, world: World, points: int) -> None:
    battle.sides[battle.player].momentum -= points
    note(world.log, Happened.MOMENTUM, battle.player, -points)


@kernel
def momentum_lead(battle: Battle, player: int) -> int:
    """Over every rival."""
    most = 0
    for rival in range(len(battle.sides)):
        most = max(most, battle.sides[rival].momentum if rival != player else 0)
    return battle.sides[player].momentum - most
