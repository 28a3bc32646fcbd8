"""Strongholds, and the thresholds that they bar."""

from coven_rl.envs.unseen.coop.pieces import Stronghold
from coven_rl.envs.unseen.coop.world import CoopWorld
from coven_rl.envs.unseen.sheet import WEAPON_TYPES
from coven_rl.envs.unseen.world import without


def bar_threshold(world: CoopWorld, colour: str, face_down: bool = False) -> None:
    building = world.board.buildings[colour]
    zones = building.threshold, building.street
    world.strongholds += (Stronghold(colour, zones, face_down=face_down),)
    world.shut |= building.front_door


def replace(world: CoopWorld, old: Stronghold, new: Stronghold) -> None:
    world.strongholds = tuple(new if each == old else each for each in world.strongholds)


def falls_to(world: CoopWorld, stronghold: Stronghold, weapon: str) -> bool:
    """Marks a hit. It takes one from each type of weapon."""
    marks = (*stronghold.marks, weapon)
    if len(marks) < len(WEAPON_TYPES):
        replace(world, stronghold, stronghold._replace(marks=marks))
        world.tell("stronghold", f"The {stronghold.colour} stronghold is marked: {weapon}.")
        return False
    remove(world, stronghold)
    world.shut -= world.board.buildings[stronghold.colour].front_door
    return True


def remove(world: CoopWorld, stronghold: Stronghold, how: str = "falls") -> None:
    world.strongholds = without(world.strongholds, stronghold)
    world.tell("stronghold", f"The {stronghold.colour} stronghold {how}.")


def share_broken(world: CoopWorld, colour: str) -> float:
    stronghold = world.stronghold(colour)
    return len(stronghold.marks) / len(WEAPON_TYPES) if stronghold else 1
