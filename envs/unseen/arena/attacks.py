"""An attack and its guard: their dice, their boosts, and what those add up to."""

from dataclasses import dataclass, field
from typing import NamedTuple

from coven_rl.envs.unseen.arena.hooks import Gift
from coven_rl.envs.unseen.arena.pieces import Arena, Wielder
from coven_rl.envs.unseen.cards import GUARDIAN, WARRIOR, Item


class Weapon(NamedTuple):
    hand: str
    item: Item


@dataclass(eq=False)
class Guard:
    wielder: Wielder
    strike_boost: int = 0  # comes off the attacker's Strike die
    faith_boost: int = 0
    strike: int = 0  # the dice, once they are rolled
    faith: int = 0


@dataclass(eq=False)
class Attack:
    attacker: Wielder
    target: Wielder | None  # or else a wall or a forge
    weapons: list[Weapon]  # each has a Light die
    gifts: tuple[Gift, ...]  # that may be used in it
    single_handed: bool = False
    provokes: bool = True  # a strike back, if it misses
    light_boost: int = 0
    strike_boost: int = 0  # comes off the guard's Strike die
    faith_boost: int = 0
    strike_dice: int = 1  # of which the highest counts
    lights: tuple[int, ...] = ()  # the dice, once they are rolled
    strike: int = 0
    faith: int = 0
    guard: Guard | None = None
    loser: Wielder | None = None  # whom it has dispersed
    tried: set[str] = field(default_factory=set)  # the Gifts that have had their chance in it

    def tries(self, gift: Gift) -> bool:
        """True only the first time, for Gifts of one name do not stack."""
        is_first = gift.title not in self.tried
        self.tried.add(gift.title)
        return is_first

    def light_needed(self, weapon: Weapon) -> int:
        """On the die."""
        return weapon.item.needs - weapon.item.light - self.light_boost

    @property
    def hitting_weapon(self) -> Weapon | None:
        for weapon, light in zip(self.weapons, self.lights, strict=True):
            if light >= self.light_needed(weapon):
                return weapon
        return None

    @property
    def weapon(self) -> Weapon:
        """The one whose blessings count."""
        is_in_doubt = len(self.lights) > 1
        return (is_in_doubt and self.hitting_weapon) or self.weapons[0]

    @property
    def strikes(self) -> tuple[int, int]:
        """Its Strike die and the guard's, each less the other side's boosts."""
        if self.guard is None:
            return self.strike, 0
        boost = self.strike_boost + self.weapon.item.strike
        return max(self.strike - self.guard.strike_boost, 0), max(self.guard.strike - boost, 0)

    @property
    def strength(self) -> int:
        return self.strikes[0] + self.faith + self.faith_boost + self.weapon.item.faith

    @property
    def guard_strength(self) -> int:
        return self.strikes[1] + self.guard.faith + self.guard.faith_boost if self.guard else 0

    def prevails(self, arena: Arena) -> bool:
        if self.guard is None:
            return self.strength >= arena.rules.sheet.structure_strength
        return self.strength > self.guard_strength


def attack_of(
    arena: Arena,
    attacker: Wielder,
    target: Wielder | None,
    weapon: Weapon,
    single_handed: bool = False,
) -> Attack:
    """With every boost that applies, ready to roll."""
    attack = Attack(attacker, target, [weapon], arena.gifts(attacker), single_handed)
    attack.light_boost = angel_light(arena, attacker) + sum(
        i.light for i in guards(arena, attacker)
    )
    for gift in attack.gifts:
        gift.boost_attack(arena, attack)
    return attack


def plain_attack_of(arena: Arena, attacker: Wielder, target: Wielder, weapon: Weapon) -> Attack:
    """Without Gifts or blessings."""
    bare = Weapon(weapon.hand, weapon.item._replace(light=0, faith=0, strike=0))
    return Attack(attacker, target, [bare], (), light_boost=angel_light(arena, attacker))


def angel_light(arena: Arena, attacker: Wielder) -> int:
    return arena.rules.sheet.angels.warrior_light if arena.has_angel(attacker, WARRIOR) else 0


def guard_of(arena: Arena, wielder: Wielder, attack: Attack) -> Guard:
    """With every boost that applies, ready to roll."""
    items = guards(arena, wielder)
    guard = Guard(wielder, sum(item.strike for item in items), sum(item.faith for item in items))
    if arena.has_angel(wielder, GUARDIAN):
        guard.faith_boost += arena.rules.sheet.angels.guardian_faith
    for gift in arena.gifts(wielder):
        gift.boost_guard(arena, attack, guard)
    return guard


def guards(arena: Arena, wielder: Wielder) -> list[Item]:
    """Its armor and shields. The frozen hold nothing up, and two of a name do not stack."""
    names = (wielder.armor,) if wielder.frozen else wielder.equipped
    return [item for item in map(arena.item, dict.fromkeys(names)) if item and not item.type]
