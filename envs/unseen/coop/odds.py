"""What each roll needs, and its exact chance."""

import functools

from coven_rl.envs.unseen.cards import GUARDIAN
from coven_rl.envs.unseen.coop import choices
from coven_rl.envs.unseen.coop.pieces import Angel, CoopWielder
from coven_rl.envs.unseen.coop.targets import Target
from coven_rl.envs.unseen.coop.world import CoopWorld
from coven_rl.envs.unseen.dice import FAITH, GUIDANCE, LIGHT, STRIKE, Die

TRUST_FIELDS = {
    choices.DISCERNMENT: "discernment",
    choices.HEALING: "healing",
    choices.REJUVENATION: "rejuvenation",
    choices.REVEAL: "reveal",
    choices.REINFORCEMENT: "reinforcement",
    choices.MIRACLE: "miracle",
}


def light_needed(world: CoopWorld, zone: int) -> int:
    """To hit any target there."""
    light = world.mission.light_in(world, zone) + world.sheet.status_2_light * (world.status == 2)
    return max(light, world.difficulty.light[world.status - 1])


def hit_chance(world: CoopWorld, zone: int, boost: int) -> float:
    return chance_of(LIGHT, light_needed(world, zone) - boost)


def trust_needed(world: CoopWorld, wielder: CoopWielder, prayer: str) -> int:
    """On the die itself."""
    trust: int = getattr(world.sheet.trust, TRUST_FIELDS[prayer])
    return trust - world.rulebook.kit(wielder).trust


def prayer_chance(world: CoopWorld, wielder: CoopWielder, prayer: str) -> float:
    return chance_of(GUIDANCE, trust_needed(world, wielder, prayer))


@functools.cache
def chance_of(die: Die, needed: int) -> float:
    return sum(face >= needed for face in range(1, die.sides + 1)) / die.sides


def guard_terms(world: CoopWorld, wielder: CoopWielder, sp: int) -> tuple[int, int, int]:
    """The strike's SP at this Dark Status, and the wielder's Strike and Faith boosts."""
    kit = world.rulebook.kit(wielder)
    is_guarded = world.angels and Angel(GUARDIAN, wielder.zone) in world.angels
    faith = kit.faith + world.sheet.angels.guardian_faith if is_guarded else kit.faith
    return sp + world.difficulty.sp[world.status - 1], kit.strike, faith


def blocks(strike: int, faith: int, sp: int, strike_boost: int, faith_boost: int) -> bool:
    return faith == FAITH.sides or faith + faith_boost >= max(strike - strike_boost, 0) + sp


def harm_chance(world: CoopWorld, wielder: CoopWielder, sp: int) -> float:
    """That a strike gets past the wielder's guard."""
    return 1 - block_chance(*guard_terms(world, wielder, sp))


def spawn_harm_chance(world: CoopWorld, wielder: CoopWielder) -> float:
    """The same for a card from the whole deck."""
    return 1 - mean_block_chance(world.rulebook.copies_by_sp, *guard_terms(world, wielder, 0))


def strike_back_chance(world: CoopWorld, wielder: CoopWielder, target: Target) -> float:
    """That a strike back gets through, after a miss."""
    if wielder.zone in world.blind:
        return 0
    if target.monarch:
        return harm_chance(world, wielder, world.mission.monarch_sp(world, wielder))
    if target.choice != choices.DARKNESS:
        strikes = not target.stronghold or world.mission.strongholds_strike_back
        return spawn_harm_chance(world, wielder) if strikes else 0
    card = world.rulebook.darkness[world.stack(target.zone)[-1]]
    return harm_chance(world, wielder, card.sp) if target.zone == wielder.zone else 0


@functools.cache
def mean_block_chance(copies: tuple[tuple[int, int], ...], more_sp: int, *boosts: int) -> float:
    blocked = sum(count * block_chance(sp + more_sp, *boosts) for sp, count in copies)
    return blocked / sum(count for _, count in copies)


@functools.cache
def block_chance(sp: int, strike_boost: int = 0, faith_boost: int = 0) -> float:
    rolls = [(s + 1, f + 1) for s in range(STRIKE.sides) for f in range(FAITH.sides)]
    return sum(blocks(*roll, sp, strike_boost, faith_boost) for roll in rolls) / len(rolls)
