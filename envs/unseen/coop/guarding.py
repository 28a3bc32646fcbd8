"""Strikes, guards, burdens and afflictions, and being healed of them."""

from coven_rl.envs.unseen.coop.movement import flee
from coven_rl.envs.unseen.coop.odds import blocks, guard_terms
from coven_rl.envs.unseen.coop.pieces import (
    FEAR,
    GUILT,
    OFF_THE_BOARD,
    SHACKLED,
    SICK,
    SICKNESS,
    SUFFERING,
    WEBBED,
    CoopWielder,
)
from coven_rl.envs.unseen.coop.world import CoopWorld
from coven_rl.envs.unseen.dice import FAITH, STRIKE

AFFLICTION_OF = {GUILT: WEBBED, SICKNESS: SICK, SUFFERING: SHACKLED}


def can_be_struck(world: CoopWorld, wielder: CoopWielder) -> bool:
    if wielder.zone == OFF_THE_BOARD or wielder.zone in world.blind:
        return False
    return bool(world.difficulty.removed_at) or not world.is_overwhelmed(wielder)


def is_hit(world: CoopWorld, wielder: CoopWielder, striker: str, sp: int) -> bool:
    """A strike, and the guard against it."""
    if not can_be_struck(world, wielder):
        return False
    terms = guard_terms(world, wielder, sp)
    strike, faith = world.roll(
        f"{wielder}'s guard against {striker} (SP {terms[0]})", STRIKE, FAITH
    )
    return not blocks(strike, faith, *terms)


def suffer(world: CoopWorld, wielder: CoopWielder, colour: str | None) -> None:
    """A burden, and whatever the striker's colour adds."""
    burden(world, wielder)
    if wielder.zone == OFF_THE_BOARD:
        return
    if colour == FEAR:
        flee(world, wielder)
    elif colour in AFFLICTION_OF and AFFLICTION_OF[colour] not in wielder.afflictions:
        wielder.afflictions += (AFFLICTION_OF[colour],)
        world.tell("affliction", f"{wielder} is {AFFLICTION_OF[colour]}.", wielder.seat)


def burden(world: CoopWorld, wielder: CoopWielder) -> None:
    if world.is_overwhelmed(wielder) and not world.difficulty.removed_at:
        return
    wielder.burdens += 1
    wielder.burdens_taken += 1
    world.tell("injury", f"{wielder} is burdened.", wielder.seat, amount=1)
    if wielder.burdens == world.difficulty.removed_at:
        world.tokens += wielder.carried  # back where they were found, and so within reach
        wielder.zone, wielder.carried = OFF_THE_BOARD, ()
        world.tell("slain", f"{wielder} is off the board.", wielder.seat)
    elif world.is_overwhelmed(wielder):
        world.tell("overwhelmed", f"{wielder} is overwhelmed.", wielder.seat)


def card_strikes(world: CoopWorld, wielder: CoopWielder, name: str) -> None:
    card = world.rulebook.darkness[name]
    if is_hit(world, wielder, name, card.sp):
        suffer(world, wielder, card.colour)


def auto_strike(world: CoopWorld, wielder: CoopWielder) -> None:
    """By the active card of the wielder's zone, if there is one."""
    if stack := world.stack(wielder.zone):
        card_strikes(world, wielder, stack[-1])


def spawn_strike(world: CoopWorld, wielder: CoopWielder) -> None:
    """By the next card of the deck, which is discarded."""
    if can_be_struck(world, wielder) and world.mission.has_darkness(world):
        card = world.darkness.draw(world)
        world.darkness.discard(card)
        card_strikes(world, wielder, card)


def spawn_strike_everyone(world: CoopWorld) -> None:
    for wielder in world.wielders:
        spawn_strike(world, wielder)


def is_beaten(world: CoopWorld, team: list[CoopWielder], share: float) -> bool:
    """Once that share of it, and at least one, is overwhelmed, or nobody is free of shackles."""
    overwhelmed = free = 0
    for wielder in team:
        if world.is_overwhelmed(wielder):
            overwhelmed += 1
        elif SHACKLED not in wielder.afflictions:
            free += 1
    return not free or (overwhelmed > 0 and overwhelmed >= share * len(team))


def heal(world: CoopWorld, healer: CoopWielder, patient: CoopWielder) -> None:
    """Of one burden."""
    patient.burdens -= 1
    world.tell("heal", f"{patient} loses a burden.", patient.seat, amount=1)
    world.mission.on_heal(world, healer, patient)


def cure(world: CoopWorld, healer: CoopWielder, patient: CoopWielder) -> None:
    """Of the worst affliction."""
    worst = next(each for each in (SHACKLED, WEBBED, SICK) if each in patient.afflictions)
    patient.afflictions = tuple(each for each in patient.afflictions if each != worst)
    world.tell("cure", f"{patient} is no longer {worst}.", patient.seat)
    world.mission.on_heal(world, healer, patient)


def restore(wielder: CoopWielder) -> None:
    wielder.burdens, wielder.afflictions = 0, ()
