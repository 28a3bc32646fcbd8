"""Angels and Burst Lanterns, which cost no action."""

from coven_rl.envs.unseen.cards import ANGELS, GUARDIAN, SOARING, WARRIOR
from coven_rl.envs.unseen.coop.choices import ANGEL, ANGEL_ZONE, LANDING, LANTERN_ZONE, PASSENGER
from coven_rl.envs.unseen.coop.darkness import add_lp, slay
from coven_rl.envs.unseen.coop.guarding import cure, heal
from coven_rl.envs.unseen.coop.movement import place
from coven_rl.envs.unseen.coop.pieces import Angel, CoopWielder
from coven_rl.envs.unseen.coop.world import CoopWorld
from coven_rl.envs.unseen.world import without


def draw_angel(world: CoopWorld, wielder: CoopWielder) -> None:
    if world.heavens_armies:
        wielder.angels += (world.heavens_armies.draw(world),)
        world.tell("card", f"{wielder} draws a {wielder.angels[-1]}.", wielder.seat)
    if world.mission.holds_one_angel and len(wielder.angels) > 1:
        play_angel(world, wielder, world.choose(wielder, ANGEL, dict.fromkeys(wielder.angels)))


def can_buy_angel(world: CoopWorld, wielder: CoopWielder) -> bool:
    can_pay = world.lp[wielder.team] >= world.sheet.angels.price
    return can_pay and world.mission.sells_angels and bool(world.heavens_armies)


def buy_angel(world: CoopWorld, wielder: CoopWielder) -> None:
    add_lp(world, wielder.team, -world.sheet.angels.price)
    draw_angel(world, wielder)


def zones_for(world: CoopWorld, wielder: CoopWielder, angel: str) -> list[int]:
    """Those in which it would do something."""
    if angel == WARRIOR:
        zones = set(world.stacks)
    else:
        met = world.on_the_board
        zones = {each.zone for each in met if angel == GUARDIAN or each.team == wielder.team}
    return sorted(zones.difference(world.mission.fog(world)))


def play_angel(world: CoopWorld, wielder: CoopWielder, angel: str) -> None:
    wielder.angels = without(wielder.angels, angel)
    world.heavens_armies.discard(angel)
    call(world, wielder, angel)


def call_any_angel(world: CoopWorld, wielder: CoopWielder) -> None:
    if angels := [angel for angel in ANGELS if zones_for(world, wielder, angel)]:
        call(world, wielder, world.choose(wielder, ANGEL, angels))


def call(world: CoopWorld, wielder: CoopWielder, angel: str) -> None:
    if zones := zones_for(world, wielder, angel):
        zone = world.choose(wielder, ANGEL_ZONE, zones, angel=angel)
        world.tell("angel", f"A {angel} comes to {world.zone_name(zone)}.", cell=zone)
        {SOARING: soaring, GUARDIAN: guardian, WARRIOR: warrior}[angel](world, wielder, zone)


def guardian(world: CoopWorld, caller: CoopWielder, zone: int) -> None:
    world.angels += (Angel(GUARDIAN, zone),)
    for wielder in world.wielders_in(zone):
        if wielder.burdens:
            heal(world, caller, wielder)
        while wielder.afflictions:
            cure(world, caller, wielder)


def warrior(world: CoopWorld, caller: CoopWielder, zone: int) -> None:
    world.angels += (Angel(WARRIOR, zone),)
    for _ in world.stack(zone)[: world.sheet.angels.warrior_slays]:
        slay(world, caller, zone)


def soaring(world: CoopWorld, caller: CoopWielder, zone: int) -> None:
    """It frees the bound, but passes no shut door."""
    waiting = [each for each in world.wielders_in(zone) if each.team == caller.team]
    passengers = [world.pick(caller, PASSENGER, waiting)]
    while left := [each for each in waiting if each not in passengers]:
        if not (passenger := world.may_pick(caller, PASSENGER, left)):
            break
        passengers.append(passenger)
    near = world.mission.walks(world).within(zone, world.sheet.angels.soaring_zones)
    zones = [there for there, _ in near]
    fly(world, passengers, world.choose(caller, LANDING, zones, passenger=passengers[0].seat))


def fly(world: CoopWorld, passengers: list[CoopWielder], zone: int) -> None:
    for wielder in passengers:
        place(world, wielder, zone, "is carried")
    world.angels += (Angel(SOARING, zone),)
    world.mission.on_landing(world, passengers[0])


def lantern_of(world: CoopWorld, wielder: CoopWielder) -> str | None:
    for item in wielder.armory:
        if item in world.cards.lanterns:
            return item
    return None


def zones_to_blind(world: CoopWorld, wielder: CoopWielder, lantern: str) -> list[int]:
    near = world.paths.within(wielder.zone, world.cards.items[lantern].distance)
    useless = (*world.blind, *world.mission.fog(world))
    return [zone for zone, _ in near if zone not in useless]


def light_lantern(world: CoopWorld, wielder: CoopWielder) -> None:
    lantern = lantern_of(world, wielder)
    assert lantern
    zone = world.choose(wielder, LANTERN_ZONE, zones_to_blind(world, wielder, lantern))
    wielder.armory = without(wielder.armory, lantern)
    world.discernment.discard(lantern)
    world.blind += (zone,)
    world.tell("lantern", f"{wielder} blinds {world.zone_name(zone)}.", wielder.seat, zone)
