"""The Discernment and Heaven's Armies cards, as the rules read them."""

from typing import NamedTuple

from coven_rl.envs.unseen.sheet import ARMOR, LANTERN, WEAPON_FORMS, ItemCard, Sheet

HANDS = ("main_hand", "alternate_hand")
SOARING, GUARDIAN, WARRIOR = ANGELS = ("Soaring Angel", "Guardian Angel", "Warrior Angel")


class Item(NamedTuple):
    name: str
    form: str
    type: str | None  # of a weapon
    slots: tuple[str, ...]  # that can hold it
    copies: int
    light: int
    faith: int
    strike: int
    needs: int
    distance: int

    @property
    def can_be_taken(self) -> bool:
        return self.copies > 0


class Cards:
    def __init__(self, sheet: Sheet) -> None:
        self.items = {card.name: item_of(card, sheet) for card in sheet.items}
        self.discernment = tuple(card.name for card in sheet.items for _ in range(card.copies))
        self.lanterns = frozenset(card.name for card in sheet.items if card.form == LANTERN)
        armies = sheet.heavens_armies
        copies = {SOARING: armies.soaring, GUARDIAN: armies.guardian, WARRIOR: armies.warrior}
        self.heavens_armies = tuple(angel for angel in ANGELS for _ in range(copies[angel]))


def item_of(card: ItemCard, sheet: Sheet) -> Item:
    weapon_type = WEAPON_FORMS.get(card.form)
    usual_distance = getattr(sheet.distances, weapon_type or card.form, 0)
    return Item(
        card.name,
        card.form,
        weapon_type,
        slots={ARMOR: ("armor",), LANTERN: ()}.get(card.form, HANDS),
        copies=card.copies,
        light=card.light,
        faith=card.faith,
        strike=card.strike,
        needs=sheet.light if card.needs is None else card.needs,
        distance=usual_distance if card.distance is None else card.distance,
    )
