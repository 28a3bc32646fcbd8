"""What a person should know before an action in the arena, with the exact odds of attacks."""

import inspect
from collections.abc import Callable, Iterator
from fractions import Fraction

from coven_rl.envs.core.guide import Chances, percent
from coven_rl.envs.unseen.arena.attacks import Attack, attack_of
from coven_rl.envs.unseen.arena.board import SPOTS
from coven_rl.envs.unseen.arena.deeds import deeds_of
from coven_rl.envs.unseen.arena.gifts.assaults import BladedWings, CombinedMight, StrengthOfSampson
from coven_rl.envs.unseen.arena.glossary import DEEDS
from coven_rl.envs.unseen.arena.hooks import Gift
from coven_rl.envs.unseen.arena.odds import hit_chance, success_chance, trust_chance
from coven_rl.envs.unseen.arena.pieces import Arena, Wielder
from coven_rl.envs.unseen.arena.prayers import Prayer, guidance_boost
from coven_rl.envs.unseen.arena.targeting import Aim, weapons_against
from coven_rl.envs.unseen.guide import chances

ATTACKERS_HOOKS = (Gift.missed, Gift.strength_falls_short)
TARGETS_HOOKS = (Gift.guard_falls_short, Gift.guarded, Gift.strikes_back)
SPECIAL_ATTACKS = (BladedWings.title, CombinedMight.title, StrengthOfSampson.title)


def gift_text(gift: Gift) -> str:
    return inspect.getdoc(gift) or ""


def deed_lines(arena: Arena, wielder: Wielder, name: str) -> Iterator[str]:
    if name in DEEDS:
        yield DEEDS[name]
    for deed in deeds_of(arena, wielder).values():
        if deed.name == name and isinstance(deed, Gift):
            yield gift_text(deed)
        elif deed.name == name and isinstance(deed, Prayer):
            needs, boost = deed.needs(arena), guidance_boost(arena, wielder)
            yield f"It needs Trust {needs - boost}: {percent(trust_chance(needs, boost))}."


def level_lines(arena: Arena, team: int, level: str) -> Iterator[str]:
    for member in arena.members(team):
        if level not in member.levels:
            gift = arena.rules.gift_at(member.display, level)
            yield f"{member} gains {gift.name}. {gift_text(gift)}"


def attacks_on(arena: Arena, attacker: Wielder, target: Wielder | None, aim: Aim) -> list[Attack]:
    """One for each weapon that could be used."""
    return [
        attack_of(arena, attacker, target, weapon, single_handed=aim.hand is not None)
        for weapon in weapons_against(arena, attacker, target, aim)
    ]


def attack_chances(arena: Arena, attack: Attack) -> Chances:
    hit, success = hit_chance(attack), success_chance(arena, attack)
    won, held = ("Dispersed", "Guarded") if attack.target else ("Struck down", "Too weak")
    needs = " or ".join(str(attack.light_needed(weapon)) for weapon in attack.weapons)
    name = " and ".join(weapon.item.name for weapon in attack.weapons)
    outcomes = {won: success, held: hit - success, "Missed": 1 - hit}
    return chances(name, [f"Hits on Light {needs}"], outcomes)


def best_chance(arena: Arena, attacker: Wielder, target: Wielder) -> Fraction | None:
    """Of dispersing it with one attack, if it can be attacked."""
    attacks = attacks_on(arena, attacker, target, Aim())
    return max((success_chance(arena, attack) for attack in attacks), default=None)


def strike_back_line(arena: Arena, attacker: Wielder, target: Wielder) -> str:
    if (chance := best_chance(arena, target, attacker)) is None:
        return f"{target} has no weapon that reaches back."
    return f"After a miss, {target} may strike back: {percent(chance)} to disperse {attacker}."


def uncounted(arena: Arena, attacker: Wielder, target: Wielder | None, gift: str) -> Iterator[str]:
    """The Gifts that come into play only once the attack has been declared."""
    names = [gift] * (gift in SPECIAL_ATTACKS) + using(arena, attacker, *ATTACKERS_HOOKS)
    if target:
        names += using(arena, target, *TARGETS_HOOKS)
        names += [
            name for ally in arena.allies(target) for name in using(arena, ally, Gift.steps_in)
        ]
    if names:
        yield f"These odds leave out {', '.join(dict.fromkeys(names))}."


def using(arena: Arena, wielder: Wielder, *hooks: Callable[..., object]) -> list[str]:
    """Its Gifts that override any of these."""
    return [
        gift.title
        for gift in arena.gifts(wielder)
        if any(getattr(type(gift), hook.__name__) is not hook for hook in hooks)
    ]


def moved_to(arena: Arena, seat: int, spot: int) -> Arena:
    """A copy, in which nobody has reacted."""
    after = arena.clone()
    after.wielders[seat].spot, after.wielders[seat].zone = spot, spot // SPOTS
    return after


def spot_lines(arena: Arena, wielder: Wielder) -> Iterator[str]:
    if arena.is_bound(wielder):
        yield f"{wielder} would be bound there."
    for opponent in arena.opponents(wielder):
        for one, other in ((wielder, opponent), (opponent, wielder)):
            if (chance := best_chance(arena, one, other)) is not None:
                yield f"{one} could attack {other}: {percent(chance)} to disperse."
