"""What items and angels are worth."""

from coven_rl.agents.unseen.arena.tactician.outlook import BOUND, PRIZE, Outlook
from coven_rl.envs.unseen.arena.dispersal import can_be_frozen
from coven_rl.envs.unseen.arena.gifts.boosts import DualWield
from coven_rl.envs.unseen.arena.pieces import Arena, Wielder
from coven_rl.envs.unseen.arena.refinement import traders
from coven_rl.envs.unseen.armory import MAIN_HAND, SLOT_NAMED, SLOT_OPTIONS, places
from coven_rl.envs.unseen.cards import GUARDIAN, SOARING, Item
from coven_rl.envs.unseen.referee import Model

WEAPON, OWN_TYPE, PAIR, A_ZONE_OF_REACH = 3.0, 1.0, 3.0, 0.4
GUARD_POINT, SPARE = 1.5, 0.2
WALL_HELD, WARRIOR_SHARE, LEAST_FLIGHT = 2.5, 0.2, 2.0


def in_slot(arena: Arena, wielder: Wielder, item: Item | None, slot: str) -> float:
    if item is None:
        return 0.0
    if item.type is None:
        return 0.0 if slot == MAIN_HAND else GUARD_POINT * (item.faith + item.strike)
    starting = arena.cards.items[arena.rules.weapons[wielder.display]]
    worth = item.light + item.faith + item.strike + A_ZONE_OF_REACH * item.distance
    if slot == MAIN_HAND:
        return (
            WEAPON
            + worth
            + OWN_TYPE * ((item.type == starting.type) + (item.form == starting.form) / 2)
        )
    duals = [gift for gift in arena.gifts(wielder) if isinstance(gift, DualWield)]
    pair = [item, arena.item(wielder.main_hand)]
    is_pair = any(all(each and gift.covers(each) for each in pair) for gift in duals)
    return SPARE * (1 + worth) + PAIR * is_pair


def placing(arena: Arena, wielder: Wielder, item: Item, place: Model | str) -> float:
    """In a slot, or with an ally."""
    if isinstance(place, Model):
        ally = arena.wielders[place.row]
        slots = places(arena, ally, item, (), None, SLOT_OPTIONS)
        return max((placing(arena, ally, item, slot) for slot in slots), default=0) - SPARE * 2
    held = arena.item(getattr(wielder, SLOT_NAMED[place]))
    return in_slot(arena, wielder, item, place) - in_slot(arena, wielder, held, place)


def using(
    arena: Arena,
    wielder: Wielder,
    name: str,
    allies: list[Wielder],
    free: tuple[str, ...],
    only: str | None = None,
) -> float:
    item = arena.cards.items[name]
    options = places(arena, wielder, item, allies, only, free)
    return max((placing(arena, wielder, item, place) for place in options), default=0.0)


def opening_armory(
    arena: Arena, wielder: Wielder, trades: bool = True, only: str | None = None
) -> float:
    allies = traders(arena, wielder) if trades else []
    return max(using(arena, wielder, name, allies, SLOT_OPTIONS, only) for name in wielder.armory)


def calling(outlook: Outlook, kind: str, zone: int) -> float:
    """An angel to a zone."""
    arena, me = outlook.arena, outlook.me
    allies = [each for each in arena.members(me.team) if each.zone == zone]
    is_last = not me.actions and not any(each.waiting for each in arena.members(me.team))
    holds_wall = arena.mode.angels_linger and zone == arena.prize.zone and is_last
    if kind == SOARING:
        worth = sum(flying(Outlook(arena, ally)) for ally in allies) - LEAST_FLIGHT
    elif kind == GUARDIAN:
        worth = sum(bool(ally.frozen) for ally in allies) - SPARE
    else:
        worth = WARRIOR_SHARE * me.actions * outlook.best_attack * (zone == me.zone) - SPARE
    return max(worth, WALL_HELD) if holds_wall else worth


def best_call(outlook: Outlook, kind: str) -> float:
    arena = outlook.arena
    zones = {arena.prize.zone, *(each.zone for each in arena.members(outlook.me.team))}
    return max(calling(outlook, kind, zone) for zone in zones)


def flying(outlook: Outlook) -> float:
    arena, distance = outlook.arena, outlook.arena.board.distance[outlook.me.zone]
    most = arena.rules.sheet.angels.soaring_distance
    return max(outlook.gain(zone) for zone in arena.board.zones if distance[zone] <= most)


def freezing(outlook: Outlook, zone: int) -> float:
    """With a lantern."""
    arena, me = outlook.arena, outlook.me
    victims = [
        each for each in outlook.opponents if each.zone == zone and can_be_frozen(arena, each)
    ]
    clears_the_way = bool(me.actions) and (zone == me.zone or zone in outlook.goals)
    drops_seal = not arena.mode.structure and any(e.seat == arena.prize.carrier for e in victims)
    return BOUND * clears_the_way + PRIZE * drops_seal - SPARE
