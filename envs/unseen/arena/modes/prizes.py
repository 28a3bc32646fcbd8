"""What the modes with something to carry share."""

from coven_rl.envs.unseen.arena.pieces import NOWHERE, Arena, Wielder

SHARE_ON_ARRIVAL, SHARE_KEPT_A_ZONE = 0.8, 0.8  # for shaping and observations, and no rule


def pick_up(arena: Arena, wielder: Wielder, what: str) -> None:
    arena.prize.zone, arena.prize.carrier = NOWHERE, wielder.seat
    arena.tell("objective", f"{wielder} picks up {what}.", wielder.seat)


def drop(arena: Arena, wielder: Wielder, what: str) -> None:
    if arena.prize.carrier == wielder.seat:
        arena.prize.zone, arena.prize.carrier = wielder.zone, None
        arena.tell("objective", f"{wielder} drops {what}.", wielder.seat)


def carrier_of(arena: Arena) -> Wielder | None:
    return None if arena.prize.carrier is None else arena.wielders[arena.prize.carrier]


def chase(arena: Arena, team: int, destination: int) -> tuple[int]:
    """The carrier's team makes for the destination, and anybody else for the prize."""
    if (carrier := carrier_of(arena)) is None:
        return (arena.prize.zone,)
    return (destination if carrier.team == team else carrier.zone,)


def share_in_hand(arena: Arena, team: int, destination: int) -> float:
    """Of one score: more, the nearer that the team's carrier is to scoring it."""
    carrier = carrier_of(arena)
    if carrier is None or carrier.team != team:
        return 0.0
    return SHARE_ON_ARRIVAL * SHARE_KEPT_A_ZONE ** arena.board.distance[carrier.zone][destination]
