"""The order of play, cut into the short steps that the referee runs."""

from coven_rl.envs.unseen.armory import equip
from coven_rl.envs.unseen.coop import pieces
from coven_rl.envs.unseen.coop.angels import draw_angel, fly
from coven_rl.envs.unseen.coop.choices import CALL_BACKUP, GUARD, LANDING
from coven_rl.envs.unseen.coop.guarding import restore
from coven_rl.envs.unseen.coop.pieces import CoopWielder
from coven_rl.envs.unseen.coop.rewards import discern
from coven_rl.envs.unseen.coop.turns import (
    begin_turn,
    end_turn,
    open_armory,
    take_action,
    turn_question,
)
from coven_rl.envs.unseen.coop.world import CoopWorld
from coven_rl.envs.unseen.referee import Question
from coven_rl.envs.unseen.sheet import ARMOR, SHIELD
from coven_rl.envs.unseen.world import SLOTS, without


def step(world: CoopWorld) -> None:
    STEPS[world.phase](world)
    review(world)


def review(world: CoopWorld) -> None:
    if not world.done:
        world.mission.review(world)


def opening(world: CoopWorld) -> Question | None:
    if world.phase != pieces.CHOSEN_PHASE or world.active is None:
        return None
    wielder = world.wielders[world.active]
    return None if world.is_overwhelmed(wielder) else turn_question(world, wielder)


def set_up(world: CoopWorld) -> None:
    roll_for_leadership(world)
    world.shut = world.board.back_ways_in
    world.mission.set_up(world)
    world.phase, world.waiting = pieces.OUTFITTING, tuple(range(len(world.wielders)))
    if world.mission.gives_a_guard:
        for wielder in world.wielders:  # before the deal, which could leave none to pick
            pick_guard(world, wielder)


def roll_for_leadership(world: CoopWorld) -> None:
    world.leader = world.by_chance(world.wielders).seat


def outfit(world: CoopWorld) -> None:
    """One wielder a step."""
    mission = world.mission
    if world.waiting:
        wielder, world.waiting = world.wielders[world.waiting[0]], world.waiting[1:]
        discern(world, wielder, mission.discernment_cards)
    else:
        mission.begin(world)
        if mission.gives_an_angel:
            draw_angel(world, world.wielders[world.leader])
        begin_round(world)


def pick_guard(world: CoopWorld, wielder: CoopWielder) -> None:
    deck, items = world.discernment, world.cards.items
    guards = [name for name in items if items[name].form in (SHIELD, ARMOR) and name in deck.cards]
    if guards:
        guard = world.choose(wielder, GUARD, guards)
        deck.cards = without(deck.cards, guard)
        wielder.armory += (guard,)
        equip(world, wielder, guard, items[guard].slots[-1])


def begin_round(world: CoopWorld) -> None:
    if world.round - world.began >= world.sheet.round_limit:
        world.truncated = True
        world.finish("Nobody wins: the limit on rounds is reached.")
    else:
        world.round += 1
        world.phase, world.waiting = pieces.CHOSEN_PHASE, world.mission.turn_order(world)


def chosen_phase(world: CoopWorld) -> None:
    if world.active is not None:
        wielder = world.wielders[world.active]
        (end_turn if world.is_overwhelmed(wielder) else take_action)(world, wielder)
    if world.active is None:
        next_turn(world)


def next_turn(world: CoopWorld) -> None:
    if world.waiting:
        wielder = world.mission.next_to_go(world)
        world.waiting = without(world.waiting, wielder.seat)
        begin_turn(world, wielder)
    else:
        world.phase = pieces.DARKNESS_PHASE


def darkness_phase(world: CoopWorld) -> None:
    world.mission.darkness_phase(world)
    review(world)  # now, so that a team that falls here forfeits nothing of the next round
    world.angels = world.blind = ()
    if world.mission.passes_leadership:
        world.leader = (world.leader + 1) % len(world.wielders)
    if world.phase == pieces.DARKNESS_PHASE and not world.done:
        begin_round(world)


def call_for_backup(world: CoopWorld) -> None:
    leader = world.wielders[world.leader]
    if not world.agrees(leader, CALL_BACKUP):
        world.lose("the team is overwhelmed")
        return
    world.backups_called += 1
    world.lp = (0,)
    relieve(world)
    zones = world.mission.landings(world)
    fly(world, world.wielders, world.choose(leader, LANDING, zones, passenger=leader.seat))
    for wielder in world.wielders:
        open_armory(world, wielder)
    world.phase = pieces.DARKNESS_PHASE
    darkness_phase(world)
    roll_for_leadership(world)
    world.waiting = world.mission.turn_order(world)


def relieve(world: CoopWorld) -> None:
    """The players swap wielders, who come fresh but for their levels and armories."""
    cast = [(wielder.name, wielder.favours) for wielder in world.wielders]
    for wielder in world.wielders:
        wielder.name, wielder.favours = cast[wielder.seat - 1]
        restore(wielder)
        for item in wielder.equipped:
            world.discernment.discard(item)
        for slot in SLOTS:
            setattr(wielder, slot, None)


STEPS = {
    pieces.SET_UP: set_up,
    pieces.OUTFITTING: outfit,
    pieces.CHOSEN_PHASE: chosen_phase,
    pieces.DARKNESS_PHASE: darkness_phase,
    pieces.BACKUP: call_for_backup,
}
