"""What a wielder may do now, what it costs, and doing it."""

import functools
from collections.abc import Callable, Iterator

from coven_rl.envs.unseen.arena.angels import BurstLantern, PlayAngel
from coven_rl.envs.unseen.arena.combat import fight
from coven_rl.envs.unseen.arena.hooks import Deed, Gift, Mode
from coven_rl.envs.unseen.arena.movement import Portal, move, moves
from coven_rl.envs.unseen.arena.pieces import Arena, Wielder
from coven_rl.envs.unseen.arena.prayers import PRAYERS
from coven_rl.envs.unseen.arena.refinement import AccessArmory
from coven_rl.envs.unseen.arena.targeting import declare, targets
from coven_rl.envs.unseen.referee import Choice

EVERYONES = (*PRAYERS, AccessArmory(), Portal(), PlayAngel(), BurstLantern())
FREE_MOVE = "a free move"
FREE_ACCESS = "free access"  # to the armory: once between payments, so that a turn must end


def deeds_of(arena: Arena, wielder: Wielder) -> dict[str, Deed]:
    return deeds_with(arena.gifts(wielder), None if arena.elimination else arena.mode)


@functools.lru_cache(maxsize=4096)
def deeds_with(gifts: tuple[Gift, ...], mode: Mode | None) -> dict[str, Deed]:
    deeds = *EVERYONES, *(mode.deeds if mode else ()), *(g for g in gifts if isinstance(g, Deed))
    return {deed.name: deed for deed in deeds}


def deed_named(arena: Arena, wielder: Wielder, name: Choice) -> Deed | None:
    return deeds_of(arena, wielder).get(name) if isinstance(name, str) else None


def has_free_move(arena: Arena, wielder: Wielder) -> bool:
    return free_moves(arena.gifts(wielder)) > wielder.used.count(FREE_MOVE)


@functools.lru_cache(maxsize=4096)
def free_moves(gifts: tuple[Gift, ...]) -> int:
    return sum(gift.free_moves for gift in gifts)


def can_pray(arena: Arena, wielder: Wielder) -> bool:
    if wielder.prayers or not wielder.actions:
        return wielder.prayers > 0
    return any(gift.prays_with_actions for gift in arena.gifts(wielder))


def open_deeds(arena: Arena, wielder: Wielder, own_turn: bool) -> list[str]:
    gifts, mode = arena.gifts(wielder), None if arena.elimination else arena.mode
    deeds = affordable(gifts, mode, wielder.actions, can_pray(arena, wielder), own_turn)
    return [name for name, is_open in deeds if name not in wielder.used and is_open(arena, wielder)]


@functools.lru_cache(maxsize=4096)
def affordable(
    gifts: tuple[Gift, ...], mode: Mode | None, actions: int, prays: bool, own_turn: bool
) -> list[tuple[str, Callable[[Arena, Wielder], bool]]]:
    return [
        (deed.name, deed.is_open)
        for deed in deeds_with(gifts, mode).values()
        if (prays if deed.is_prayer else deed.actions <= actions) and (own_turn or deed.off_turn)
    ]


def off_turn_deeds(arena: Arena, wielder: Wielder) -> list[str]:
    return open_deeds(arena, wielder, own_turn=False)


def own_turn_choices(arena: Arena, wielder: Wielder) -> list[Choice]:
    choices: list[Choice] = [*open_deeds(arena, wielder, own_turn=True)]
    if wielder.actions:
        choices += targets(arena, wielder)
    if wielder.actions or has_free_move(arena, wielder):
        choices += moves(arena, wielder)
    return choices


def one_token_choices(arena: Arena, wielder: Wielder) -> Iterator[Choice]:
    """What a single action or prayer would buy, at any moment of its team's turn."""
    for deed in deeds_of(arena, wielder).values():
        costs_one = deed.is_prayer or deed.actions == 1
        if costs_one and not deed.once and deed.is_open(arena, wielder):
            yield deed.name
    yield from targets(arena, wielder)
    yield from moves(arena, wielder)


def pay(arena: Arena, wielder: Wielder, choice: Choice) -> None:
    tokens = wielder.actions + wielder.prayers
    deed = deed_named(arena, wielder, choice)
    if isinstance(choice, int) and has_free_move(arena, wielder):
        wielder.used += (FREE_MOVE,)
    elif deed and deed.is_prayer and wielder.prayers:
        wielder.prayers -= 1
    else:
        wielder.actions -= deed.actions if deed and not deed.is_prayer else 1
    if deed and deed.once:
        wielder.used += (deed.name,)
    if wielder.used and wielder.actions + wielder.prayers < tokens:
        wielder.used = tuple(each for each in wielder.used if each != FREE_ACCESS)


def perform(arena: Arena, wielder: Wielder, choice: Choice) -> None:
    if isinstance(choice, int):
        move(arena, wielder, choice)
    elif deed := deed_named(arena, wielder, choice):
        deed.do(arena, wielder)
    else:
        fight(arena, declare(arena, wielder, choice))
