"""Gifts that move wielders about."""

from coven_rl.envs.unseen.arena.combat import answer, fight
from coven_rl.envs.unseen.arena.hooks import Deed, Gift
from coven_rl.envs.unseen.arena.movement import arrive, choose_spot, move, open_spots, place, put
from coven_rl.envs.unseen.arena.pieces import Arena, Wielder
from coven_rl.envs.unseen.arena.targeting import FREELY, Aim, may_attack, wields
from coven_rl.envs.unseen.referee import Ask
from coven_rl.envs.unseen.sheet import MELEE, RANGED
from coven_rl.envs.unseen.world import DECLINE

ALLY = Ask("ally", "{who}: choose the ally for {gift}.")
PUSH = Ask("push", "{who}: push {moved}?", "Push {moved} to {choice}", "Leave {moved}")
INTERVENE = Ask("intervene", "{who}: go to {attacker}, and strike back?", "Intervene", "Stay")


def next_door(arena: Arena, wielder: Wielder, others: list[Wielder]) -> list[Wielder]:
    return [each for each in others if each.in_play and arena.distance(wielder, each) == 1]


def bound_allies(arena: Arena, wielder: Wielder) -> list[Wielder]:
    return list(filter(arena.is_bound, next_door(arena, wielder, arena.allies(wielder))))


def zones_of(wielders: list[Wielder]) -> list[int]:
    return sorted({each.zone for each in wielders})


def opponents_in(arena: Arena, wielder: Wielder, zone: int) -> list[Wielder]:
    return [each for each in arena.opponents(wielder) if each.zone == zone]


class BattleCry(Gift, Deed):
    """1 action, once a turn: draws in every opponent next door, and may melee one for free."""

    title = "Battle Cry"
    actions, once = 1, True

    def is_open(self, arena: Arena, wielder: Wielder) -> bool:
        return bool(next_door(arena, wielder, arena.opponents(wielder)))

    def do(self, arena: Arena, wielder: Wielder) -> None:
        drawn = next_door(arena, wielder, arena.opponents(wielder))
        for opponent in drawn:
            place(arena, opponent, opponent, wielder.zone)
        fight(arena, may_attack(arena, wielder, self.title, Aim(MELEE, among=drawn)))


class DoNotForsake(Gift, Deed):
    """1 action: pulls a bound ally from next door into its own zone."""

    title = "Do Not Forsake"
    actions = 1

    def is_open(self, arena: Arena, wielder: Wielder) -> bool:
        return bool(bound_allies(arena, wielder))

    def do(self, arena: Arena, wielder: Wielder) -> None:
        ally = arena.pick(wielder, ALLY, bound_allies(arena, wielder), gift=self.title)
        place(arena, wielder, ally, wielder.zone)


class Intervention(Gift, Deed):
    """1 action, or as a strike back: moves in with an opponent, and melees for free."""

    title = "Intervention"
    actions = 1

    def is_open(self, arena: Arena, wielder: Wielder) -> bool:
        is_able = wields(arena, wielder, MELEE) and not arena.is_bound(wielder)
        return is_able and bool(next_door(arena, wielder, arena.opponents(wielder)))

    def do(self, arena: Arena, wielder: Wielder) -> None:
        zones = zones_of(next_door(arena, wielder, arena.opponents(wielder)))
        if move(arena, wielder, choose_spot(arena, wielder, wielder, zones)):
            aim = Aim(MELEE, among=opponents_in(arena, wielder, wielder.zone))
            fight(arena, may_attack(arena, wielder, self.title, aim))

    def strikes_back(self, arena: Arena, wielder: Wielder, attacker: Wielder) -> bool:
        is_able = arena.may_react(wielder, self) and self.is_open(arena, wielder)
        if not is_able or arena.distance(wielder, attacker) != 1:
            return False
        if not arena.agrees(wielder, INTERVENE, attacker=attacker):
            return False
        arena.react(wielder, self)
        if move(arena, wielder, choose_spot(arena, wielder, wielder, [attacker.zone])):
            answer(arena, may_attack(arena, wielder, self.title, Aim(MELEE, among=[attacker])))
        return True


class LeapOfFaith(Gift, Deed):
    """1 action, when bound: moves next door, and shoots back into the zone for free."""

    title = "Leap of Faith"
    actions = 1

    def is_open(self, arena: Arena, wielder: Wielder) -> bool:
        return arena.is_bound(wielder) and wields(arena, wielder, RANGED)

    def do(self, arena: Arena, wielder: Wielder) -> None:
        left = wielder.zone
        if move(arena, wielder, choose_spot(arena, wielder, wielder, arena.board.neighbours[left])):
            aim = Aim(RANGED, among=opponents_in(arena, wielder, left), even_if_bound=True)
            fight(arena, may_attack(arena, wielder, self.title, aim))


class PushOn(Gift, Deed):
    """2 actions, once a turn: moves into an occupied zone, and may push anybody out of it."""

    title = "Push On"
    actions, once = 2, True

    def is_open(self, arena: Arena, wielder: Wielder) -> bool:
        return not arena.is_bound(wielder) and bool(next_door(arena, wielder, arena.wielders))

    def do(self, arena: Arena, wielder: Wielder) -> None:
        # Unlike a move, this wakes nobody from the darkness.
        place(arena, wielder, wielder, *zones_of(next_door(arena, wielder, arena.wielders)))
        neighbours = arena.board.neighbours[wielder.zone]
        for other in [each for each in arena.occupants(wielder.zone) if each is not wielder]:
            choices: list[int | str] = [*open_spots(arena, neighbours), DECLINE]
            if isinstance(spot := arena.choose(wielder, PUSH, choices, moved=other), int):
                put(arena, other, spot)


class Reprieve(Gift, Deed):
    """1 action, once a turn: changes places with a bound ally next door, and attacks for free."""

    title = "Reprieve"
    actions, once = 1, True

    def is_open(self, arena: Arena, wielder: Wielder) -> bool:
        return not arena.is_bound(wielder) and bool(bound_allies(arena, wielder))

    def do(self, arena: Arena, wielder: Wielder) -> None:
        ally = arena.pick(wielder, ALLY, bound_allies(arena, wielder), gift=self.title)
        ours, theirs = wielder.spot, ally.spot
        wielder.spot, wielder.zone = theirs, ally.zone  # first, for the ally's coming may score
        put(arena, ally, ours)
        put(arena, wielder, theirs)
        if arrive(arena, wielder):
            fight(arena, may_attack(arena, wielder, self.title, FREELY))
