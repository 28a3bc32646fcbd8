"""What a person should know before an action in co-op, with the exact odds of attacks."""

from collections.abc import Iterator
from fractions import Fraction

from coven_rl.envs.core.guide import Chances, percent
from coven_rl.envs.unseen.coop import odds
from coven_rl.envs.unseen.coop.choices import DARKNESS
from coven_rl.envs.unseen.coop.monarchs import COUNSELOR
from coven_rl.envs.unseen.coop.pieces import CoopWielder
from coven_rl.envs.unseen.coop.targets import Target
from coven_rl.envs.unseen.coop.world import CoopWorld
from coven_rl.envs.unseen.dice import FAITH, LIGHT, STRIKE
from coven_rl.envs.unseen.guide import chances

MOST_WAYS = max(LIGHT.sides, STRIKE.sides * FAITH.sides)  # in which any roll can fall


def exactly(chance: float) -> Fraction:
    return Fraction(chance).limit_denominator(MOST_WAYS)


def attack_chances(
    world: CoopWorld, wielder: CoopWielder, target: Target, weapon: str = ""
) -> Iterator[Chances]:
    """With one type of weapon or, where the type makes no mark, with the best."""
    best = max(target.weapons, key=target.weapons.__getitem__)
    kinds = (
        [weapon] if weapon else target.weapons if target.monarch or target.stronghold else [best]
    )
    zone = target.zone
    if target.monarch and target.monarch.colour == COUNSELOR:  # who leaps in before the roll
        world, zone = world.clone(), wielder.zone
        next(each for each in world.monarchs if each.colour == COUNSELOR).zone = zone
    for kind in kinds:
        boost = target.weapons[kind]
        hit = exactly(odds.hit_chance(world, zone, boost))
        lines = [f"Hits on Light {odds.light_needed(world, zone) - boost}"]
        if target.monarch and kind not in world.mission.weapons_that_tell(
            world, wielder, target.monarch
        ):
            lines.append("A hit with it would not bring victory nearer")
        name = f"{kind.capitalize()} weapon, at {world.zone_name(target.zone)}"
        yield chances(name, lines, {"Hit": hit, "Missed": 1 - hit})


def miss_line(world: CoopWorld, wielder: CoopWielder, target: Target) -> str:
    if target.monarch:
        sp = world.mission.monarch_sp(world, wielder)
        return f"A miss provokes it. Its strike {harm(world, wielder, sp)}."
    if target.choice != DARKNESS:
        return "A miss provokes the Darkness."
    if target.zone != wielder.zone:
        return f"The Darkness in {world.zone_name(target.zone)} cannot strike back from there."
    card = world.stack(target.zone)[-1]
    sp = world.rulebook.darkness[card].sp
    return f"After a miss {card} strikes back, and {harm(world, wielder, sp)}."


def harm(world: CoopWorld, wielder: CoopWielder, sp: int) -> str:
    if wielder.zone in world.blind:
        return "cannot reach a blinded zone"
    return (
        f"gets past the guard {percent(exactly(odds.harm_chance(world, wielder, sp)))} of the time"
    )


def prayer_line(world: CoopWorld, wielder: CoopWielder, prayer: str) -> str:
    chance = exactly(odds.prayer_chance(world, wielder, prayer))
    return f"It needs Trust {odds.trust_needed(world, wielder, prayer)}: {percent(chance)}."


def zone_lines(world: CoopWorld, wielder: CoopWielder, zone: int) -> Iterator[str]:
    """What would strike a wielder who stayed there."""
    for monarch in world.monarchs_in(zone):
        yield f"You would be bound by {monarch}."
    if stack := world.stack(zone):
        yield from ["A horde would bind you."] * world.has_horde(zone)
        yield f"{stack[-1]} is on top of the Darkness there."
    if zone in world.mission.goals(world, wielder):
        yield "An objective is there."
