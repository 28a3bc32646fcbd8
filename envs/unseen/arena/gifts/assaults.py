"""Gifts that are attacks of their own kind."""

from coven_rl.envs.unseen.arena.attacks import Attack, plain_attack_of
from coven_rl.envs.unseen.arena.combat import combat_roll, fight, land, strike_back
from coven_rl.envs.unseen.arena.gifts.boosts import DualWield
from coven_rl.envs.unseen.arena.hooks import Deed, Gift
from coven_rl.envs.unseen.arena.pieces import Arena, Wielder
from coven_rl.envs.unseen.arena.prayers import has_trust
from coven_rl.envs.unseen.arena.targeting import (
    Aim,
    choose_attack,
    choose_weapon,
    targets,
    weapons_against,
    weapons_of,
)
from coven_rl.envs.unseen.armory import ALTERNATE_HAND, MAIN_HAND
from coven_rl.envs.unseen.referee import Ask
from coven_rl.envs.unseen.sheet import MELEE, PRAYER, RANGED

LOWER_STRIKE, RAISE_FAITH = WINGS = ("-1 to the guard's Strike", "+1 to your Faith")
BOOST = Ask("boost", "{who}: choose the boost of Bladed Wings.")
PARTNER = Ask("partner", "{who}: choose who attacks with you.", "Attack with {choice}")
UNAIDED = Aim(with_gifts=False)


class BladedWings(Gift, Deed):
    """2 actions: a ranged attack that gains -1 Strike or +1 Faith once the guard is rolled."""

    title = "Bladed Wings"
    actions = 2

    def is_open(self, arena: Arena, wielder: Wielder) -> bool:
        return any(targets(arena, wielder, Aim(RANGED)))

    def do(self, arena: Arena, wielder: Wielder) -> None:
        attack = choose_attack(arena, wielder, self.title, Aim(RANGED))
        attack.gifts += (Winged(),)
        fight(arena, attack)


class Winged(Gift):
    """What Bladed Wings adds to the one attack that paid for it."""

    title = BladedWings.title

    def both_rolled(self, arena: Arena, attack: Attack) -> None:
        if attack.tries(self):
            boost = arena.choose(attack.attacker, BOOST, WINGS if attack.guard else [RAISE_FAITH])
            attack.faith_boost += boost == RAISE_FAITH
            attack.strike_boost += boost == LOWER_STRIKE


class CombinedMight(Gift, Deed):
    """2 actions: attack together with an ally in the zone, who has no Gifts or blessings."""

    title = "Combined Might"
    actions = 2

    def partners(self, arena: Arena, wielder: Wielder, target: Wielder) -> list[Wielder]:
        beside = [ally for ally in arena.allies(wielder) if ally.zone == wielder.zone]
        return [ally for ally in beside if weapons_against(arena, ally, target, UNAIDED)]

    def aim(self, arena: Arena, wielder: Wielder) -> Aim:
        return Aim(among=[e for e in arena.opponents(wielder) if self.partners(arena, wielder, e)])

    def is_open(self, arena: Arena, wielder: Wielder) -> bool:
        return any(targets(arena, wielder, self.aim(arena, wielder)))

    def do(self, arena: Arena, wielder: Wielder) -> None:
        own = choose_attack(arena, wielder, self.title, self.aim(arena, wielder))
        target = own.target
        assert target
        ally = arena.pick(wielder, PARTNER, self.partners(arena, wielder, target))
        theirs = plain_attack_of(arena, ally, target, choose_weapon(arena, ally, target, UNAIDED))
        combat_roll(arena, own)
        combat_roll(arena, theirs)
        if hits := [attack for attack in (own, theirs) if attack.hitting_weapon]:
            land(arena, max(hits, key=lambda attack: attack.strength))
        elif own.provokes:
            strike_back(arena, target, wielder)


class GuideMyHands(Gift, Deed):
    """1 action: with dual prayers or crossbows, attack two zones. Only two misses provoke."""

    title = "Guide My Hands"
    actions = 1
    forms = ("prayer", "crossbow")

    def pairs(self, arena: Arena, wielder: Wielder) -> list[tuple[Wielder, Wielder]]:
        """Of a target for the main hand, and one for the other."""
        main, other = (
            [
                each
                for each in arena.opponents(wielder)
                if weapons_against(arena, wielder, each, aim)
            ]
            for aim in (Aim(hand=MAIN_HAND), Aim(hand=ALTERNATE_HAND))
        )
        return [(first, second) for first in main for second in other if first.zone != second.zone]

    def is_open(self, arena: Arena, wielder: Wielder) -> bool:
        items = [w.item for w in weapons_of(arena, wielder) if w.item.form in self.forms]
        duals = [gift for gift in arena.gifts(wielder) if isinstance(gift, DualWield)]
        is_dual = len(items) > 1 and any(all(map(gift.covers, items)) for gift in duals)
        return is_dual and bool(self.pairs(arena, wielder))

    def do(self, arena: Arena, wielder: Wielder) -> None:
        pairs = self.pairs(arena, wielder)
        firsts = list(dict.fromkeys(first for first, _ in pairs))
        main = choose_attack(arena, wielder, self.title, Aim(hand=MAIN_HAND, among=firsts))
        seconds = [second for first, second in pairs if first is main.target]
        other = choose_attack(arena, wielder, self.title, Aim(hand=ALTERNATE_HAND, among=seconds))
        combat_roll(arena, main)
        combat_roll(arena, other)
        hits = [attack for attack in (main, other) if attack.hitting_weapon]
        for attack in hits:
            if wielder.in_play and attack.target and attack.target.in_play:  # after the first hit
                land(arena, attack)
        missed = [] if hits else [a.target for a in (main, other) if a.target and a.provokes]
        for target in sorted(missed, key=lambda each: arena.distance(wielder, each)):
            strike_back(arena, target, wielder)


class StrengthOfSampson(Gift, Deed):
    """With every token spent, Trust 7 earns a last melee attack, at +1 Light and +1 Faith."""

    title = "Strength of Sampson"
    once = True

    def is_open(self, arena: Arena, wielder: Wielder) -> bool:
        return not wielder.actions + wielder.prayers and any(targets(arena, wielder, Aim(MELEE)))

    def do(self, arena: Arena, wielder: Wielder) -> None:
        if has_trust(arena, wielder, arena.rules.sheet.trust.sampson, self.title):
            attack = choose_attack(arena, wielder, self.title, Aim(MELEE))
            attack.light_boost += 1
            attack.faith_boost += 1
            fight(arena, attack)


class WordWielder(Gift, Deed):
    """Once in each of its team's turns, a free attack with a prayer weapon."""

    title = "Word Wielder"
    once = off_turn = True

    def is_open(self, arena: Arena, wielder: Wielder) -> bool:
        return any(targets(arena, wielder, Aim(PRAYER)))

    def do(self, arena: Arena, wielder: Wielder) -> None:
        fight(arena, choose_attack(arena, wielder, self.title, Aim(PRAYER)))
