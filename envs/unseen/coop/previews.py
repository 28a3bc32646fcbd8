"""What a person should know before an action in co-op, with the exact odds of attacks."""

from collections.abc import Iterator
from fractions import Fraction

from coven_rl.envs.core.guide import Chances, Preview, percent
from coven_rl.envs.unseen.coop import glossary, odds
from coven_rl.envs.unseen.coop.choices import DARKNESS
from coven_rl.envs.unseen.coop.monarchs import COUNSELOR
from coven_rl.envs.unseen.coop.pieces import BEAST, CoopWielder
from coven_rl.envs.unseen.coop.targets import Target
from coven_rl.envs.unseen.coop.world import CoopWorld
from coven_rl.envs.unseen.dice import FAITH, LIGHT, STRIKE
from coven_rl.envs.unseen.guide import chances

MOST_WAYS = max(LIGHT.sides, STRIKE.sides * FAITH.sides)  # in which any roll can fall


def exactly(chance: float) -> Fraction:
    return Fraction(chance).limit_denominator(MOST_WAYS)


def attack_preview(
    world: CoopWorld, wielder: CoopWielder, targets: list[Target], weapon: str
) -> Preview:
    """Of each target that the attack may go on to. `weapon` is empty until one is chosen."""
    misses = dict.fromkeys(miss_line(world, wielder, each) for each in targets)
    ways = (
        attack_chances(world, wielder, each, kind)
        for each in targets
        for kind in ([weapon] if weapon else weapons_to_show(each))
    )
    return Preview(tuple(misses), tuple(dict.fromkeys(ways)))


def weapons_to_show(target: Target) -> list[str]:
    """Where the type makes no mark, only the best."""
    if target.monarch or target.stronghold:
        return list(target.weapons)
    return [max(target.weapons, key=target.weapons.__getitem__)]


def attack_chances(world: CoopWorld, wielder: CoopWielder, target: Target, kind: str) -> Chances:
    zone, boost, monarch = target.zone, target.weapons[kind], target.monarch
    is_in_vain = monarch and kind not in world.mission.weapons_that_tell(world, wielder, monarch)
    if monarch and monarch.colour == COUNSELOR:  # who leaps in before the roll
        world, zone = world.clone(), wielder.zone
        next(each for each in world.monarchs if each.colour == COUNSELOR).zone = zone
    hit = exactly(odds.hit_chance(world, zone, boost))
    lines = [f"Hits on Light {odds.light_needed(world, zone) - boost}"]
    lines += ["This hit would not count toward its defeat"] * bool(is_in_vain)
    name = f"{kind.capitalize()} weapon, into {world.zone_name(target.zone)}"
    return chances(name, lines, {"Hit": hit, "Missed": 1 - hit})


def emblem_of(target: Target) -> str:
    if target.monarch:
        return "beast" if target.monarch.colour == BEAST else "monarch"
    return "stronghold" if target.stronghold else ""


def miss_line(world: CoopWorld, wielder: CoopWielder, target: Target) -> str:
    if line := glossary.MISSES_IN_MISSIONS.get(world.title, {}).get(emblem_of(target)):
        return line
    if wielder.zone in world.blind:
        return "Nothing can strike back at you in a blinded zone."
    if not target.monarch and target.choice != DARKNESS:
        return glossary.MISS
    if not target.monarch and target.zone != wielder.zone:
        return "Darkness in another zone cannot strike back."
    striker = "it" if target.monarch else world.stack(target.zone)[-1]
    chance = percent(exactly(odds.strike_back_chance(world, wielder, target)))
    return f"After a miss, {striker} strikes back: {chance} to beat your guard."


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
