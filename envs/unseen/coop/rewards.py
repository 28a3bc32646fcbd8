"""Levels, cards and Events."""

from collections.abc import Iterable

from coven_rl.envs.unseen.armory import access_armory, draw_item
from coven_rl.envs.unseen.coop import choices
from coven_rl.envs.unseen.coop.angels import draw_angel
from coven_rl.envs.unseen.coop.darkness import activate_breach, expose
from coven_rl.envs.unseen.coop.guarding import cure, heal
from coven_rl.envs.unseen.coop.pieces import OFF_THE_BOARD, CoopWielder
from coven_rl.envs.unseen.coop.world import CoopWorld
from coven_rl.envs.unseen.dice import LEVELS


def refine(world: CoopWorld, wielder: CoopWielder, level: str) -> None:
    if level not in wielder.levels:
        wielder.levels = tuple(each for each in LEVELS if each in (*wielder.levels, level))
        world.tell("level", f"{wielder} reveals the {level} level.", wielder.seat)


def refine_everyone(world: CoopWorld, levels: Iterable[str]) -> None:
    for level in levels:
        for wielder in world.wielders:
            refine(world, wielder, level)


def discern(world: CoopWorld, wielder: CoopWielder, cards: int = 1) -> None:
    """Drawing gives free access to the armory."""
    if cards and wielder.zone != OFF_THE_BOARD:
        for _ in range(cards):
            draw_item(world, wielder)
        access_armory(world, wielder, world.allies_beside(wielder))


def choose_reward(world: CoopWorld, wielder: CoopWielder, offers: Iterable[str]) -> None:
    """Each offer is a level, or one of `choices.REWARDS`. Those of no use are left out."""
    useless = {
        *wielder.levels,
        *([] if wielder.burdens else [choices.LOSE_BURDEN]),
        *([] if wielder.afflictions else [choices.LOSE_AFFLICTION]),
    }
    if not (useful := [offer for offer in offers if offer not in useless]):
        return
    match reward := world.choose(wielder, choices.REWARD, useful):
        case choices.DRAW_ITEM:
            discern(world, wielder)
        case choices.DRAW_ANGEL:
            draw_angel(world, wielder)
        case choices.LOSE_BURDEN:
            heal(world, wielder, wielder)
        case choices.LOSE_AFFLICTION:
            cure(world, wielder, wielder)
        case _:
            refine(world, wielder, reward)


def draw_event(world: CoopWorld, wielder: CoopWielder) -> None:
    """One that applies. It is shuffled back afterwards."""
    copies = world.sheet.events
    deck = [reopening] * copies.reopening * bool(world.mission.breach_side)
    deck += [gathering] * copies.gathering + [provision] * copies.provision
    deck += [relief] * copies.relief * bool(wielder.burdens and wielder.zone != OFF_THE_BOARD)
    if deck:
        event = world.by_chance(deck)
        world.tell("event", f"{wielder} draws the Event {event.__name__.title()}.", wielder.seat)
        event(world, wielder)


def reopening(world: CoopWorld, wielder: CoopWielder) -> None:
    activate_breach(world, world.roll_colour("which breach reopens"), world.mission.breach_side)


def gathering(world: CoopWorld, wielder: CoopWielder) -> None:
    building = world.board.buildings[world.roll_colour("where Darkness gathers")]
    expose(world, building.dark_zone, world.sheet.events.gathered)


def provision(world: CoopWorld, wielder: CoopWielder) -> None:
    discern(world, wielder)


def relief(world: CoopWorld, wielder: CoopWielder) -> None:
    heal(world, wielder, wielder)
