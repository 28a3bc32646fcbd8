"""Being bound, and going from zone to zone."""

from coven_rl.envs.unseen.coop.pieces import SHACKLED, WEBBED, CoopWielder
from coven_rl.envs.unseen.coop.world import CoopWorld


def is_stuck(wielder: CoopWielder) -> bool:
    return WEBBED in wielder.afflictions or SHACKLED in wielder.afflictions


def move(world: CoopWorld, wielder: CoopWielder, zone: int) -> None:
    """A free move is spent before an action."""
    if wielder.moves:
        wielder.moves -= 1
    else:
        wielder.actions -= 1
    enter(world, wielder, zone, "moves")


def flee(world: CoopWorld, wielder: CoopWielder) -> None:
    """From Fear."""
    enter(world, wielder, world.mission.refuge(world, wielder), "flees", was_sent=True)


def enter(
    world: CoopWorld, wielder: CoopWielder, zone: int, how: str, was_sent: bool = False
) -> None:
    place(world, wielder, zone, how)
    wielder.was_sent = was_sent
    world.mission.on_enter(world, wielder)


def place(world: CoopWorld, wielder: CoopWielder, zone: int, how: str = "comes") -> None:
    """Without stirring whatever waits there."""
    wielder.zone, wielder.was_sent = zone, False
    world.tell("move", f"{wielder} {how} to {world.zone_name(zone)}.", wielder.seat, zone)
