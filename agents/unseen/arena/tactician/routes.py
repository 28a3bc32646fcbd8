"""Where each wielder should be going, and how far that is."""

import functools

from coven_rl.envs.unseen.arena.board import Board
from coven_rl.envs.unseen.arena.modes.prizes import carrier_of
from coven_rl.envs.unseen.arena.pieces import Arena, Wielder
from coven_rl.envs.unseen.arena.standing import goals_of, share_of

CHASE_MARGIN = 2  # zones behind a carrier, beyond which it is better to wait for the next prize


def errands(arena: Arena, wielder: Wielder) -> tuple[int, ...]:
    """Teammates share out the goals, and only the carrier takes the prize home."""
    goals, carrier = goals_of(arena, wielder.team), carrier_of(arena)
    if arena.elimination or not goals:
        return goals
    if carrier and carrier is not wielder:
        return (escort(arena, wielder, carrier),)
    return share_of(arena, wielder, goals)


def escort(arena: Arena, wielder: Wielder, carrier: Wielder) -> int:
    if carrier.team == wielder.team:
        return carrier.zone if arena.is_bound(carrier) else arena.board.well
    to_destination = arena.board.distance[goals_of(arena, carrier.team)[0]]
    is_too_late = to_destination[wielder.zone] > to_destination[carrier.zone] + CHASE_MARGIN
    return arena.board.well if is_too_late and not arena.is_bound(carrier) else carrier.zone


@functools.lru_cache(maxsize=4096)
def costs(board: Board, goals: tuple[int, ...], has_portal: bool) -> list[float]:
    """From each zone to the nearest goal, allowing for a try at the Portal on the way."""
    walk = [float(min((row[goal] for goal in goals), default=0)) for row in board.distance]
    if not has_portal:
        return walk
    landings = [min(walk[chamber], walk[board.well]) for chamber in board.chambers.values()]
    from_well = sum(landings) / len(landings)
    return [
        min(own, far + from_well) for own, far in zip(walk, board.distance[board.well], strict=True)
    ]
