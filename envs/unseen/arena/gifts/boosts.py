"""Gifts that are always at work."""

from coven_rl.envs.unseen.arena.attacks import Attack, Guard
from coven_rl.envs.unseen.arena.hooks import Gift
from coven_rl.envs.unseen.arena.pieces import Arena
from coven_rl.envs.unseen.arena.targeting import reach, weapons_of
from coven_rl.envs.unseen.cards import Item
from coven_rl.envs.unseen.sheet import MELEE, PRAYER, RANGED

ANY_WEAPON = (PRAYER, RANGED, MELEE, "any")


class ArrowsFromHeaven(Gift):
    """Ranged attacks roll two Strike dice, and keep the higher."""

    title = "Arrows from Heaven"

    def boost_attack(self, arena: Arena, attack: Attack) -> None:
        if attack.weapon.item.type == RANGED:
            attack.strike_dice += 1


class BendedKnee(Gift):
    """+1 Light with prayer weapons."""

    title = "Bended Knee"
    stacks = True

    def boost_attack(self, arena: Arena, attack: Attack) -> None:
        if attack.weapon.item.type == PRAYER:
            attack.light_boost += 1


class DivineSpeed(Gift):
    """The first move of each turn is free."""

    title = "Divine Speed"
    free_moves = 1


class DualWield(Gift):
    """With such a weapon in each hand, both roll Light, and either may hit."""

    title = "Dual Wield"
    variants = ("blades", "prayers", "crossbows")

    def boost_attack(self, arena: Arena, attack: Attack) -> None:
        attacker, target = attack.attacker, attack.target
        pair = [each for each in weapons_of(arena, attacker) if self.covers(each.item)]
        if pair[1:] and not attack.single_handed:
            distance = arena.distance(attacker, target) if target else 0
            pair.sort(key=lambda each: each != attack.weapon)  # if both hit, the chosen one counts
            attack.weapons = [w for w in pair if reach(arena, attacker, w.item) >= distance]


class Endurance(Gift):
    """One more action each turn."""

    title = "Endurance"
    extra_actions = 1


class GuidedStrike(Gift):
    """Ranged weapons reach one zone further, and being bound limits no target."""

    title = "Guided Strike"
    targets_while_bound = True

    def extra_distance(self, weapon: Item) -> int:
        return int(weapon.type == RANGED)


class HeavensStrength(Gift):
    """In armor, attacks with such a weapon take 1 from the guard's Strike die."""

    title = "Heaven's Strength"
    variants = ANY_WEAPON

    def boost_attack(self, arena: Arena, attack: Attack) -> None:
        if attack.attacker.armor and self.covers(attack.weapon.item) and attack.tries(self):
            attack.strike_boost += 1


class Joyful(Gift):
    """+1 on the Guidance die."""

    title = "Joyful"
    guidance = 1


class OpenedEyes(Gift):
    """Is never frozen."""

    title = "Opened Eyes"
    never_frozen = True


class PrayerWarrior(Gift):
    """May pay for prayers with actions."""

    title = "Prayer Warrior"
    prays_with_actions = True


class Radiance(Gift):
    """+1 Light."""

    title = "Radiance"
    stacks = True

    def boost_attack(self, arena: Arena, attack: Attack) -> None:
        attack.light_boost += 1


class TreadLightly(Gift):
    """Is never bound."""

    title = "Tread Lightly"
    never_bound = True


class TreasuresInHeaven(Gift):
    """Draws two Discernment cards for each one earned."""

    title = "Treasures in Heaven"
    extra_cards = 1


class Protected(Gift):
    """Cannot be targeted from another zone, and takes 1 from the Strike die of those in its own."""

    title = "Divinely protected"  # by a card that another Gift gives
    hidden_from_afar = True

    def boost_guard(self, arena: Arena, attack: Attack, guard: Guard) -> None:
        if attack.attacker.zone == guard.wielder.zone:
            guard.strike_boost += 1
