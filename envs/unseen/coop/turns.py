"""A wielder's turn, one action at a time."""

from collections.abc import Iterator

from coven_rl.envs.unseen.armory import access_armory, can_access
from coven_rl.envs.unseen.cards import ANGELS
from coven_rl.envs.unseen.coop import angels, choices
from coven_rl.envs.unseen.coop.attacks import attack
from coven_rl.envs.unseen.coop.guarding import cure
from coven_rl.envs.unseen.coop.movement import is_stuck, move
from coven_rl.envs.unseen.coop.pieces import SHACKLED, CoopWielder
from coven_rl.envs.unseen.coop.prayers import pray, prayers_of
from coven_rl.envs.unseen.coop.targets import Reach
from coven_rl.envs.unseen.coop.world import CoopWorld
from coven_rl.envs.unseen.referee import Choice, Model, Question
from coven_rl.envs.unseen.world import lazily


def begin_turn(world: CoopWorld, wielder: CoopWielder) -> None:
    kit = world.rulebook.kit(wielder)
    wielder.actions, wielder.prayers, wielder.moves = kit.actions, world.sheet.prayers, kit.moves
    world.active = wielder.seat


def end_turn(world: CoopWorld, wielder: CoopWielder) -> None:
    wielder.actions = wielder.prayers = wielder.moves = 0
    world.active = None


def forfeit_turns(world: CoopWorld, wielders: list[CoopWielder]) -> None:
    """What is left of them in this Chosen Phase."""
    seats = [wielder.seat for wielder in wielders]
    world.waiting = tuple(seat for seat in world.waiting if seat not in seats)
    if world.active in seats:
        end_turn(world, world.wielders[world.active])


def turn_question(world: CoopWorld, wielder: CoopWielder) -> Question | None:
    """What `take_action` would ask, if anything."""
    reach = Reach(world, wielder)
    offers = choices_of(world, wielder, reach)
    return Question(wielder.seat, choices.TURN, offers, {"reach": reach}) if offers[1:] else None


def take_action(world: CoopWorld, wielder: CoopWielder) -> None:
    reach = Reach(world, wielder)
    offers = lazily(choices_of, world, wielder, reach)
    choice = world.choose(wielder, choices.TURN, offers, reach=reach)
    if isinstance(choice, int):
        move(world, wielder, choice)
    elif isinstance(choice, Model) or choice in choices.ATTACKS:
        attack(world, wielder, reach.targets[choice])
    elif choice in choices.PRAYERS:
        pray(world, wielder, choice)
    elif choice in ANGELS:
        angels.play_angel(world, wielder, choice)
    elif choice in FREE_ACTIONS:
        FREE_ACTIONS[choice](world, wielder)
    else:
        wielder.actions -= 1
        (ACTIONS.get(choice) or world.mission.tasks[choice].do)(world, wielder)


def choices_of(world: CoopWorld, wielder: CoopWielder, reach: Reach) -> list[Choice]:
    offers: list[Choice] = [choices.END_TURN]
    if (wielder.actions or wielder.moves) and not (is_stuck(wielder) or reach.is_bound):
        offers += reach.walks.neighbours[wielder.zone]
    if wielder.actions and SHACKLED not in wielder.afflictions:
        offers += reach.targets
        offers += other_actions(world, wielder)
    if wielder.prayers:
        offers += prayers_of(world, wielder)
    offers += free_actions(world, wielder)
    return offers


def other_actions(world: CoopWorld, wielder: CoopWielder) -> Iterator[str]:
    for name, task in world.mission.tasks.items():
        if task.is_possible(world, wielder):
            yield name
    if afflicted_beside(world, wielder):
        yield choices.CURE
    if wielder.armory and can_access(world, wielder, world.allies_beside(wielder)):
        yield choices.ARMORY


def free_actions(world: CoopWorld, wielder: CoopWielder) -> Iterator[str]:
    for angel in wielder.angels and dict.fromkeys(wielder.angels):
        if angels.zones_for(world, wielder, angel):
            yield angel
    if angels.can_buy_angel(world, wielder):
        yield choices.BUY_ANGEL
    lantern = angels.lantern_of(world, wielder)
    if lantern and angels.zones_to_blind(world, wielder, lantern):
        yield choices.LANTERN


def afflicted_beside(world: CoopWorld, wielder: CoopWielder) -> list[CoopWielder]:
    return [each for each in world.wielders if each.afflictions and each.zone == wielder.zone]


def cure_someone(world: CoopWorld, wielder: CoopWielder) -> None:
    patients = afflicted_beside(world, wielder)
    cure(world, wielder, world.pick(wielder, choices.PATIENT, patients, of=choices.CURE))


def open_armory(world: CoopWorld, wielder: CoopWielder) -> None:
    access_armory(world, wielder, world.allies_beside(wielder))


ACTIONS = {choices.CURE: cure_someone, choices.ARMORY: open_armory}
FREE_ACTIONS = {
    choices.END_TURN: end_turn,
    choices.BUY_ANGEL: angels.buy_angel,
    choices.LANTERN: angels.light_lantern,
}
