"""What the rules look up: the Darkness cards, and the boosts that a wielder's kit gives."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from coven_rl.envs.unseen.cards import Cards
from coven_rl.envs.unseen.coop.pieces import SICK, SINS, CoopWielder
from coven_rl.envs.unseen.coop.sheet import CoopSheet, Level
from coven_rl.envs.unseen.memo import Bounded
from coven_rl.envs.unseen.sheet import WEAPON_TYPES

SPIRITUAL_ATTACK = "Spiritual Attack"


class Darkness(NamedTuple):
    colour: str | None
    sp: int
    lp: int


class Kit(NamedTuple):
    """The sum of a wielder's items, levels and sickness."""

    light: tuple[Mapping[str, int], ...]  # at each distance, for each weapon type that reaches it
    faith: int
    strike: int
    trust: int
    actions: int
    moves: int


class Rulebook:
    def __init__(self, sheet: CoopSheet, cards: Cards) -> None:
        self.sheet, self.cards = sheet, cards
        deck = sheet.darkness
        self.darkness = {SPIRITUAL_ATTACK: Darkness(None, deck.spiritual_attack_sp, 0)}
        self.darkness_deck = (SPIRITUAL_ATTACK,) * deck.spiritual_attacks
        for colour, sin in SINS.items():
            for card in deck.cards:
                name = f"{sin} {card.sp}"
                self.darkness[name] = Darkness(colour, card.sp, card.lp)
                self.darkness_deck += (name,) * card.copies
        strengths = Counter(self.darkness[name].sp for name in self.darkness_deck)
        self.copies_by_sp = tuple(strengths.items())
        self._kits: Bounded[Kit] = Bounded()

    def kit(self, wielder: CoopWielder) -> Kit:
        main, alternate = wielder.main_hand, wielder.alternate_hand
        is_sick = SICK in wielder.afflictions
        key = main, alternate, wielder.armor, wielder.favours, wielder.levels, is_sick
        return self._kits.get(key) or self._kits.keep(key, self._add_up(wielder))

    def _add_up(self, wielder: CoopWielder) -> Kit:
        items = [self.cards.items[name] for name in wielder.equipped]
        levels = [self.sheet.levels.get(level, Level()) for level in wielder.levels]
        light = sum(level.light for level in levels)
        light += sum(item.light for item in items if not item.type)
        light -= self.sheet.sickness * (SICK in wielder.afflictions)
        return Kit(
            light=self._light_by_distance(wielder, light),
            faith=sum(item.faith for item in items) + sum(level.faith for level in levels),
            strike=sum(item.strike for item in items) + sum(level.strike for level in levels),
            trust=sum(level.trust for level in levels),
            actions=self.sheet.actions + sum(level.actions for level in levels),
            moves=sum(level.moves for level in levels),
        )

    def _light_by_distance(self, wielder: CoopWielder, light: int) -> tuple[Mapping[str, int], ...]:
        """Besides what they hold, everyone has a plain weapon of each type."""
        sheet = self.sheet
        weapons = [(each, getattr(sheet.distances, each), 0) for each in WEAPON_TYPES]
        for item in (self.cards.items[name] for name in wielder.equipped):
            if item.type:
                weapons.append((item.type, item.distance, item.light + sheet.light - item.needs))
        table: list[dict[str, int]] = [{} for _ in range(1 + max(each[1] for each in weapons))]
        for kind, distance, boost in weapons:
            boost += light + sheet.favoured_light * (kind == wielder.favours)
            for boosts in table[: distance + 1]:
                boosts[kind] = max(boost, boosts.get(kind, boost))
        return tuple(table)
