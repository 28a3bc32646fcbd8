"""Monarchs: how they appear, move, strike and fall."""

from coven_rl.envs.core.words import capitalised
from coven_rl.envs.unseen.coop.guarding import is_hit, suffer
from coven_rl.envs.unseen.coop.pieces import (
    FEAR,
    HATRED,
    OFF_THE_BOARD,
    SICKNESS,
    CoopWielder,
    Monarch,
    Token,
)
from coven_rl.envs.unseen.coop.world import CoopWorld
from coven_rl.envs.unseen.sheet import WEAPON_TYPES
from coven_rl.envs.unseen.world import without

COUNSELOR, DUKE, LORD_OF_HATRED = FEAR, SICKNESS, HATRED


def summon(world: CoopWorld, colour: str, zone: int, home: str | None = None) -> None:
    monarch = Monarch(colour, zone, home)
    world.monarchs.append(monarch)
    world.unmet = tuple(each for each in world.unmet if each != colour)
    world.tell("monarch", f"{titled(monarch)} appears in {world.zone_name(zone)}.", cell=zone)


def reveal(world: CoopWorld, card: Token) -> None:
    world.tokens = without(world.tokens, card)
    colour = card.colour or world.by_chance(world.unmet)
    summon(world, colour, card.zone, world.board.building_of[card.zone].colour)


def titled(monarch: Monarch) -> str:
    """To begin a sentence."""
    return capitalised(str(monarch))


def put(world: CoopWorld, monarch: Monarch, zone: int, how: str = "moves") -> None:
    if zone != monarch.zone:
        monarch.zone = zone
        text = f"{titled(monarch)} {how} to {world.zone_name(zone)}."
        world.tell("move", text, monarch.row, zone)
        world.mission.on_monarch_moved(world, monarch)


def step_toward(world: CoopWorld, monarch: Monarch, goal: int) -> None:
    if goal != OFF_THE_BOARD:
        put(world, monarch, world.mission.monarch_paths(world).step(monarch.zone, goal))


def retreat(world: CoopWorld, monarch: Monarch, attacker: CoopWielder) -> None:
    """After a hit. The Duke comes on instead, so melee cannot move him."""
    if monarch.colour == COUNSELOR:
        colour = world.roll_colour(f"where {monarch} flees")
        put(world, monarch, world.board.buildings[colour].dark_zone, "flees")
    else:
        step_toward(world, monarch, attacker.zone if monarch.colour == DUKE else world.board.pit)


def monarch_strikes(world: CoopWorld, monarch: Monarch, wielder: CoopWielder) -> None:
    if is_hit(world, wielder, str(monarch), world.mission.monarch_sp(world, wielder)):
        world.mission.on_monarch_hits(world, monarch, wielder)


def harm(world: CoopWorld, monarch: Monarch, wielder: CoopWielder) -> None:
    """What a Monarch does to a wielder whose guard has failed."""
    suffer(world, wielder, monarch.colour)
    if monarch.colour == LORD_OF_HATRED and monarch in world.monarchs:
        put(world, monarch, world.mission.hatreds_move(world, monarch))


def unmarked(marks: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(each for each in WEAPON_TYPES if each not in marks)


def is_final_blow(monarch: Monarch, weapon: str) -> bool:
    """Marks a hit. Once every type of weapon has marked a Monarch, any hit defeats it."""
    if not unmarked(monarch.marks):
        return True
    if weapon not in monarch.marks:
        monarch.marks += (weapon,)
    return False


def defeat(world: CoopWorld, monarch: Monarch) -> None:
    world.monarchs.remove(monarch)
    world.defeated += (monarch.colour,)
    world.tell("slain", f"{titled(monarch)} is defeated.", monarch.row)


def share_beaten(monarch: Monarch) -> float:
    """Of the hits that defeat it."""
    return len(monarch.marks) / (len(WEAPON_TYPES) + 1)
