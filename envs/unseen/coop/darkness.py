"""Darkness cards: how they are exposed, spawned and slain, and how hordes move."""

import math

from coven_rl.envs.unseen.coop.board import Building
from coven_rl.envs.unseen.coop.guarding import card_strikes
from coven_rl.envs.unseen.coop.pieces import CoopWielder
from coven_rl.envs.unseen.coop.rulebook import SPIRITUAL_ATTACK
from coven_rl.envs.unseen.coop.world import CoopWorld
from coven_rl.envs.unseen.dice import Die

BLACK_MIST = Die("black", 4)


def expose(world: CoopWorld, zone: int, count: int) -> None:
    """Draw cards on to a zone. A Spiritual Attack among them strikes the leader instead."""
    if zone in world.blind:
        return
    for _ in range(count):
        if not world.mission.has_darkness(world):
            return
        card = world.darkness.draw(world)
        if card == SPIRITUAL_ATTACK:
            spiritual_attack(world)
        else:
            world.restack(zone, (*world.stack(zone), card))
            world.tell("darkness", f"{card} appears in {world.zone_name(zone)}.", cell=zone)


def spiritual_attack(world: CoopWorld) -> None:
    """Until the wielders are on the board, it goes back into the deck."""
    if world.on_the_board:
        world.darkness.discard(SPIRITUAL_ATTACK)
        card_strikes(world, world.wielders[world.leader], SPIRITUAL_ATTACK)
    else:
        world.darkness.cards += (SPIRITUAL_ATTACK,)


def roll_mist(world: CoopWorld, zone: int) -> None:
    (count,) = world.roll(f"the Black Mist in {world.zone_name(zone)}", BLACK_MIST)
    expose(world, zone, count)


def mist_building(world: CoopWorld, building: Building) -> None:
    if building.colour not in world.cleansed:
        world.cleansed += (building.colour,)
    for room in building.rooms:
        roll_mist(world, room)


def slay(world: CoopWorld, wielder: CoopWielder, zone: int) -> None:
    """The active card, for its LP."""
    *rest, card = world.stack(zone)
    world.restack(zone, tuple(rest))
    world.darkness.discard(card)
    wielder.darkness_slain += 1
    add_lp(world, wielder.team, world.rulebook.darkness[card].lp)
    world.tell("darkness", f"{card} is slain in {world.zone_name(zone)}.", cell=zone)


def add_lp(world: CoopWorld, team: int, lp: int) -> None:
    world.lp = (*world.lp[:team], max(world.lp[team] + lp, 0), *world.lp[team + 1 :])


def activate_breach(world: CoopWorld, colour: str, side: int) -> None:
    was_closed = colour not in world.breaches
    world.breaches = {**world.breaches, colour: max(side, world.breaches.get(colour, side))}
    if was_closed:
        world.tell("breach", f"The {colour} breach is active.")
        world.mission.on_breach_activated(world, colour)


def close_breach(world: CoopWorld, colour: str) -> None:
    world.breaches = {each: side for each, side in world.breaches.items() if each != colour}
    world.tell("breach", f"The {colour} breach is closed.")


def spawn(world: CoopWorld) -> None:
    """Each breach that is rolled, if it is active, adds to its dark zone."""
    for _ in range(math.ceil(world.sheet.spawns * len(world.wielders))):
        colour = world.roll_colour("where Darkness spawns")
        expose(world, world.board.buildings[colour].dark_zone, world.breaches.get(colour, 0))


def move_hordes(world: CoopWorld) -> None:
    """Those beside wielders go for them. Any others then leave their dark zones."""
    occupied = {wielder.zone for wielder in world.wielders}
    roaming = [zone for zone in sorted(world.stacks) if world.has_horde(zone)]
    roaming = [zone for zone in roaming if zone not in occupied]
    for zone in roaming:
        beside = world.paths.neighbours[zone]
        share_out(world, zone, [e for e in beside if e in occupied and not world.has_horde(e)])
    for zone in roaming:
        if zone in world.board.colour_of and world.has_horde(zone):
            leave_dark_zone(world, zone)


def leave_dark_zone(world: CoopWorld, zone: int) -> None:
    board = world.board
    free = (e for e in board.zones if e not in board.colour_of and not world.has_horde(e))
    if nearest := world.paths.nearest(zone, free):
        share_out(world, zone, [world.mission.steer(world, "the horde", nearest)])


def share_out(world: CoopWorld, zone: int, destinations: list[int]) -> None:
    """A horde splits evenly, on top of what is there, and leaves any remainder behind."""
    size = len(world.stack(zone)) // max(len(destinations), 1)
    for there in destinations if size else ():
        stack = world.stack(zone)
        world.restack(zone, stack[:-size])
        world.restack(there, world.stack(there) + stack[-size:])
        way = f"from {world.zone_name(zone)} to {world.zone_name(there)}"
        world.tell("darkness", f"{size} Darkness move{'s' * (size == 1)} {way}.", cell=there)
