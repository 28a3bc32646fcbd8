"""Gifts that add to a hit."""

from coven_rl.envs.unseen.arena.attacks import Attack
from coven_rl.envs.unseen.arena.combat import fight
from coven_rl.envs.unseen.arena.dispersal import freeze
from coven_rl.envs.unseen.arena.gifts.boosts import ANY_WEAPON
from coven_rl.envs.unseen.arena.hooks import Gift
from coven_rl.envs.unseen.arena.pieces import Arena, Wielder
from coven_rl.envs.unseen.arena.prayers import PRAYERS
from coven_rl.envs.unseen.arena.targeting import Aim, may_attack
from coven_rl.envs.unseen.armory import ALTERNATE_HAND, MAIN_HAND, give
from coven_rl.envs.unseen.referee import Ask

FREE_PRAYER = Ask("free prayer", "{who}: make a free prayer, with {gift}.")
CLAIM = Ask("claim", "{who}: take an item from {giver}.", "Take {choice}")


class FollowUp(Gift):
    def attack_again(self, arena: Arena, wielder: Wielder, aim: Aim) -> None:
        if arena.may_react(wielder, self) and (
            again := may_attack(arena, wielder, self.title, aim)
        ):
            arena.react(wielder, self)
            fight(arena, again)


class Barrage(FollowUp):
    """After a dispersal, may attack another opponent in the zone where it happened."""

    title = "Barrage"

    def dispersed(self, arena: Arena, attack: Attack, zone: int) -> None:
        opponents = arena.opponents(attack.attacker)
        others = [each for each in opponents if each.zone == zone and each is not attack.loser]
        self.attack_again(arena, attack.attacker, Aim(among=others))


class TurnTheCheek(FollowUp):
    """After a dispersal by the main hand, may attack with the other."""

    title = "Turn the Cheek"

    def dispersed(self, arena: Arena, attack: Attack, zone: int) -> None:
        if attack.weapon.hand == MAIN_HAND:
            self.attack_again(arena, attack.attacker, Aim(hand=ALTERNATE_HAND))


class HeavensBreath(Gift):
    """Freezes an opponent whose guard holds."""

    title = "Heaven's Breath"

    def was_guarded(self, arena: Arena, attack: Attack) -> None:
        if attack.guard:
            freeze(arena, attack.guard.wielder)


class Immanuel(Gift):
    """A hit with such a weapon earns a free prayer."""

    title = "Immanuel"
    variants = ANY_WEAPON

    def hit(self, arena: Arena, attack: Attack) -> None:
        wielder = attack.attacker
        if self.covers(attack.weapon.item) and arena.may_react(wielder, self):
            arena.react(wielder, self)
            prayers = {each.name: each for each in PRAYERS if each.is_open(arena, wielder)}
            prayers[arena.choose(wielder, FREE_PRAYER, prayers, gift=self.title)].do(arena, wielder)


class APromiseKept(Gift):
    """A hit takes an item from the target's armory."""

    title = "A Promise Kept"

    def hitting(self, arena: Arena, attack: Attack) -> None:
        taker, giver = attack.attacker, attack.target
        armory = dict.fromkeys(giver.armory if giver else ())
        if giver and (items := [name for name in armory if arena.cards.items[name].can_be_taken]):
            give(arena, giver, taker, arena.choose(taker, CLAIM, items, giver=giver))
