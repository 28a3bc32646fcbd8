"""What items are worth to a wielder, for both scripts."""

from coven_rl.envs.unseen.armory import SLOT_NAMED
from coven_rl.envs.unseen.coop.pieces import CoopWielder
from coven_rl.envs.unseen.coop.world import CoopWorld
from coven_rl.envs.unseen.referee import Choice, Model, Question
from coven_rl.envs.unseen.world import DECLINE

NO_GAIN = -1.0
FOR_AN_ALLY = 0.9  # so that a wielder keeps what both need alike


def kit_worth(world: CoopWorld, wielder: CoopWielder) -> float:
    """Each boost to a guard is 1, and so is a Light boost that helps at every distance."""
    kit = world.rulebook.kit(wielder)
    best = sum(max(boosts.values()) for boosts in kit.light) / len(kit.light)
    variety = sum(kit.light[0].values()) / len(kit.light[0])
    return kit.faith + kit.strike + (best + variety) / 2


def gain(world: CoopWorld, wielder: CoopWielder, item: str, slots: tuple[str, ...]) -> float:
    """From putting an item in the best of these slots."""
    gains = [0.0]
    for slot in slots:
        fitted = wielder.clone()
        setattr(fitted, slot, item)
        gains.append(kit_worth(world, fitted) - kit_worth(world, wielder))
    return max(gains)


def best_gain(world: CoopWorld, wielder: CoopWielder) -> float:
    """From anything in the wielder's armory."""
    gains = (gain(world, wielder, e, world.cards.items[e].slots) for e in set(wielder.armory))
    return max(gains, default=0)


def equipping(world: CoopWorld, me: CoopWielder, question: Question, choice: Choice) -> float:
    """The worth of an answer in the armory."""
    about = question.about
    if choice == DECLINE:
        return 0
    if "item" in about:
        return placing(world, me, about["item"], choice)
    places = [*about["free"], *(Model(ally.seat) for ally in about["allies"])]
    return max(placing(world, me, str(choice), place) for place in places)


def placing(world: CoopWorld, me: CoopWielder, item: str, place: Choice) -> float:
    slots = world.cards.items[item].slots
    if isinstance(place, Model):
        ally = world.wielders[place.row]
        worth = FOR_AN_ALLY * gain(world, ally, item, slots) * (item not in ally.armory)
    else:
        worth = gain(world, me, item, tuple(e for e in slots if e == SLOT_NAMED[str(place)]))
    return worth or NO_GAIN
