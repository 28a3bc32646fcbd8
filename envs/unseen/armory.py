"""Accessing an armory: equipping items, and trading them."""

from collections.abc import Iterator, Sequence

from coven_rl.envs.unseen.cards import Item
from coven_rl.envs.unseen.referee import Ask, Model
from coven_rl.envs.unseen.world import DECLINE, SLOTS, Wielder, World, models, without

SLOT_OPTIONS: tuple[str, ...] = ("Main hand", "Alternate hand", "Armor slot")
MAIN_HAND, ALTERNATE_HAND, ARMOR_SLOT = SLOT_OPTIONS
SLOT_NAMED = dict(zip(SLOT_OPTIONS, SLOTS, strict=True))

ITEM = Ask("item", "{who}: equip or trade an item?", "Take up {choice}", "Close the armory")
SLOT = Ask("slot", "{who}: where does {item} go?", "{choice} gets {item}")


def access_armory(
    world: World, wielder: Wielder, allies: Sequence[Wielder] = (), only: str | None = None
) -> None:
    """Each slot is filled at most once, and whoever is given an item may then equip.

    `allies` are those to trade with. With `only`, weapons of that type alone may change places.
    """
    free, receivers = SLOT_OPTIONS, []
    while True:
        offers = with_decline(usable_items(world, wielder, allies, only, free))
        name = world.choose(wielder, ITEM, offers, allies=allies, free=free)
        if name == DECLINE:
            break
        item = world.cards.items[name]
        place = world.choose(
            wielder, SLOT, places(world, wielder, item, allies, only, free), item=name
        )
        if isinstance(place, Model):
            receivers.append(next(ally for ally in allies if ally.seat == place.row))
            give(world, wielder, receivers[-1], name)
        else:
            equip(world, wielder, name, SLOT_NAMED[place])
            free = without(free, place)
    for ally in dict.fromkeys(receivers):
        access_armory(world, ally, only=only)


def can_access(
    world: World, wielder: Wielder, allies: Sequence[Wielder] = (), only: str | None = None
) -> bool:
    """Whether there is anything to equip or trade."""
    for name in wielder.armory:
        for _ in places(world, wielder, world.cards.items[name], allies, only, SLOT_OPTIONS):
            return True
    return False


def with_decline(names: Iterator[str]) -> Iterator[str]:
    yield from names
    yield DECLINE


def usable_items(
    world: World, wielder: Wielder, allies: Sequence[Wielder], only: str | None, free: Sequence[str]
) -> Iterator[str]:
    for name in dict.fromkeys(wielder.armory):
        if any(places(world, wielder, world.cards.items[name], allies, only, free)):
            yield name


def places(
    world: World,
    wielder: Wielder,
    item: Item,
    allies: Sequence[Wielder],
    only: str | None,
    free: Sequence[str],
) -> Iterator[Model | str]:
    if only and item.type != only:
        return
    for option in free:
        if (slot := SLOT_NAMED[option]) in item.slots:
            held = world.item(getattr(wielder, slot))
            if held is None or (held is not item and only in (None, held.type)):
                yield option
    if item.can_be_taken:
        yield from models(allies)


def equip(world: World, wielder: Wielder, item: str, slot: str) -> None:
    replaced = getattr(wielder, slot)
    wielder.armory = without(wielder.armory, item) + ((replaced,) if replaced else ())
    setattr(wielder, slot, item)
    world.tell("equip", f"{wielder} equips {item}.", wielder.seat)


def give(world: World, giver: Wielder, receiver: Wielder, item: str) -> None:
    giver.armory = without(giver.armory, item)
    receiver.armory += (item,)
    world.tell("trade", f"{giver} gives {receiver} {item}.", giver.seat)


def draw_item(world: World, wielder: Wielder) -> None:
    """From the Discernment deck, unless every card of it is held."""
    if world.discernment:
        wielder.armory += (world.discernment.draw(world),)
        world.tell("card", f"{wielder} draws {wielder.armory[-1]}.", wielder.seat)
