"""Gifts that equip, protect and help."""

from coven_rl.envs.unseen.arena.deeds import FREE_ACCESS, one_token_choices, perform
from coven_rl.envs.unseen.arena.dispersal import withdraw_protection
from coven_rl.envs.unseen.arena.gifts.manoeuvres import ALLY
from coven_rl.envs.unseen.arena.hooks import Deed, Gift
from coven_rl.envs.unseen.arena.pieces import Arena, Wielder
from coven_rl.envs.unseen.arena.prayers import has_trust
from coven_rl.envs.unseen.arena.refinement import traders
from coven_rl.envs.unseen.armory import access_armory, can_access
from coven_rl.envs.unseen.referee import Ask
from coven_rl.envs.unseen.sheet import MELEE, RANGED

LENT = Ask("lent", "{who}: spend {giver}'s page as an action or a prayer.")


class FreeAccess(Gift, Deed):
    """A variant is for one type of weapon."""

    off_turn = True

    def traders(self, arena: Arena, wielder: Wielder) -> list[Wielder]:
        return []

    def is_open(self, arena: Arena, wielder: Wielder) -> bool:
        if wielder.frozen or FREE_ACCESS in wielder.used:
            return False
        return can_access(arena, wielder, self.traders(arena, wielder), self.variant or None)

    def do(self, arena: Arena, wielder: Wielder) -> None:
        wielder.used += (FREE_ACCESS,)
        access_armory(arena, wielder, self.traders(arena, wielder), self.variant or None)


class AvailithMuch(FreeAccess):
    """Equips for free during its team's turn."""

    title = "Availith Much"


class HolyHands(FreeAccess):
    """Equips or trades such weapons for free, but never in place of another type."""

    title = "Holy Hands"
    variants = (MELEE, RANGED)

    def traders(self, arena: Arena, wielder: Wielder) -> list[Wielder]:
        return traders(arena, wielder)


class DivineProtection(Gift, Deed):
    """1 action, Trust 5: for a turn, it or an ally is attacked only in its zone, at -1 Strike."""

    title = "Divine Protection"
    actions = 1

    def wards(self, arena: Arena, wielder: Wielder) -> list[Wielder]:
        beside = [each for each in arena.members(wielder.team) if each.zone == wielder.zone]
        return [each for each in beside if wielder.seat not in each.protectors]

    def is_open(self, arena: Arena, wielder: Wielder) -> bool:
        return bool(self.wards(arena, wielder))

    def do(self, arena: Arena, wielder: Wielder) -> None:
        if has_trust(arena, wielder, arena.rules.sheet.trust.divine_protection, self.title):
            ward = arena.pick(wielder, ALLY, self.wards(arena, wielder), gift=self.title)
            ward.protectors += (wielder.seat,)
            arena.tell("gift", f"{ward} is divinely protected.", ward.seat)

    def turn_begins(self, arena: Arena, wielder: Wielder) -> None:
        withdraw_protection(arena, wielder)


class SpiritGuideThem(Gift, Deed):
    """Once in each of its team's turns, gives an ally an action or a prayer to use at once."""

    title = "Spirit, Guide Them!"
    once = off_turn = True

    def is_open(self, arena: Arena, wielder: Wielder) -> bool:
        return bool(arena.allies(wielder))

    def do(self, arena: Arena, wielder: Wielder) -> None:
        ally = arena.pick(wielder, ALLY, arena.allies(wielder), gift=self.title)
        perform(
            arena, ally, arena.choose(ally, LENT, one_token_choices(arena, ally), giver=wielder)
        )
