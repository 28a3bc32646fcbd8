"""Taking pages and Armor of Light off the board."""

from coven_rl.envs.unseen.coop.pieces import CoopWielder, Token
from coven_rl.envs.unseen.coop.world import CoopWorld
from coven_rl.envs.unseen.dice import COLOURS
from coven_rl.envs.unseen.world import without


def turn_up(world: CoopWorld, zone: int, kind: str) -> Token:
    """The team finds it. One that was face down has a colour that they have not found yet."""
    token = world.token_in(zone, kind)
    assert token
    world.tokens = without(world.tokens, token)
    colour = token.colour or world.by_chance([e for e in COLOURS if e not in world.found])
    if colour not in world.found:
        world.found += (colour,)
    world.tell(
        "objective", f"The {colour} {kind} is taken from {world.zone_name(zone)}.", cell=zone
    )
    return token._replace(colour=colour)


def pick_up(world: CoopWorld, wielder: CoopWielder, kind: str) -> None:
    wielder.carried += (turn_up(world, wielder.zone, kind),)
