"""Moving, and being moved."""

import functools
from collections.abc import Iterable

from coven_rl.envs.unseen.arena.board import SPOTS, spots_of
from coven_rl.envs.unseen.arena.hooks import Deed
from coven_rl.envs.unseen.arena.pieces import Arena, Wielder
from coven_rl.envs.unseen.referee import Ask
from coven_rl.envs.unseen.world import DECLINE

PLACE = Ask("place", "{who}: choose where {moved} stands.", "{moved} goes to {choice}")
JUMP = Ask("jump", "{who}: jump to the {colour} chamber?", "{who} jumps to {choice}", "Stay")


def open_spots(arena: Arena, zones: Iterable[int]) -> list[int]:
    """A zone has a spot for every wielder, so there is always one."""
    spots = spots_in(*zones).copy()
    for wielder in arena.wielders:
        spots.pop(wielder.spot, None)
    return list(spots)


@functools.lru_cache(maxsize=4096)
def spots_in(*zones: int) -> dict[int, None]:
    return dict.fromkeys(spot for zone in zones for spot in spots_of(zone))


def moves(arena: Arena, wielder: Wielder) -> list[int]:
    neighbours = () if arena.is_bound(wielder) else arena.board.neighbours[wielder.zone]
    return open_spots(arena, (wielder.zone, *neighbours))


def choose_spot(arena: Arena, who: Wielder, moved: Wielder, zones: Iterable[int]) -> int:
    return arena.choose(who, PLACE, open_spots(arena, zones), moved=moved)


def put(arena: Arena, wielder: Wielder, spot: int) -> None:
    wielder.spot, wielder.zone = spot, spot // SPOTS
    arena.tell(
        "move", f"{wielder} is in {arena.board.zone_name(wielder.zone)}.", wielder.seat, spot
    )
    if not arena.elimination:
        arena.mode.settle(arena)


def place(arena: Arena, who: Wielder, moved: Wielder, *zones: int) -> None:
    """On a spot of `who`'s choosing, and not of the moved wielder's own accord."""
    put(arena, moved, choose_spot(arena, who, moved, zones))


def move(arena: Arena, wielder: Wielder, spot: int) -> bool:
    """Of its own accord, which opponents may react to. Says whether it is still there."""
    left = wielder.zone
    put(arena, wielder, spot)
    return wielder.zone == left or arrive(arena, wielder)


def arrive(arena: Arena, wielder: Wielder) -> bool:
    """Opponents react to its coming into their zone. Says whether it is still there."""
    dispersed = wielder.dispersed
    for opponent in arena.opponents(wielder):
        for gift in arena.gifts(opponent):
            if opponent.zone == wielder.zone and wielder.dispersed == dispersed:
                gift.opponent_enters(arena, opponent, wielder)
    return wielder.dispersed == dispersed


def jump(arena: Arena, wielder: Wielder, purpose: str) -> None:
    """To the chamber that the coloured die names, if the wielder likes. Being bound is no bar."""
    colour = arena.roll_colour(f"{wielder}'s {purpose}")
    choices: list[int | str] = [*open_spots(arena, [arena.board.chambers[colour]]), DECLINE]
    spot = arena.choose(wielder, JUMP, choices, colour=colour)
    if isinstance(spot, int):
        move(arena, wielder, spot)


class Portal(Deed):
    name = "Portal of Light"
    once = True

    def is_open(self, arena: Arena, wielder: Wielder) -> bool:
        return wielder.zone == arena.board.well and arena.mode.has_portal and not wielder.frozen

    def do(self, arena: Arena, wielder: Wielder) -> None:
        jump(arena, wielder, "Portal")
