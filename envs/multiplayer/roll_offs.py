"""Roll-offs. Players who tie roll again among themselves."""

from coven_rl.envs.core.dice import call_for, roll
from coven_rl.envs.core.jit import kernel
from coven_rl.envs.core.records import NONE
from coven_rl.envs.core.world import World
from coven_rl.envs.multiplayer.state import SEATS, War


@kernel
def roll_off(war: War, world: World, players: int, places: int, purpose: int) -> None:
    """Rank the players who have a bit, until each of the first `places` has only one."""
    for player in range(SEATS):
        war.seats[player].rank = 0 if players >> player & 1 else NONE
    for rank in range(places):
        while break_tie(war, world, rank, purpose):
            pass


@kernel
def break_tie(war: War, world: World, rank: int, purpose: int) -> bool:
    """Those who share a rank roll, in seat order. Says whether there was a tie."""
    tied = count = 0
    for player in range(SEATS):
        if war.seats[player].rank == rank:
            tied, count = tied | 1 << player, count + 1
    if count < 2:
        return False
    call_for(world.dice, world.log, count, world.rules.war.die, purpose + tied)
    for seat in war.seats:
        seat.face = roll(world.dice, world.log, world.rules.war.die) if seat.rank == rank else 0
    for seat in war.seats:
        for other in war.seats:
            seat.rank += 0 < seat.face < other.face
    return True


@kernel
def ranked(war: War, rank: int) -> int:
    """Who came there in the last roll-off, or NONE."""
    for player in range(SEATS):
        if war.seats[player].rank == rank:
            return player
    return NONE
