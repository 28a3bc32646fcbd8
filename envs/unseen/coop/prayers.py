"""Guidance prayers."""

from collections.abc import Callable, Iterator
from functools import partial

from coven_rl.envs.unseen.coop import choices
from coven_rl.envs.unseen.coop.angels import call_any_angel, draw_angel
from coven_rl.envs.unseen.coop.guarding import heal
from coven_rl.envs.unseen.coop.monarchs import reveal
from coven_rl.envs.unseen.coop.odds import trust_needed
from coven_rl.envs.unseen.coop.pieces import MONARCH_CARD, CoopWielder
from coven_rl.envs.unseen.coop.rewards import discern
from coven_rl.envs.unseen.coop.world import CoopWorld
from coven_rl.envs.unseen.dice import GUIDANCE


def prayers_of(world: CoopWorld, wielder: CoopWielder) -> Iterator[str]:
    """Those that could be answered."""
    if world.discernment:
        yield choices.DISCERNMENT
    if patients := burdened_beside(world, wielder):
        yield from dict.fromkeys([remedy(world, each) for each in patients])
    if world.token_in(wielder.zone, MONARCH_CARD) and world.mission.may_reveal_monarch(world):
        yield choices.REVEAL
    if world.mission.allows_reinforcement and world.heavens_armies:
        yield choices.REINFORCEMENT
    yield choices.MIRACLE


def burdened_beside(world: CoopWorld, wielder: CoopWielder) -> list[CoopWielder]:
    return [each for each in world.wielders if each.burdens and each.zone == wielder.zone]


def remedy(world: CoopWorld, patient: CoopWielder) -> str:
    return choices.REJUVENATION if world.is_overwhelmed(patient) else choices.HEALING


def pray(world: CoopWorld, wielder: CoopWielder, prayer: str) -> None:
    wielder.prayers -= 1
    needed = trust_needed(world, wielder, prayer)
    if world.roll(f"{wielder}'s prayer (needs {needed})", GUIDANCE)[0] >= needed:
        ANSWERS[prayer](world, wielder)


def heal_someone(world: CoopWorld, wielder: CoopWielder, prayer: str) -> None:
    patients = [each for each in burdened_beside(world, wielder) if remedy(world, each) == prayer]
    heal(world, wielder, world.pick(wielder, choices.PATIENT, patients, of=prayer))


def reveal_monarch(world: CoopWorld, wielder: CoopWielder) -> None:
    card = world.token_in(wielder.zone, MONARCH_CARD)
    assert card
    reveal(world, card)


ANSWERS: dict[str, Callable[[CoopWorld, CoopWielder], None]] = {
    choices.DISCERNMENT: discern,
    choices.HEALING: partial(heal_someone, prayer=choices.HEALING),
    choices.REJUVENATION: partial(heal_someone, prayer=choices.REJUVENATION),
    choices.REVEAL: reveal_monarch,
    choices.REINFORCEMENT: draw_angel,
    choices.MIRACLE: call_any_angel,
}
