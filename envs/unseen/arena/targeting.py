"""Who may attack what, and with which weapon."""

import functools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from coven_rl.envs.unseen.arena.attacks import Attack, Weapon, attack_of
from coven_rl.envs.unseen.arena.hooks import Gift
from coven_rl.envs.unseen.arena.pieces import Arena, Wielder
from coven_rl.envs.unseen.armory import ALTERNATE_HAND, MAIN_HAND
from coven_rl.envs.unseen.cards import Cards, Item
from coven_rl.envs.unseen.referee import Ask, Model
from coven_rl.envs.unseen.world import DECLINE

STRUCTURE = "Attack the wall or forge"
WEAPON = Ask("weapon", "{who}: choose a weapon.")
TARGET = Ask("target", "{who}: choose a target for {gift}.", "{who} attacks {choice}", "Hold back")


class Aim(NamedTuple):
    """What limits one combat roll."""

    type: str | None = None  # of weapon
    hand: str | None = None
    among: Sequence[Wielder] | None = None  # by default any opponent, or a wall or forge
    even_if_bound: bool = False
    with_gifts: bool = True


FREELY = Aim()


def weapons_of(arena: Arena, wielder: Wielder) -> Sequence[Weapon]:
    if wielder.frozen or not wielder.in_play:
        return []
    return weapons_among(arena.cards, wielder.main_hand, wielder.alternate_hand)


@functools.lru_cache(maxsize=4096)
def weapons_among(cards: Cards, main: str | None, alternate: str | None) -> Sequence[Weapon]:
    held, items = ((MAIN_HAND, main), (ALTERNATE_HAND, alternate)), cards.items
    return tuple(Weapon(hand, items[name]) for hand, name in held if name and items[name].type)


def wields(arena: Arena, wielder: Wielder, weapon_type: str) -> bool:
    return any(weapon.item.type == weapon_type for weapon in weapons_of(arena, wielder))


def reach(arena: Arena, wielder: Wielder, item: Item) -> int:
    return reach_with(arena.gifts(wielder), item)


@functools.lru_cache(maxsize=4096)
def reach_with(gifts: tuple[Gift, ...], item: Item) -> int:
    return item.distance + sum(gift.extra_distance(item) for gift in gifts)


def in_sight(arena: Arena, one: Wielder, other: Wielder) -> bool:
    board = arena.board
    bystanders = (each for each in arena.wielders if each.in_play and each not in (one, other))
    return bool(board.unwalled[one.spot, other.spot]) and not any(
        board.stands_between(each.spot, one.spot, other.spot) for each in bystanders
    )


def can_target(
    arena: Arena, attacker: Wielder, target: Wielder, item: Item, aim: Aim = FREELY
) -> bool:
    if not target.in_play or target.zone == attacker.zone:
        return target.in_play
    distance = reach(arena, attacker, item) if aim.with_gifts else item.distance
    if arena.distance(attacker, target) > distance or is_held(arena, attacker, aim):
        return False
    is_hidden = any(gift.hidden_from_afar for gift in arena.gifts(target))
    return not is_hidden and in_sight(arena, attacker, target)


def is_held(arena: Arena, attacker: Wielder, aim: Aim) -> bool:
    """To targets in its own zone."""
    if not aim.with_gifts:
        return arena.is_opposed(attacker)
    if aim.even_if_bound or not arena.is_bound(attacker):
        return False
    return not any(gift.targets_while_bound for gift in arena.gifts(attacker))


def weapons_for(arena: Arena, attacker: Wielder, aim: Aim) -> list[Weapon]:
    return [
        weapon
        for weapon in weapons_of(arena, attacker)
        if aim.type in (None, weapon.item.type) and aim.hand in (None, weapon.hand)
    ]


def targets(arena: Arena, attacker: Wielder, aim: Aim = FREELY) -> Iterator[Model | str]:
    if not (weapons := weapons_for(arena, attacker, aim)):
        return
    for target in arena.opponents(attacker) if aim.among is None else aim.among:
        for weapon in weapons:
            if can_target(arena, attacker, target, weapon.item, aim):
                yield Model(target.seat)
                break
    if aim.among is None and can_target_structure(arena, attacker):
        yield STRUCTURE


def can_target_structure(arena: Arena, attacker: Wielder) -> bool:
    is_there = not arena.elimination and arena.mode.may_strike_structure(arena, attacker)
    return is_there and not arena.is_opposed(attacker)


def wielder_at(arena: Arena, target: Model | str) -> Wielder | None:
    return arena.wielders[target.row] if isinstance(target, Model) else None


def weapons_against(
    arena: Arena, attacker: Wielder, target: Wielder | None, aim: Aim = FREELY
) -> list[Weapon]:
    """Of two alike, the main hand's."""
    weapons = weapons_for(arena, attacker, aim)
    usable = [w for w in weapons if not target or can_target(arena, attacker, target, w.item, aim)]
    return usable[:1] if usable[1:] and usable[0].item == usable[1].item else usable


def choose_weapon(arena: Arena, attacker: Wielder, target: Wielder | None, aim: Aim) -> Weapon:
    by_hand = {weapon.hand: weapon for weapon in weapons_against(arena, attacker, target, aim)}
    return by_hand[arena.choose(attacker, WEAPON, by_hand, target=target, aim=aim)]


def declare(arena: Arena, attacker: Wielder, choice: Model | str, aim: Aim = FREELY) -> Attack:
    """`choice` is one of the `targets`."""
    target = wielder_at(arena, choice)
    weapon = choose_weapon(arena, attacker, target, aim)
    return attack_of(arena, attacker, target, weapon, single_handed=aim.hand is not None)


def choose_attack(arena: Arena, attacker: Wielder, gift: str, aim: Aim) -> Attack:
    """There must be a target."""
    choice = arena.choose(attacker, TARGET, targets(arena, attacker, aim), gift=gift, aim=aim)
    return declare(arena, attacker, choice, aim)


def may_attack(
    arena: Arena, attacker: Wielder, gift: str, aim: Aim, ask: Ask = TARGET
) -> Attack | None:
    choice = arena.choose(
        attacker, ask, [*targets(arena, attacker, aim), DECLINE], gift=gift, aim=aim
    )
    return None if choice == DECLINE else declare(arena, attacker, choice, aim)
