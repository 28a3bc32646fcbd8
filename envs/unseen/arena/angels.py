"""The cards that are played for nothing: angels and Burst Lanterns."""

from collections.abc import Iterable

from coven_rl.envs.unseen.arena.board import SPOTS, middle_of
from coven_rl.envs.unseen.arena.dispersal import can_be_frozen, freeze, thaw
from coven_rl.envs.unseen.arena.hooks import Deed
from coven_rl.envs.unseen.arena.movement import place
from coven_rl.envs.unseen.arena.pieces import Angel, Arena, Wielder
from coven_rl.envs.unseen.cards import GUARDIAN, SOARING
from coven_rl.envs.unseen.referee import Ask
from coven_rl.envs.unseen.world import without

MOST_HELD = 1
ANGEL = Ask("angel", "{who}: choose the angel to call.", "Call a {choice}")
ANGEL_ZONE = Ask("angel zone", "{who}: choose a zone for the {card}.", "{card} to {choice}")
FLIGHT = Ask("flight", "{who}: choose where the {card} flies.", "Fly to {choice}")
CARRY = Ask("carry", "{who}: does the angel carry {moved}?", "Carry {moved}", "Leave {moved}")
LANTERN_ZONE = Ask("lantern zone", "{who}: choose a zone for the {card}.", "{card} to {choice}")
ZONE_ASKS = (ANGEL_ZONE, FLIGHT, LANTERN_ZONE)


def choose_zone(arena: Arena, who: Wielder, ask: Ask, zones: Iterable[int], **about: object) -> int:
    return arena.choose(who, ask, map(middle_of, zones), **about) // SPOTS


def gain_angel(arena: Arena, wielder: Wielder) -> None:
    if not arena.heavens_armies:
        return
    wielder.angels += (arena.heavens_armies.draw(arena),)
    arena.tell("card", f"{wielder} draws a {wielder.angels[-1]}.", wielder.seat)
    if len(wielder.angels) > MOST_HELD:
        play_angel(arena, wielder)


def play_angel(arena: Arena, wielder: Wielder) -> None:
    kind = arena.choose(wielder, ANGEL, dict.fromkeys(wielder.angels))
    call_angel(arena, wielder, kind, is_card=True)


def call_angel(arena: Arena, caller: Wielder, kind: str, is_card: bool) -> None:
    zone = choose_zone(arena, caller, ANGEL_ZONE, arena.board.zones, card=kind)
    if is_card:
        caller.angels = without(caller.angels, kind)
    arena.tell("angel", f"{caller} calls a {kind} to {arena.board.zone_name(zone)}.", caller.seat)
    arena.angels += (Angel(kind, caller.team, zone, is_card),)
    allies = [each for each in arena.occupants(zone) if each.team == caller.team]
    if kind == GUARDIAN:
        for ally in allies:
            thaw(arena, ally)
    elif kind == SOARING and allies:
        soar(arena, caller, zone, allies)


def soar(arena: Arena, caller: Wielder, start: int, allies: list[Wielder]) -> None:
    """Those whom it carries all land in one zone."""
    if allies[1:]:
        allies = [ally for ally in allies if arena.agrees(caller, CARRY, moved=ally)]
    most, distance = arena.rules.sheet.angels.soaring_distance, arena.board.distance[start]
    if allies:
        zones = [zone for zone in arena.board.zones if distance[zone] <= most]
        end = choose_zone(arena, caller, FLIGHT, zones, card=SOARING, moved=allies[0])
        for ally in allies if end != start else ():
            place(arena, caller, ally, end)


def dismiss_angels(arena: Arena, team: int) -> None:
    for angel in arena.angels:
        if angel.team == team and angel.is_card:
            arena.heavens_armies.discard(angel.kind)
    arena.angels = tuple(angel for angel in arena.angels if angel.team != team)


class PlayAngel(Deed):
    name = "Play your angel"
    off_turn = True

    def is_open(self, arena: Arena, wielder: Wielder) -> bool:
        return bool(wielder.angels) and not wielder.frozen

    def do(self, arena: Arena, wielder: Wielder) -> None:
        play_angel(arena, wielder)


class BurstLantern(Deed):
    name = "Use a Burst Lantern"
    off_turn = True

    def is_open(self, arena: Arena, wielder: Wielder) -> bool:
        has_one = not arena.cards.lanterns.isdisjoint(wielder.armory)
        return has_one and not wielder.frozen and bool(self.zones(arena, wielder))

    def lantern(self, arena: Arena, wielder: Wielder) -> str:
        return next(filter(arena.cards.lanterns.__contains__, wielder.armory))

    def zones(self, arena: Arena, wielder: Wielder) -> list[int]:
        """Those in which it would freeze somebody."""
        most = arena.cards.items[self.lantern(arena, wielder)].distance
        away, zones = arena.board.distance[wielder.zone], set()
        for each in arena.opponents(wielder):
            if away[each.zone] <= most and not each.frozen and can_be_frozen(arena, each):
                zones.add(each.zone)
        return sorted(zones)

    def do(self, arena: Arena, wielder: Wielder) -> None:
        card = self.lantern(arena, wielder)
        zone = choose_zone(arena, wielder, LANTERN_ZONE, self.zones(arena, wielder), card=card)
        wielder.armory = without(wielder.armory, card)
        arena.discernment.discard(card)
        arena.tell("card", f"{wielder} uses a {card}.", wielder.seat)
        for opponent in arena.opponents(wielder):
            if opponent.zone == zone:
                freeze(arena, opponent)
