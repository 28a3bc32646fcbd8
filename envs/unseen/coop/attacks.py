"""A wielder's attack, and the strike back if it misses."""

from coven_rl.envs.unseen.coop.choices import DARKNESS, TARGET, WEAPON
from coven_rl.envs.unseen.coop.darkness import close_breach, slay
from coven_rl.envs.unseen.coop.guarding import auto_strike, spawn_strike
from coven_rl.envs.unseen.coop.monarchs import COUNSELOR, put
from coven_rl.envs.unseen.coop.odds import light_needed
from coven_rl.envs.unseen.coop.pieces import CoopWielder, Monarch, Stronghold
from coven_rl.envs.unseen.coop.targets import Target
from coven_rl.envs.unseen.coop.world import CoopWorld
from coven_rl.envs.unseen.dice import LIGHT


def attack(world: CoopWorld, wielder: CoopWielder, targets: list[Target]) -> None:
    """On one of several targets of a kind."""
    by_zone = {target.zone: target for target in targets}
    kind = targets[0].choice
    target = by_zone[world.choose(wielder, TARGET, by_zone, kind=kind, targets=by_zone)]
    wielder.actions -= 1
    if target.monarch:
        attack_monarch(world, wielder, target, target.monarch)
    elif target.stronghold:
        attack_stronghold(world, wielder, target, target.stronghold)
    elif kind == DARKNESS:
        attack_darkness(world, wielder, target)
    else:
        attack_breach(world, wielder, target)


def hits(world: CoopWorld, wielder: CoopWielder, what: str, zone: int, boost: int) -> bool:
    needed = light_needed(world, zone) - boost
    (light,) = world.roll(f"{wielder}'s attack on {what} (needs {needed})", LIGHT)
    return light >= needed


def best_boost(target: Target) -> int:
    """Where no mark is made, nothing else tells one weapon from another."""
    return max(target.weapons.values())


def attack_darkness(world: CoopWorld, wielder: CoopWielder, target: Target) -> None:
    if hits(world, wielder, world.stack(target.zone)[-1], target.zone, best_boost(target)):
        slay(world, wielder, target.zone)
    elif target.zone == wielder.zone:
        auto_strike(world, wielder)


def attack_breach(world: CoopWorld, wielder: CoopWielder, target: Target) -> None:
    colour = world.board.colour_of[target.zone]
    if hits(world, wielder, f"the {colour} breach", target.zone, best_boost(target)):
        close_breach(world, colour)
        wielder.breaches_closed += 1
        world.mission.on_breach_closed(world, wielder, colour)
    else:
        spawn_strike(world, wielder)


def attack_stronghold(
    world: CoopWorld, wielder: CoopWielder, target: Target, stronghold: Stronghold
) -> None:
    weapon = world.choose(wielder, WEAPON, target.weapons, target=target)
    what = f"the {stronghold.colour} stronghold"
    if hits(world, wielder, what, target.zone, target.weapons[weapon]):
        world.mission.hit_stronghold(world, wielder, stronghold, weapon)
    else:
        world.mission.miss_stronghold(world, wielder)


def attack_monarch(
    world: CoopWorld, wielder: CoopWielder, target: Target, monarch: Monarch
) -> None:
    weapon = world.choose(wielder, WEAPON, target.weapons, target=target)
    if monarch.colour == COUNSELOR:
        put(world, monarch, wielder.zone, "leaps")
    if hits(world, wielder, str(monarch), monarch.zone, target.weapons[weapon]):
        wielder.monarch_hits += 1
        world.tell("hit", f"{wielder} hits {monarch}.", wielder.seat, target=monarch.row)
        world.mission.hit_monarch(world, wielder, monarch, weapon)
    else:
        world.mission.miss_monarch(world, wielder, monarch)
