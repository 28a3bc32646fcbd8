"""Gifts that give a die a second chance."""

from coven_rl.envs.unseen.arena.attacks import Attack, Guard
from coven_rl.envs.unseen.arena.hooks import Gift
from coven_rl.envs.unseen.arena.pieces import Arena, Wielder
from coven_rl.envs.unseen.dice import FAITH, LIGHT, STRIKE
from coven_rl.envs.unseen.referee import Ask

REROLL = Ask("re-roll", "{who}: roll {die} again, with {gift}?", "Roll again", "Let it stand")
RECOLOUR = Ask("recolour", "{who}: have {colour} rolled again?", "Roll again", "Go to {colour}")


class Anointing(Gift):
    """When dispersed, may have the coloured die rolled again."""

    title = "Anointing"

    def refuses_colour(self, arena: Arena, wielder: Wielder, colour: str) -> bool:
        return arena.agrees(wielder, RECOLOUR, colour=colour)


class InHisTime(Gift):
    """May roll Light again after a miss. Only a second miss provokes a strike back."""

    title = "In His Time"

    def missed(self, arena: Arena, attack: Attack) -> None:
        if arena.agrees(attack.attacker, REROLL, die=LIGHT.name, gift=self.title):
            attack.lights = arena.roll(self.title, *[LIGHT] * len(attack.weapons))
        else:
            attack.provokes = False


class Jawbone(Gift):
    """May roll Strike again when an attack's Strength falls short."""

    title = "Jawbone"

    def strength_falls_short(self, arena: Arena, attack: Attack) -> None:
        about = {"die": STRIKE.name, "gift": self.title, "attack": attack}
        if attack.tries(self) and arena.agrees(attack.attacker, REROLL, **about):
            (attack.strike,) = arena.roll(self.title, STRIKE)


class Petra(Gift):
    """May roll Faith again when a guard's Strength falls short."""

    title = "Petra"

    def guard_falls_short(self, arena: Arena, attack: Attack, guard: Guard) -> None:
        if arena.agrees(guard.wielder, REROLL, die=FAITH.name, gift=self.title, attack=attack):
            (guard.faith,) = arena.roll(self.title, FAITH)


class StrongDiscernment(Gift):
    """May roll again when a prayer's Trust falls short."""

    title = "Strong Discernment"

    def prays_again(self, arena: Arena, wielder: Wielder) -> bool:
        return arena.agrees(wielder, REROLL, die="Guidance", gift=self.title)
